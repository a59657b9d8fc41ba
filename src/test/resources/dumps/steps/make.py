#!/usr/bin/python3
"""Builds steps.c for several targets and runs each build in an emulator.

Each NAME.tar.xz holds the binary and a minidump with one thread stopped at every instruction
that ran. A thread's name is its true stack, as the emulator saw the calls happen. Two of those
for Linux hold a core of the same threads as well.

Debian packages: clang-19 lld-19 python3-unicorn python3-pefile python3-pyelftools
"""
import io, os, struct, subprocess, tarfile, tempfile
import pefile, unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm64_const as A, x86_const as X

HERE = os.path.dirname(os.path.abspath(__file__))
WINDOWS = "-mno-stack-arg-probe -funwind-tables -Wl,/entry:start,/subsystem:console,/Brepro"
LINUX = "-static -Wl,-e,start,--build-id,--eh-frame-hdr -fomit-frame-pointer"
BUILDS = {
    "windows-x64": "--target=x86_64-pc-windows-msvc " + WINDOWS,
    "windows-arm64": "--target=aarch64-pc-windows-msvc " + WINDOWS,
    "windows-arm64-chained": "--target=aarch64-pc-windows-msvc -fno-omit-frame-pointer"
    " -mbranch-protection=pac-ret " + WINDOWS,
    "linux-x64": "--target=x86_64-linux-gnu -fasynchronous-unwind-tables " + LINUX,
    "linux-x64-debug-frame": "--target=x86_64-linux-gnu -fno-asynchronous-unwind-tables"
    " -g1 -fdebug-compilation-dir=. " + LINUX,
    "linux-arm64": "--target=aarch64-linux-gnu -fasynchronous-unwind-tables"
    " -mbranch-protection=pac-ret " + LINUX,
}
X64 = [getattr(X, "UC_X86_REG_" + name) for name in
       "RAX RCX RDX RBX RSP RBP RSI RDI R8 R9 R10 R11 R12 R13 R14 R15 RIP".split()]
ARM64 = [getattr(A, "UC_ARM64_REG_X%d" % i) for i in range(31)] + [A.UC_ARM64_REG_SP, A.UC_ARM64_REG_PC]
STACK = 1 << 16


def load(path):
    """The base, the image as loaded, the entry point, the time stamp and the CodeView record."""
    if path.endswith(".exe"):
        pe = pefile.PE(path)
        header = pe.OPTIONAL_HEADER
        image = pe.get_memory_mapped_image().ljust(header.SizeOfImage, b"\0")
        entry = header.ImageBase + header.AddressOfEntryPoint
        return header.ImageBase, image, entry, pe.FILE_HEADER.TimeDateStamp, b""
    elf = ELFFile(open(path, "rb"))
    segments = list(elf.iter_segments("PT_LOAD"))
    base, image = segments[0]["p_vaddr"], b""
    for segment in segments:
        image = image.ljust(segment["p_vaddr"] - base, b"\0") + segment.data().ljust(segment["p_memsz"], b"\0")
    build_id = elf.get_section_by_name(".note.gnu.build-id").data()[16:]
    return base, image, elf["e_entry"], 0, b"LEpB" + build_id


