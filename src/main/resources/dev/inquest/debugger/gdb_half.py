# gdb's half of the driver. See "Python API" in its manual.
import itertools
import re
import shlex

import gdb


def do(command):
    return gdb.execute(command, to_string=True)


def do_if_known(*commands):
    """For settings that only some versions and builds have."""
    for command in commands:
        try:
            do(command)
        except gdb.error:
            pass


def quoted(path):
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"') + '"'


do_if_known("set debuginfod enabled off", "set confirm off", "set auto-solib-add off", "set index-cache enabled off")


class Process:
    def __init__(self, request, streams):
        # gdb's own commands cannot quote every argument, so a script starts the program.
        lines = ["unset " + name if name not in os.environ else "export %s=%s" % (name, shlex.quote(os.environ[name]))
                 for name in ("LINES", "COLUMNS") if name not in request["environment"]]
        for name, value in request["environment"].items():
            lines.append("unset " + shlex.quote(name) if value is None else "export " + shlex.quote(name + "=" + value))
        lines.append("cd " + shlex.quote(request["folder"]) + " || exit")
        words = " ".join(map(shlex.quote, [request["program"]] + request["arguments"]))
        lines.append("exec %s <%s >%s 2>&1" % (words, shlex.quote(streams.input), shlex.quote(streams.output)))
        with open("start.sh", "w", encoding="utf-8") as script:
            script.write("\n".join(lines) + "\n")
        # Where /proc is read-only, as in a sandbox, gdb reads memory a word at a time.
        self.dumps_slowly = bool(os.statvfs("/proc").f_flag & os.ST_RDONLY)
        if self.dumps_slowly and not request["lastChoice"]:
            raise RuntimeError("it would take minutes to write a dump here")
        self.event = None
        gdb.events.stop.connect(lambda event: setattr(self, "event", event))
        do("set auto-load off")
        do("set disable-randomization off")
        do("set exec-wrapper /bin/sh start.sh")
        do("handle all nostop noprint pass")
        do("handle " + " ".join(FAULTS) + " stop print pass")
        do("handle SIGSTOP stop print nopass")
        do("file " + quoted(request["program"]))
        do("starti")
        self.pid = gdb.selected_inferior().pid
        self.next = "continue"
        if request["panic"]:
            do_if_known("set language c", "tbreak *'%s'" % request["panic"])

    def resume(self):
        command, self.next, self.event = self.next, "continue", None
        try:
            do(command)
        except gdb.error:
            if self.event is None and gdb.selected_inferior().pid and not os.path.exists("/proc/%d" % self.pid):
                raise
        if not gdb.selected_inferior().pid:
            code = gdb.convenience_variable("_exitcode")
            return "exit", int(code) if code is not None else 128 + int(gdb.convenience_variable("_exitsignal"))
        if isinstance(self.event, gdb.BreakpointEvent):
            return "panic", None
        name = getattr(self.event, "stop_signal", None)
        if name == "SIGINT":
            self.next = "signal SIGINT"
        if name == "SIGTRAP":
            return "trap", 128 + signal.SIGTRAP
        return ("fault" if name in FAULTS else "stop"), name

    def interrupt(self):
        os.kill(self.pid, signal.SIGSTOP)

    def place(self):
        frame = gdb.newest_frame()
        return frame.pc(), int(frame.read_register("sp"))

    def dump(self, path):
        do_if_known("gcore " + os.path.basename(path))
        return os.path.exists(path)

    def kill(self):
        do_if_known("kill")


def frames():
    try:
        frame = gdb.newest_frame()
        while frame is not None:
            yield frame
            frame = frame.older()
    except gdb.error:
        return


