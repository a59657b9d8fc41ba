package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.ui.shell.Action;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reducing the IR of the clang sample, beside llvm-reduce as it is usually run; and the whole
 * investigation.
 */
final class ReduceBench {
  private static final List<String> FLAGS =
      List.of("-target", "x86_64-unknown-windows-msvc", "-O2", "-std=c++14");
  private static final String TEST =
      """
      #!/bin/sh
      export LLVM_DISABLE_SYMBOLIZATION=1
      OPT -passes=verify -disable-output "$1" 2>/dev/null || exit 1
      OPT -passes=hotcoldsplit -disable-output "$1" 2>&1 | grep -q "Function has token parameter"
      """;

  private ReduceBench() {}

  static void run(Bench bench) throws Exception {
    Path clang = RealTools.need("clang-15", "clang-16", "clang-17", "clang-18");
    Path opt = clang.toRealPath().resolveSibling("opt");
    Path source = bench.sample(Sample.CLANG).get(1);
    Path ir =
        bench.input(
            "manifest.ll",
            file ->
                bench.time(bench.command(clang, FLAGS, "-S", "-emit-llvm", source, "-o", file)));
    Path test =
        Files.writeString(
            bench.scratch().resolve("interesting.sh"), TEST.replace("OPT", opt.toString()));
    test.toFile().setExecutable(true);
    Path theirs = bench.scratch().resolve("reduced.ll");
    List<Object> split = List.of(opt, "-passes=hotcoldsplit", "-disable-output", ir);
    var sizes = new String[2];
    Clients.table(bench, "IR");
    Clients.compare(
        bench,
        String.format("Reduce %,d lines of IR", Files.readAllLines(ir).size()),
        () -> {
          Bench.Cost cost =
              bench.time(bench.inquest("bisect", "input", "--format=json", "--", split));
          sizes[0] = size(bench.reduced());
          return cost;
        },
        window -> sizes[1] = size(window.reduce(split)),
        "`llvm-reduce`",
        () ->
            bench.time(
                bench.command(
                    opt.resolveSibling("llvm-reduce"), "--test=" + test, "-o", theirs, ir)));
    bench.row("Its result", sizes[0], sizes[1], "", "", size(theirs));

    var compile = new ArrayList<Object>(List.of(clang, "-c", source));
    compile.addAll(FLAGS);
    compile.addAll(
        List.of("-g", "-gcodeview", "-Wall", "-fno-rtti", "-mllvm", "-hot-cold-split=true"));
    Clients.compare(
        bench,
        "Investigate: versions, flags, pass and input",
        () -> bench.time(bench.inquest("investigate", "--", compile)),
        window -> {
          window.offer(Action.INVESTIGATE, compile);
          window.confirm();
          window.found();
        });
  }

  private static String size(Path file) throws IOException {
    return Files.readAllLines(file).size() + " lines";
  }
}
