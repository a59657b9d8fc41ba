package dev.inquest.issue;

import dev.inquest.model.Failure;
import dev.inquest.platform.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses the target of a report that gives none to its compiler. */
final class TargetGuess {
  private static final Pattern TRIPLE =
      Pattern.compile(
          "\\b(?:Target|[Tt]riple|target):?"
              + " +`?((?:x86_64|i[3-6]86|aarch64|arm\\w*|thumb\\w+|riscv\\d+|wasm\\d+"
              + "|powerpc\\w*|s390x|mips\\w*|loongarch64)(?:-[\\w.]++){1,3})");

  /** By the names that titles and labels use. */
  private static final List<Map.Entry<Pattern, String>> BACK_ENDS =
      Stream.of(
              "aarch64|arm64|sve aarch64-linux-gnu",
              "risc-?v(?:64)?|rvv riscv64-linux-gnu",
              "riscv32|rv32 riscv32-unknown-elf",
              "arm|thumb armv7-linux-gnueabihf",
              "powerpc|ppc(?:64(?:le)?)? powerpc64le-linux-gnu",
              "systemz|s390x s390x-linux-gnu",
              "webassembly|wasm(?:32)? wasm32-unknown-unknown",
              "amdgpu amdgcn-amd-amdhsa",
              "nvptx nvptx64-nvidia-cuda",
              "mips mips-linux-gnu",
              "loongarch loongarch64-linux-gnu",
              "hexagon hexagon",
              "avr avr",
              "bpf bpf",
              "i[36]86|32-bit.x86 i686-linux-gnu",
              "windows|msvc x86_64-pc-windows-msvc")
          .map(row -> row.split(" ", 2))
          .map(row -> Map.entry(Pattern.compile("(?i)\\b(?:" + row[0] + ")\\b"), row[1]))
          .toList();

  private TargetGuess() {}

  /** Empty when nothing points away from this machine. */
  static Optional<String> of(SortedIssue contents, @Nullable Failure trace) {
    String pass = trace == null ? "" : String.valueOf(trace.pass());
    Optional<String> stated =
        TRIPLE
            .matcher(contents.output() + contents.prose())
            .results()
            .map(m -> m.group(1))
            .findFirst();
    return stated
        .or(
            () ->
                BACK_ENDS.stream()
                    .filter(row -> row.getKey().matcher(contents.title() + " " + pass).find())
                    .map(Map.Entry::getValue)
                    .findFirst())
        .filter(target -> !isHost(target));
  }

  static boolean isHost(String target) {
    return target.startsWith(Host.processor())
        && target.contains("linux")
        && Host.CURRENT == Host.LINUX;
  }
}
