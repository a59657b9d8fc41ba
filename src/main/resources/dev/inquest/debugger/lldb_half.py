# lldb's half of the driver. See "Python API" at lldb.llvm.org.
import re
import struct

import lldb

FIRST_MADE_UP_THREAD = 1 << 40
RED_ZONE, LARGEST_ARGUMENTS, MOST_TYPES = 128, 4096, 2000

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


def do(command):
    debugger.GetCommandInterpreter().HandleCommand(command, lldb.SBCommandReturnObject())


def quoted(path):
    return '"%s"' % re.sub(r'(["`\\])', r"\\\1", path)


def adding(symbols):
    return "target symbols add " + quoted(symbols)


@functools.lru_cache(maxsize=None)
def load_rust_printers(folder):
    if folder:
        do("command script import " + quoted(os.path.join(folder, "lldb_lookup.py")))
        do("command source " + quoted(os.path.join(folder, "lldb_commands")))


class Process:
    dumps_slowly = False

    def __init__(self, request, streams):
        debugger.SetAsync(True)
        self.streams, self.listener, error = streams, lldb.SBListener("inquest"), lldb.SBError()
        target = debugger.CreateTarget(request["program"], None, None, False, error)
        checked(error)
        # There is no breakpoint on Rust's panics: lldb's dump would not say which thread had stopped.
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
            if reason == lldb.eStopReasonException:
                # macOS and Windows report a fault before the program's handlers see it.
                return "trap", 128 + 11 if os.name == "posix" else -0x3FFFFFFB
            if reason == lldb.eStopReasonSignal:
                number = thread.GetStopReasonDataAtIndex(0)
                name = self.signals.GetSignalAsCString(number)
                if name == "SIGTRAP":
                    return "trap", 128 + number
                if name in FAULTS:
                    self.delivered, self.faulted = number, thread.GetFrameAtIndex(0)
                    return "fault", name
        return "stop", None

    def interrupt(self):
        self.process.SendAsyncInterrupt()

    def place(self):
        return self.faulted.GetPC(), self.faulted.GetSP()

    def dump(self, path):
        if os.path.exists(path):
            os.remove(path)
        return self.process.SaveCore(path, "minidump", lldb.eSaveCoreFull).Success()

    def kill(self):
        self.process.Kill()


class OperatingSystemPlugIn:
    """Makes up a thread that stands in a frame which lldb does not reach. It has the registers that a call keeps."""

    REGISTERS = (("rbx", 3, None), ("rbp", 6, "fp"), ("rsp", 7, "sp"), ("r12", 12, None), ("r13", 13, None),
                 ("r14", 14, None), ("r15", 15, None), ("rip", 16, "pc"))
    threads = {}

    def __init__(self, process):
        pass

    def get_thread_info(self):
        return []

    def create_thread(self, tid, context):
        return {"tid": tid, "state": "stopped", "stop_reason": "none"}

    def get_register_info(self):
        registers = [dict(name=name, bitsize=64, offset=8 * index, encoding="uint", format="hex", set=0, ehframe=number, dwarf=number,
                          **({"generic": role} if role else {})) for index, (name, number, role) in enumerate(self.REGISTERS)]
        return {"sets": ["GPR"], "registers": registers}

    def get_register_data(self, tid):
        return b"".join(struct.pack("<Q", self.threads[tid][name] % 2**64) for name, _, _ in self.REGISTERS)


