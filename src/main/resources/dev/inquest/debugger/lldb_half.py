# lldb's half of the driver. See "Python API" at lldb.llvm.org.
import lldb

debugger = lldb.SBDebugger.Create(False)
for setting in ("set target.load-script-from-symbol-file false", "set symbols.enable-external-lookup false",
                "clear plugin.symbol-locator.debuginfod.server-urls", "set target.preload-symbols false",
                "set target.disable-aslr false", "set target.process.stop-on-exec false",
                "set target.max-children-count %d" % MOST_CHILDREN):
    # Older versions lack some of these, and what they switch off.
    debugger.GetCommandInterpreter().HandleCommand("settings " + setting, lldb.SBCommandReturnObject())


def checked(error):
    if error.Fail():
        raise RuntimeError(error.GetCString())


class Process:
    def __init__(self, request, streams):
        debugger.SetAsync(True)
        self.streams, self.listener, error = streams, lldb.SBListener("inquest"), lldb.SBError()
        target = debugger.CreateTarget(request["program"], None, None, False, error)
        checked(error)
        if request["panic"]:
            target.BreakpointCreateByName(request["panic"]).SetOneShot(True)
        environment = {**os.environ, **request["environment"]}
        launch = lldb.SBLaunchInfo(request["arguments"])
        launch.SetEnvironmentEntries([name + "=" + value for name, value in environment.items() if value is not None], False)
        launch.SetWorkingDirectory(request["folder"])
        launch.SetLaunchFlags(lldb.eLaunchFlagDebug | lldb.eLaunchFlagStopAtEntry)
        launch.SetListener(self.listener)
        if streams.output:
            launch.AddOpenFileAction(0, streams.input, True, False)
            launch.AddOpenFileAction(1, streams.output, False, True)
            launch.AddOpenFileAction(2, streams.output, False, True)
        self.process = target.Launch(launch, error)
        checked(error)
        self.wait()
        self.pid = self.process.GetProcessID()
        self.signals, self.delivered = self.process.GetUnixSignals(), None
        for index in range(self.signals.GetNumSignals()):
            number = self.signals.GetSignalAtIndex(index)
            name = self.signals.GetSignalAsCString(number)
            if name not in ("SIGSTOP", "SIGTRAP"):
                self.signals.SetShouldStop(number, name in FAULTS)
                self.signals.SetShouldNotify(number, name in FAULTS)
                self.signals.SetShouldSuppress(number, False)

    def wait(self):
        event = lldb.SBEvent()
        while True:
            heard = self.listener.WaitForEvent(1, event) and lldb.SBProcess.EventIsProcessEvent(event)
            for text in iter(lambda: self.process.GetSTDOUT(1 << 16) or self.process.GetSTDERR(1 << 16) or "", ""):
                os.write(self.streams.ours, text.encode())
            state = lldb.SBProcess.GetStateFromEvent(event) if heard else None
            if state == lldb.eStateExited or state == lldb.eStateStopped and not lldb.SBProcess.GetRestartedFromEvent(event):
                return state

    def resume(self):
        checked(self.process.Continue())
        if self.wait() == lldb.eStateExited:
            # lldb gives a fatal signal's number as if it were the exit status.
            status = self.process.GetExitStatus()
            fatal = self.delivered == status or "signal" in (self.process.GetExitDescription() or "").lower()
            return "exit", 128 + status if fatal else status
        self.delivered = None
        for thread in self.process:
            reason = thread.GetStopReason()
            if reason == lldb.eStopReasonBreakpoint:
                return "panic", None
            if reason == lldb.eStopReasonException:
                # macOS and Windows report a fault before the program's handlers see it.
                return "trap", 128 + 11 if os.name == "posix" else -0x3FFFFFFB
            if reason == lldb.eStopReasonSignal:
                number = thread.GetStopReasonDataAtIndex(0)
                name = self.signals.GetSignalAsCString(number)
                if name == "SIGTRAP":
                    return "trap", 128 + number
                if name in FAULTS:
                    self.delivered = number
                    return "fault", name
        return "stop", None

    def interrupt(self):
        self.process.SendAsyncInterrupt()

    def dump(self, path):
        if os.path.exists(path):
            os.remove(path)
        return self.process.SaveCore(path, "minidump", lldb.eSaveCoreFull).Success()

    def kill(self):
        self.process.Kill()


