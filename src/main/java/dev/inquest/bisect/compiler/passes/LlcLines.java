package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Cc1Line;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.Option;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for a line that fails by running only the back end on the optimised IR. */
final class LlcLines {
  private LlcLines() {}

  /** The plainest {@code llc} line that fails, or else clang itself on the IR. */
  static Optional<Failing> find(
      PassProbes probes, @Nullable Toolchain llc, Failing original, Path ir, int optimiserPasses) {
    Compilation compilation = original.compilation();
    int limit = Stages.ownLimit(compilation);
    // A limit that the command sets itself counts the optimiser's passes too.
    UnaryOperator<Compilation> limited =
        line -> limit < 0 ? line : Stages.limited(line, Math.max(0, limit - optimiserPasses));
    Optional<Failing> found = Optional.empty();
    if (llc != null) {
      String level = Stages.level(compilation).replaceFirst("[sz]", "2");
      Compilation plain = limited.apply(compilation.byTool(llc, List.of("-O" + level), ir));
      Compilation tuned = plain.plus(Stages.llvmOptions(compilation).toArray(String[]::new));
      found =
          OptLines.tryLine(probes, original.acrossBuilds().with(plain), null)
              .or(() -> OptLines.tryLine(probes, original.acrossBuilds().with(tuned), null))
              .or(
                  () ->
                      OptLines.tryLine(
                          probes,
                          original
                              .acrossBuilds()
                              .with(tuned.plus(machineOptions(probes, compilation))),
                          null));
    }
    if (found.isPresent() || compilation.compiler() != Compiler.CLANG) {
      return found;
    }
    Compilation onIr = compilation.onIr(ir).plusCc1("-disable-llvm-passes");
    return OptLines.tryLine(probes, original.with(limited.apply(onIr)), null);
  }

  /** What a front end tells the back end directly, rather than through the IR. */
  private static String[] machineOptions(PassProbes probes, Compilation compilation) {
    var flags = new ArrayList<>(List.of("-filetype=obj"));
    List<Option> options = compilation.options();
    if (compilation.compiler() == Compiler.CLANG) {
      options = Cc1Line.of(probes.prober, compilation).orElse(compilation).options();
    } else if (options.stream().noneMatch(option -> option.name().equals("-C relocation-model"))) {
      flags.add("-relocation-model=pic");
    }
    options.stream().flatMap(LlcLines::forLlc).distinct().forEach(flags::add);
    return flags.toArray(String[]::new);
  }

  private static Stream<String> forLlc(Option option) {
    String value = option.value();
    return switch (option.name()) {
      case "-mrelocation-model", "-C relocation-model" -> Stream.of("-relocation-model=" + value);
      case "-mcmodel", "-C code-model" -> Stream.of("-code-model=" + value);
      case "-target-cpu", "-C target-cpu" -> Stream.of("-mcpu=" + value);
      case "-target-feature", "-C target-feature" -> Stream.of("-mattr=" + value);
      case "-target-abi", "-exception-model" -> Stream.of(option.name() + "=" + value);
      case "-mfloat-abi" -> Stream.of("-float-abi=" + value);
      case "-ffunction-sections",
          "-fdata-sections",
          "-femulated-tls",
          "-fsplit-machine-functions" ->
          Stream.of("-" + option.name().substring(2));
      default -> Stream.empty();
    };
  }
}