def machine(arm, base, image, top):
    cpu = unicorn.Uc(*((unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM) if arm else (unicorn.UC_ARCH_X86, unicorn.UC_MODE_64)))
    cpu.mem_map(base, -(-len(image) // 4096) * 4096)
    cpu.mem_write(base, image)
    cpu.mem_map(top - STACK, STACK)
    cpu.reg_write(ARM64[31] if arm else X64[4], top - (64 if arm else 72))
    return cpu


def trace(arm, base, image, entry):
    """For the first visit to each instruction: how many ran before it, and the calls under way."""
    cpu, calls, visits, count = machine(arm, base, image, 1 << 20), [], {}, 0

    def step(_, pc, size, __):
        nonlocal count
        if calls and calls[-1] == pc:
            calls.pop()
        visits.setdefault(pc, (count, [pc] + calls[::-1]))
        code = cpu.mem_read(pc, size)
        if code[3] >> 2 == 0b100101 if arm else code[0] == 0xE8:
            calls.append(pc + size)
        count += 1

    cpu.hook_add(unicorn.UC_HOOK_CODE, step)
    cpu.emu_start(entry, 0)
    return visits.values()


def stop_everywhere(arm, base, image, entry):
    """For each instruction: the registers, the stack's address and content, and the true stack."""
    for number, (count, stack) in enumerate(trace(arm, base, image, entry), 1):
        top = 0x7F0000000000 + number * 2 * STACK
        cpu = machine(arm, base, image, top)
        cpu.reg_write(ARM64[32] if arm else X64[16], entry)
        if count:
            cpu.emu_start(entry, 0, count=count)
        words = [cpu.reg_read(register) for register in (ARM64 if arm else X64)]
        start = words[31 if arm else 4] - 128
        yield number, words, start, bytes(cpu.mem_read(start, top - start)), stack


def core(name, arm, base, image, entry, *_):
    def note(kind, data):
        return struct.pack("<3I8s", 5, len(data), kind, b"CORE") + data + bytes(-len(data) % 4)

    notes, loads = b"", [(base, image[:1024], len(image), 5)]
    for number, words, start, memory, _ in stop_everywhere(arm, base, image, entry):
        if not arm:
            words = [words[i] for i in (15, 14, 13, 12, 5, 3, 11, 10, 9, 8, 0, 1, 2, 6, 7, 0, 16, 0, 0, 4)]
        status = struct.pack("<12xH18xI76x%dQ" % len(words), 11, number, *words)
        notes += note(1, status.ljust(392 if arm else 336, b"\0"))
        loads.append((start, memory, len(memory), 6))
    notes += note(6, struct.pack("<4Q", 3, base + 64, 0, 0))
    notes += note(0x46494C45, struct.pack("<5Q", 1, 4096, base, base + len(image), 0) + name.encode() + b"\0")
    offset = 64 + 56 * (len(loads) + 1)
    out = struct.pack("<16s2HI3QI6H", b"\x7fELF\2\1\1", 4, 183 if arm else 62, 1, 0, 64, 0, 0, 64, 56, len(loads) + 1, 0, 0, 0)
    out += struct.pack("<2I6Q", 4, 0, offset, 0, 0, len(notes), 0, 4)
    offset += len(notes)
    for address, data, size, flags in loads:
        out += struct.pack("<2I6Q", 1, flags, offset, address, 0, len(data), size, 1)
        offset += len(data)
    return out + notes + b"".join(load[1] for load in loads)


def minidump(name, arm, base, image, entry, stamp, code_view):
    out = bytearray(32 + 4 * 12)

    def put(data):
        out.extend(data)
        return len(data), len(out) - len(data)

    def string(text):
        return put(struct.pack("<I", 2 * len(text)) + text.encode("utf-16le"))[1]

    threads, names = [], []
    for number, words, start, content, stack in stop_everywhere(arm, base, image, entry):
        context = bytes(8 if arm else 120) + struct.pack("<%dQ" % len(words), *words)
        memory = put(content)
        threads.append(struct.pack("<I12xQQ4I", number, 0, start, *memory, *put(context.ljust(912 if arm else 1232, b"\0"))))
        names.append(struct.pack("<IQ", number, string(" ".join("%x" % pc for pc in stack))))
    module = struct.pack("<Q4I52x2I24x", base, len(image), 0, stamp, string(name), *put(code_view))
    system = struct.pack("<H18xI32x", 12 if arm else 9, 2 if name.endswith(".exe") else 0x8201)
    streams = [(7, system)] + [(kind, struct.pack("<I", len(items)) + b"".join(items))
                               for kind, items in ((3, threads), (4, [module]), (24, names))]
    directory = b"".join(struct.pack("<3I", kind, *put(data)) for kind, data in streams)
    out[:80] = struct.pack("<4s3I16x", b"MDMP", 0xA793, 4, 32) + directory
    return bytes(out)


for build, flags in BUILDS.items():
    name = "steps.exe" if build.startswith("windows") else "steps"
    with tempfile.TemporaryDirectory() as folder, tarfile.open(f"{HERE}/{build}.tar.xz", "w:xz") as tar:
        binary = os.path.join(folder, name)
        subprocess.run(["clang-19", "-O2", "-nostdlib", "-fuse-ld=lld", "-fno-stack-protector",
                        *flags.split(), "steps.c", "-o", binary], check=True, cwd=HERE)
        files = {name: open(binary, "rb").read(), "steps.dmp": minidump(name, "arm64" in build, *load(binary))}
        if build in ("linux-x64", "linux-arm64"):
            files["steps.core"] = core(name, "arm64" in build, *load(binary))
        for entry_name, content in files.items():
            info = tarfile.TarInfo(entry_name)
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))
