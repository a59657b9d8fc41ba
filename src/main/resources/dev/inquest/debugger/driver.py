# What runs inside gdb or lldb: this file, then that debugger's half, which defines Process and Dump.
# The job is in request.json, in the working folder. Only the standard library is used.
import functools
import json
import os
import signal
import sys
import tempfile
import threading
import time

FAULTS = ("SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT", "SIGSYS", "SIGXCPU", "SIGXFSZ")
# A garbage collector or a JIT takes faults all the time, and a dump of each would stall it.
MOST_RECOVERED_FAULTS = 3
LONGEST_VALUE = 600
MOST_CHILDREN = 200


def in_background(work, *arguments):
    """gdb must get the signals of its children on its own thread."""
    masks = hasattr(signal, "pthread_sigmask")
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()) if masks else None
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    if masks:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return thread


def copy(source, target):
    try:
        while True:
            data = os.read(source, 1 << 16)
            if not data:
                return
            while data:
                data = data[os.write(target, data):]
    except OSError:
        pass  # A terminal ends this way, and so does a pipe that the program does not read.


class Streams:
    """Files by which the program reaches the debugger's own standard input and output."""

    def __init__(self, terminal, our_input, our_output, folder):
        self.ours = our_output
        if not hasattr(os, "mkfifo"):
            self.input, self.output = os.devnull, None
            return
        self.input = os.path.join(folder, "input")
        os.mkfifo(self.input)
        in_background(self.feed, our_input)
        if terminal:
            import tty
            source, self.held = os.openpty()
            tty.setraw(self.held)
            self.output = os.ttyname(self.held)
        else:
            self.output = os.path.join(folder, "output")
            os.mkfifo(self.output)
            source = os.open(self.output, os.O_RDONLY | os.O_NONBLOCK)
            self.held = os.open(self.output, os.O_WRONLY)
            os.set_blocking(source, True)
        self.copier = in_background(copy, source, our_output)

    def feed(self, our_input):
        target = os.open(self.input, os.O_WRONLY)
        copy(our_input, target)
        os.close(target)

    def drain(self):
        if self.output:
            os.close(self.held)
            self.copier.join(1)  # A child of the program may keep the output open.


def watch(request, our_input, our_output):
    """Runs the program to its end, and leaves outcome.json and perhaps a dump."""
    # The pipes need their names only until the program has opened them.
    with tempfile.TemporaryDirectory() as pipes:
        streams = Streams(request["terminal"], our_input, our_output, pipes)
        process = Process(request, streams)
    started = time.monotonic()
    overdue = threading.Event()
    open("started", "w").close()

    def time_it():
        while not os.path.exists("snapshot") and time.monotonic() - started < request["seconds"]:
            time.sleep(0.05)
        overdue.set()
        process.interrupt()

    in_background(time_it)
    outcome = {"hung": False}
    dumped, faults, place = False, 0, None
    while True:
        event, detail = process.resume()
        if event == "exit":
            outcome["status"] = detail
            dumped = dumped and detail != 0
            break
        if event == "stop" and overdue.is_set():
            outcome.update(status=128 + 9, hung=True)
            dumped = process.dump(request["dump"])
            break
        if event == "trap":
            outcome["status"] = detail
            dumped = process.dump(request["dump"])
            break
        if event == "panic" and not dumped:
            dumped = process.dump(request["dump"])
        elif event == "fault":
            # The last fault is kept. If a handler raised it, the first is still on the stack.
            faults += 1
            place, before = process.place(), place
            likely_fatal = faults <= MOST_RECOVERED_FAULTS or detail == "SIGABRT" or not has_handler(process.pid, detail)
            if not (dumped and faults > 1 and (place == before or process.dumps_slowly)):
                dumped = likely_fatal and process.dump(request["dump"])
    outcome.update(dumped=dumped, seconds=time.monotonic() - started)
    process.kill()
    streams.drain()
    with open("outcome.json", "w") as file:
        json.dump(outcome, file)


def has_handler(pid, name):
    """Only Linux tells."""
    try:
        with open("/proc/%d/status" % pid) as status:
            mask = next(line for line in status if line.startswith("SigCgt:")).split()[1]
        return bool(int(mask, 16) >> (getattr(signal, name) - 1) & 1)
    except (OSError, StopIteration):
        return False


def serve(request, our_input, our_output):
    """Answers each line of JSON with one. A value that has parts is kept, and known by its number."""
    dump, kept = None, []

    def entry(name, value, argument=False):
        # What could not be read is a string that says why.
        fields = {"type": "", "value": value, "parts": False} if isinstance(value, str) else dump.describe(value)
        text = " ".join(fields["value"].splitlines())
        fields.update(name=name, argument=argument)
        fields["value"] = text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."
        if fields.pop("parts"):
            kept.append(value)
            fields["handle"] = len(kept)
        return fields

    with os.fdopen(our_input, encoding="utf-8") as questions, os.fdopen(our_output, "w") as answers:
        for line in questions:
            question = json.loads(line)
            try:
                if dump is None and "ping" not in question:
                    dump = Dump(request)
                if "ping" in question:
                    answer = {}
                elif "command" in question:
                    answer = {"command": dump.command(question)}
                elif "handle" in question:
                    answer = {"values": [entry(*part) for part in dump.parts(kept[question["handle"] - 1])]}
                elif "expression" in question:
                    answer = {"values": [entry(question["expression"], dump.evaluate(question, question["expression"]))]}
                else:
                    answer = {"values": [entry(*variable) for variable in dump.variables(question)]}
            except Exception as error:
                answer = {"error": str(error).strip() or type(error).__name__, "opened": dump is not None}
            answer["id"] = question["id"]
            answers.write("\n" + json.dumps(answer) + "\n")
            answers.flush()


def main():
    with open("request.json", encoding="utf-8") as file:
        request = json.load(file)
    # From here on, what the debugger says for itself goes to a log.
    our_input, our_output = os.dup(0), os.dup(1)
    log = os.open("debugger.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    try:
        (watch if "program" in request else serve)(request, our_input, our_output)
    except Exception as error:
        os.write(log, ("\n%s\n" % error).encode())
    os._exit(0)
