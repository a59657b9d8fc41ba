package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.platform.Json;
import dev.inquest.workbench.Sample;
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
            file -> bench.time(with(bench.command(clang), "-S", "-emit-llvm", source, "-o", file)));
    Path test =
        Files.writeString(
            bench.scratch().resolve("interesting.sh"), TEST.replace("OPT", opt.toString()));
    test.toFile().setExecutable(true);
    Path theirs = bench.scratch().resolve("reduced.ll");
    var ours = new ArrayList<Path>();
    bench.peerTable("Compilers");
    bench.compare(
        String.format("`bisect input`, %,d lines of IR", Files.readAllLines(ir).size()),
        () -> {
          Bench.Cost cost =
              bench.time(
                  bench.inquest(
                      "bisect",
                      "input",
                      "--format",
                      "json",
                      "--",
                      opt,
                      "-passes=hotcoldsplit",
                      "-disable-output",
                      ir));
          ours.add(Path.of(Json.MAPPER.readTree(bench.output()).get("reduced").asString()));
          return cost;
        },
        "`llvm-reduce`",
        () ->
            bench.time(
                bench.command(
                    opt.resolveSibling("llvm-reduce"), "--test=" + test, "-o", theirs, ir)));
    bench.row("Its result", size(ours.getLast()), "", size(theirs), "");
    bench.row(
        "`investigate`, all four searches",
        bench.time(
            with(
                bench.inquest("investigate", "--", clang),
                "-g",
                "-gcodeview",
                "-Wall",
                "-fno-rtti",
                "-mllvm",
                "-hot-cold-split=true",
                "-c",
                source)),
        "",
        "",
        "");
  }

  private static ProcessBuilder with(ProcessBuilder compiler, Object... more) {
    compiler.command().addAll(FLAGS);
    List.of(more).forEach(word -> compiler.command().add(word.toString()));
    return compiler;
  }

  private static String size(Path file) throws Exception {
    return Files.readAllLines(file).size() + " lines, " + Files.size(file) + " bytes";
  }
}