class Dump:
    def __init__(self, request):
        debugger.SetAsync(False)
        error = lldb.SBError()
        modules = request["modules"]
        self.target = debugger.CreateTarget(modules[0]["image"] if modules and modules[0]["program"] else "", None, None, False, error)
        checked(error)
        self.process = self.target.LoadCore(request["dump"], error)
        checked(error)
        # lldb has taken files from the paths in the dump, of whatever build they are.
        for module in list(self.target.modules):
            if module.GetFileSpec().fullpath not in ("[vdso]", modules and modules[0]["image"]):
                self.target.RemoveModule(module)
        for wanted in modules:
            module = self.target.AddModule(wanted["image"] or wanted["debug"], None, None, wanted["debug"])
            if module.IsValid():
                self.target.ClearModuleLoadAddress(module)
                self.target.SetModuleLoadAddress(module, wanted["slide"] % 2**64)
                if wanted["debug"] and module.GetSymbolFileSpec().fullpath != wanted["debug"]:
                    path = wanted["debug"].replace("\\", "\\\\").replace('"', '\\"').replace("`", "\\`")
                    debugger.GetCommandInterpreter().HandleCommand('target symbols add "%s"' % path, lldb.SBCommandReturnObject())

    def frame(self, question):
        thread = self.process.GetThreadByID(question["thread"])
        if not thread.IsValid():
            raise LookupError("lldb does not see this thread")
        inlined, index = [], 0
        while thread.GetFrameAtIndex(index).IsValid():
            frame, index = thread.GetFrameAtIndex(index), index + 1
            # The address of a frame that holds an inlined call is where that call starts.
            if frame.IsArtificial():
                continue
            inlined.append(frame)
            if frame.IsInlined():
                continue
            if inlined[0].GetPC() == question["pc"] and question["sp"] in (None, inlined[0].GetSP()):
                if question["inlining"] >= len(inlined):
                    raise LookupError("lldb does not see this inlined call")
                return inlined[-1 - question["inlining"]]
            inlined = []
        raise LookupError("lldb does not reach this frame")

    def variables(self, question):
        values = self.frame(question).GetVariables(True, True, False, True, lldb.eDynamicDontRunTarget)
        found = [(value.GetName(), value, value.GetValueType() == lldb.eValueTypeVariableArgument)
                 for value in values if value.GetName() and not value.GetName().startswith("__")]
        return sorted(found, key=lambda variable: not variable[2])

    def evaluate(self, question, expression):
        frame = self.frame(question)
        value = frame.GetValueForVariablePath(expression)
        if value.GetError().Fail():
            value = frame.EvaluateExpression(expression)
        checked(value.GetError())
        return value

    def describe(self, value):
        fields = {"type": value.GetDisplayTypeName() or "", "value": line(value, 4, [LONGEST_VALUE]), "parts": False}
        if value.GetError().Success():
            indirect = value.GetType().IsPointerType() or value.GetType().IsReferenceType()
            address = value.GetValueAsUnsigned() if indirect else value.GetLoadAddress()
            if address != lldb.LLDB_INVALID_ADDRESS:
                fields["address"] = hex(address)
            fields["parts"] = address != 0 and value.GetNumChildren(1) > 0
        return fields

    def parts(self, value):
        children = map(value.GetChildAtIndex, range(value.GetNumChildren(MOST_CHILDREN)))
        return [(child.GetName() or "(unnamed)", child) for child in children]


def line(value, depth, room):
    """lldb's own text of a value, with that of its parts on the same line, while there is room."""
    if value.GetError().Fail():
        return "<%s>" % (value.GetError().GetCString() or "not available").strip()
    is_reference = value.GetType().IsReferenceType()
    summary = value.GetSummary()
    text = " ".join(filter(None, (None if is_reference else value.GetValue(), summary)))
    room[0] -= len(text) + 8
    if not (value.GetType().IsPointerType() or (summary and not value.IsSynthetic()) or '"' in text) and value.MightHaveChildren():
        pieces = []
        for child in map(value.GetChildAtIndex, range(value.GetNumChildren(MOST_CHILDREN))):
            if depth == 0 or room[0] <= 0:
                pieces.append("...")
                break
            name = child.GetName() or ""
            named = name and name[0] not in "[&*"
            pieces.append((name + " = " if named else "") + line(child, depth - 1, room))
        inner = ", ".join(pieces)
        scalar = is_reference and len(pieces) == 1 and not value.GetType().GetDereferencedType().IsAggregateType()
        text = inner if scalar else (text + " {" + inner + "}").strip()
    return text or "<not available>"