class Dump:
    def __init__(self, request):
        debugger.SetAsync(False)
        error = lldb.SBError()
        self.request, modules = request, request["modules"]
        self.program = modules[0]["image"] if request["hasProgram"] else ""
        self.target = debugger.CreateTarget(self.program, None, None, False, error)
        checked(error)
        self.process = self.target.LoadCore(request["dump"], error)
        checked(error)
        # lldb has taken files from the paths in the dump, of whatever build they are.
        for module in list(self.target.modules):
            if module.GetFileSpec().Exists() and module.GetFileSpec().fullpath != self.program:
                self.target.RemoveModule(module)
        for wanted in modules:
            is_program = self.program and wanted["image"] == self.program
            module = self.target.GetModuleAtIndex(0) if is_program else self.target.AddModule(wanted["image"] or wanted["debug"], None, None)
            if module.IsValid():
                self.target.ClearModuleLoadAddress(module)
                self.target.SetModuleLoadAddress(module, wanted["slide"] % 2**64)
            if wanted["debug"]:
                do(adding(wanted["debug"]))

    def frame(self, question, made_up=True):
        thread = self.process.GetThreadByID(question["thread"])
        if not thread.IsValid():
            raise LookupError("lldb does not see this thread")
        frame = self.search(thread, question["pc"], question)
        if frame is None and made_up and all(name in question["kept"] for name, _, _ in OperatingSystemPlugIn.REGISTERS):
            # Within the call, as its scopes and the places of its variables may end with it.
            frame = self.search(self.made_up_thread({**question["kept"], "rip": question["pc"] - 1}), question["pc"] - 1, question)
        if frame is None:
            raise LookupError("lldb does not reach this frame")
        return frame

    def made_up_thread(self, registers):
        if not OperatingSystemPlugIn.threads:
            with open("inquest_threads.py", "w") as plugin:
                plugin.write("from %s import OperatingSystemPlugIn\n" % __name__)
            do("settings set target.process.python-os-plugin-path " + quoted(os.path.abspath("inquest_threads.py")))
        tid = FIRST_MADE_UP_THREAD + len(OperatingSystemPlugIn.threads)
        OperatingSystemPlugIn.threads[tid] = registers
        return self.process.CreateOSPluginThread(tid, 0)

    def search(self, thread, pc, question):
        inlined, index = [], 0
        while thread.GetFrameAtIndex(index).IsValid():
            frame, index = thread.GetFrameAtIndex(index), index + 1
            # The address of a frame that holds an inlined call is where that call starts.
            if frame.IsArtificial():
                continue
            inlined.append(frame)
            if frame.IsInlined():
                continue
            if inlined[0].GetPC() == pc and inlined[0].GetSP() == question["sp"]:
                if question["inlining"] >= len(inlined):
                    raise LookupError("lldb does not see this inlined call")
                return inlined[-1 - question["inlining"]]
            inlined = []
        return None

    def variables(self, question):
        found = self.placed(question) if question["locals"] else self.own_variables(question)
        return sorted((variable for variable in found if variable[0] and not variable[0].startswith("__")), key=lambda variable: not variable[2])

    def own_variables(self, question):
        frame = self.frame(question)
        if frame.GetCompileUnit().GetLanguage() == lldb.eLanguageTypeRust:
            load_rust_printers(self.request["rustPrinters"])
        values = frame.GetVariables(True, True, False, True, lldb.eDynamicDontRunTarget)
        return [(value.GetName(), self.corrected(value, frame, question), value.GetValueType() == lldb.eValueTypeVariableArgument)
                for value in values]

    def misplaced(self, frame, question):
        """How far off lldb's idea of the frame's base is. It errs for functions that GCC splits in two."""
        return question["cfa"] - frame.GetCFA() if "cfa" in question else 0

    def corrected(self, value, frame, question):
        error = self.misplaced(frame, question)
        if error == 0 or value.GetError().Fail() or frame.FindRegister(value.GetLocation()).IsValid():
            return value
        address = value.GetLoadAddress()
        if address == lldb.LLDB_INVALID_ADDRESS:
            return "<lldb misreads this frame; gdb may not>"
        if question["sp"] - RED_ZONE <= address + error < question["cfa"] + LARGEST_ARGUMENTS:
            return self.target.CreateValueFromAddress(value.GetName(), lldb.SBAddress(address + error, self.target), value.GetType())
        return value

    def placed(self, question):
        """The variables whose places the question gives."""
        try:
            types = {name: value.GetType() for name, value, _ in self.own_variables(question)}
        except LookupError:
            types = {}
        found = []
        for local in question["locals"]:
            name = local["name"]
            kind = types[name] if name in types else self.type(question, local)
            if "address" in local and kind.IsValid():
                value = self.target.CreateValueFromAddress(name, lldb.SBAddress(local["address"], self.target), kind)
            elif "value" in local and kind.IsValid() and kind.GetByteSize() <= 8:
                data = lldb.SBData.CreateDataFromUInt64Array(lldb.eByteOrderLittle, 8, [local["value"] % 2**64])
                value = self.target.CreateValueFromData(name, data, kind)
            else:
                value = "<not available>"
            found.append((name, value, local["argument"]))
        return found

    def types_in_use(self, question):
        """lldb does not find a PDB's classes by name, so they are reached from the thread's variables."""
        thread = self.process.GetThreadByID(question["thread"])
        kinds = [value.GetType() for index in range(64) for value in thread.GetFrameAtIndex(index).GetVariables(True, True, False, False)]
        named = {}
        while kinds and len(named) < MOST_TYPES:
            kind = kinds.pop().GetUnqualifiedType()
            name = (kind.GetName() or "").replace(" ", "")
            if kind.IsValid() and name not in named:
                named[name] = kind
                kinds += [kind.GetPointeeType(), kind.GetDereferencedType(), kind.GetArrayElementType()]
                kinds += [member.GetType() for member in kind.members]
        return named

    def type(self, question, local):
        kind = self.target.FindFirstType(local["type"])
        if not kind.IsValid():
            kind = self.types_in_use(question).get(local["type"].replace(" ", ""), kind)
        if not kind.IsValid() and local["wrappers"][:1] in (["*"], ["&"]):
            kind = self.target.GetBasicType(lldb.eBasicTypeVoid)
        for wrapper in local["wrappers"]:
            kind = kind.GetPointerType() if wrapper in "*&" else kind.GetArrayType(int(wrapper) // max(1, kind.GetByteSize()))
        return kind

    def command(self, question):
        try:
            frame = self.frame(question, False)
        except LookupError:
            frame = self.frame({**question, "inlining": 0}, False)
        commands = [adding(module["debug"]) for module in self.request["modules"] if module["debug"]]
        commands += ["thread select %d" % frame.GetThread().GetIndexID(), "frame select %d" % frame.GetFrameID()]
        return [self.program] * bool(self.program) + ["-c", self.request["dump"]] + [word for line in commands for word in ("-o", line)]

    def evaluate(self, question, expression):
        if question["locals"] or self.misplaced(self.frame(question), question):
            return self.path(question, expression.strip())
        frame = self.frame(question)
        value = frame.GetValueForVariablePath(expression)
        if value.GetError().Fail():
            value = frame.EvaluateExpression(expression)
        checked(value.GetError())
        return value

    def path(self, question, expression):
        """lldb's own evaluator would look for the frame's variables in the wrong places."""
        parsed = re.fullmatch(r"(\*?)(\w+)((?:(?:\.|->)\w+|\[\d+\])*)", expression)
        known = {name: value for name, value, _ in self.variables(question)}
        if parsed and parsed.group(2) in known:
            value = known[parsed.group(2)]
            if isinstance(value, str):
                return value
            value = value.GetValueForExpressionPath(parsed.group(3)) if parsed.group(3) else value
            value = value.Dereference() if parsed.group(1) else value
        elif known.keys() & set(re.findall(r"\w+", expression)):
            raise LookupError("In this frame, a variable can be followed only by members and indexes")
        else:
            value = self.target.EvaluateExpression(expression)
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
