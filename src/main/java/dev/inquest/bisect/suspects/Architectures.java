package dev.inquest.bisect.suspects;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The processors that compilers keep separate code for, under the names that triples and paths use.
 */
final class Architectures {
  private static final Pattern WORD =
      Pattern.compile("AArch64|[A-Z][a-z0-9]++|[A-Z]+(?=[A-Z][a-z])");
  private static final Map<String, String> FAMILIES = new HashMap<>();

  static {
    Stream.of(
            "x86 x64 i386 i686 amd64 sse2 avx avx2 avx512f",
            "aarch64 arm64 sve sve2",
            "arm armv6 armv7 armv7a armv8 thumb thumb2 thumbv6m thumbv7 thumbv7m thumbv7em",
            "riscv riscv32 riscv64 rv32 rv64",
            "powerpc powerpc64 powerpc64le ppc ppc32 ppc64 ppc64le rs6000",
            "mips mipsel mips64 mips64el",
            "systemz s390 s390x",
            "webassembly wasm32 wasm64",
            "amdgpu amdgcn r600 gcn",
            "nvptx nvptx64 nvvm",
            "sparc sparcv9 sparc64",
            "loongarch loongarch64",
            "hexagon",
            "bpf bpfel",
            "avr",
            "msp430",
            "xcore",
            "lanai",
            "m68k")
        .map(line -> line.split(" ", -1))
        .forEach(names -> Stream.of(names).forEach(name -> FAMILIES.put(name, names[0])));
  }

  private Architectures() {}

  /** The families that a triple, a path, some options or a report name. */
  static Set<String> namedIn(String text) {
    return Stream.concat(
            WORD.matcher(text).results().map(MatchResult::group),
            Stream.of(text.split("[^A-Za-z0-9]++", -1)))
        .map(word -> FAMILIES.get(word.toLowerCase(Locale.ROOT)))
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}
