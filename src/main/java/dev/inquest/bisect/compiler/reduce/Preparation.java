package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.command.Purpose;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes an input one file of text, where it then still fails. */
final class Preparation {
  private Preparation() {}

  static Failing of(Prober prober, Toolchains toolchains, Failing given) {
    Compilation compilation = given.compilation();
    String name = compilation.input().word();
    if (name.endsWith(".bc")) {
      Path text = prober.file("prepared", name.replaceFirst("bc$", "ll"));
      return toolchains
          .sameLlvm(compilation.toolchain(), Compiler.OPT)
          .map(
              opt ->
                  compilation
                      .byTool(opt, List.of("-S", "-o", Execution.OUTPUT), text)
                      .withInput(compilation.input()))
          .map(printing -> convert(prober, "as text", printing, text, given, compilation))
          .orElse(given);
    }
    if (!compilation.compiler().compilesC()
        || compilation.compilesIr()
        || compilation.isClangCl()) {
      return given;
    }
    Compilation preprocessing =
        compilation
            .without(option -> option.name().matches("-[cSo]|-emit.*|-fsyntax-only"))
            .plus("-E", "-P", "-o", Execution.OUTPUT);
    Compilation alone =
        compilation.without(
            option ->
                option.purpose() == Purpose.PATHS
                    || option.name().matches("-include|-imacros|-[DU].*"));
    return convert(
        prober, "preprocessed", preprocessing, prober.file("prepared", name), given, alone);
  }

  private static Failing convert(
      Prober prober,
      String how,
      Compilation converting,
      Path file,
      Failing given,
      Compilation then) {
    prober.probe(
        Space.INPUT,
        "write the input " + how,
        Failing.not(converting),
        execution -> execution.keeping(file));
    Failing converted = given.with(then.withInput(Source.of(file)));
    boolean fails =
        Files.exists(file)
            && prober.probe(Space.INPUT, "the input " + how, converted).verdict() == Verdict.BAD;
    return fails ? converted : given;
  }
}