class Dump:
    def __init__(self, request):
        # gdb reads only the files that it is handed, and only the system's own pretty-printers.
        os.mkdir("nothing")
        do("set sysroot nothing")
        do("set auto-load safe-path $debugdir:$datadir/auto-load")
        do_if_known("set auto-load libthread-db off", "set auto-load gdb-scripts off", "set print static-members off",
                    "set print object on", "set print vtbl off", "set print null-stop on", "set print max-depth 8",
                    "set print elements 100", "set backtrace past-main on", "set backtrace limit unlimited",
                    "set may-call-functions off", "set max-value-size 16777216", "set python print-stack none")
        try:
            do("core-file " + request["dump"])
        except gdb.error:
            do("core-file " + quoted(request["dump"]))  # Newer versions split the line into words.
        self.request, self.modules = request, request["modules"]
        for module in self.modules[:1]:
            self.load(module)

    def load(self, module):
        if module.setdefault("loaded", False):
            return
        module["loaded"] = True
        before = set(gdb.objfiles())
        do_if_known("add-symbol-file %s -o %#x" % (quoted(module["image"] or module["debug"]), module["slide"] % 2**64))
        added = [objfile for objfile in gdb.objfiles() if objfile not in before]
        if len(added) == 1 and module["image"] and module["debug"]:
            added[0].add_separate_debug_file(module["debug"])

    def frame(self, question):
        # Reading a library's symbols is slow, so only those on this stack are read.
        for index in question["modules"]:
            self.load(self.modules[index])
        thread = next((t for t in gdb.selected_inferior().threads() if t.ptid[1] == question["thread"]), None)
        if thread is None:
            raise LookupError("gdb does not see this thread")
        thread.switch()
        inlined = []
        for frame in frames():
            if frame.type() == gdb.TAILCALL_FRAME or frame.pc() != question["pc"]:
                inlined = []
            elif frame.type() == gdb.INLINE_FRAME:
                inlined.append(frame)
            elif question["sp"] == int(frame.read_register("sp")):
                nest = [frame] + inlined[::-1]
                if question["inlining"] >= len(nest):
                    raise LookupError("gdb does not see this inlined call")
                nest[question["inlining"]].select()
                if "rust" in do("show language"):
                    load_rust_printers(self.request["rustPrinters"])
                return nest[question["inlining"]]
            else:
                inlined = []
        raise LookupError("gdb does not reach this frame")

    def variables(self, question):
        frame = self.frame(question)
        try:
            block = frame.block()
        except RuntimeError:
            return []
        found = []
        while block is not None and not block.is_static:
            found[:0] = [symbol for symbol in block if (symbol.is_argument or symbol.is_variable) and not symbol.name.startswith("__")]
            block = None if block.function else block.superblock
        # An inlined function's block repeats, with no location, the variables of the blocks within it.
        found = sorted({(symbol.name, symbol.line): symbol for symbol in found}.values(), key=lambda symbol: not symbol.is_argument)
        return [(symbol.name, attempt(lambda: symbol.value(frame)), symbol.is_argument) for symbol in found]

    def command(self, question):
        frame = self.frame(question)
        level = next(level for level, other in enumerate(frames()) if other == frame)
        words, libraries = [], self.modules
        if self.request["hasProgram"]:
            program, libraries = self.modules[0], self.modules[1:]
            words = ["-e", program["image"], "-s", program["debug"]] if program["debug"] else [program["image"]]
        folders = sorted({os.path.dirname(module["image"]) for module in libraries if module["image"]})
        words += ["-iex", "set solib-search-path " + os.pathsep.join(folders)] if folders else []
        return words + ["-c", self.request["dump"], "-ex", "thread %d" % gdb.selected_thread().num, "-ex", "frame %d" % level]

    def evaluate(self, question, expression):
        self.frame(question)
        value = gdb.parse_and_eval(expression)
        value.fetch_lazy()
        return value

    def describe(self, value):
        if not isinstance(value, gdb.Value):
            return {"type": "", "value": str(value), "parts": False}  # A printer's own idea of a part.
        fields = {"type": str(value.type), "parts": False}
        try:
            value = referent(value)
            code = value.type.strip_typedefs().code
            # A printer gives nothing for an object that has lost some of its fields.
            fields["value"] = without_base_names(value.format_string() or value.format_string(raw=True))
            if code == gdb.TYPE_CODE_PTR and not value.is_optimized_out:
                fields["address"] = hex(int(value) % 2**64)
            elif value.address is not None:
                fields["address"] = hex(int(value.address) % 2**64)
            fields["parts"] = next(parts(value), None) is not None
        except Exception as error:
            fields.setdefault("value", "<%s>" % error)
        return fields

    def parts(self, value):
        return list(itertools.islice(parts(referent(value)), MOST_CHILDREN))


@functools.lru_cache(maxsize=None)
def load_rust_printers(folder):
    if folder:
        sys.path.append(folder)
        do_if_known("python import gdb_lookup; gdb_lookup.register_printers(gdb.current_progspace())")


def attempt(read):
    try:
        return read()
    except gdb.error as error:
        return "<%s>" % error


def without_base_names(text):
    """With no printer, as for libc++, the names of base classes would fill the line. Strings are left alone."""
    return re.sub(r'("(?:\\.|[^"\\])*")|(?<=[{ ])<[^"={}]*> = |\{<No data fields>\}, |, <No data fields>', lambda found: found.group(1) or "", text)


def referent(value):
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return value.referenced_value() if is_reference and not value.is_optimized_out else value


def parts(value):
    printer = gdb.default_visualizer(value)
    kind = value.type.strip_typedefs()
    if printer is not None:
        children = iter(printer.children()) if hasattr(printer, "children") else iter(())
        is_map = hasattr(printer, "display_hint") and printer.display_hint() == "map"
        for name, child in children:
            yield ("[%s]" % child, next(children)[1]) if is_map else (name, child)
    elif kind.code == gdb.TYPE_CODE_PTR:
        target = kind.target().strip_typedefs()
        if value.is_optimized_out or int(value) == 0 or target.code in (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC):
            return
        if target.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            yield from parts(value.cast(value.dynamic_type).dereference())
        elif target.sizeof > 1:
            yield "*", value.dereference()
    elif kind.code == gdb.TYPE_CODE_ARRAY:
        low, high = kind.range()
        for index in range(low, high + 1):
            yield "[%d]" % index, value[index]
    elif kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
        for field in kind.fields():
            if hasattr(field, "bitpos") and not field.artificial:
                yield field.name or "(unnamed)", attempt(lambda: value[field])
