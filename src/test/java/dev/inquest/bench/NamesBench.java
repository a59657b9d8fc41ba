package dev.inquest.bench;

import dev.inquest.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Demangling the names of the installed LLVM and rustc, and those of a Windows library. */
final class NamesBench {
  private static final Pattern NAME = Pattern.compile("_[ZR]\\w+(?=@|$)");

  private static final Pattern MSVC_NAME = Pattern.compile("`(\\?\\S+)`");

  private NamesBench() {}

  static void run(Bench bench, Path dll) throws Exception {
    Path peer = RealTools.need("llvm-cxxfilt-22", "llvm-cxxfilt-19", "llvm-cxxfilt");
    Path all = names(bench);
    Path few =
        bench.input(
            "names-few.txt", file -> Files.write(file, Files.readAllLines(all).subList(0, 100)));
    bench.peerTable("Names");
    for (Path names : List.of(few, all)) {
      bench.compare(
          String.format("`demangle`, %,d names", Files.readAllLines(names).size()),
          () -> bench.time(bench.inquest("demangle").redirectInput(names.toFile())),
          "`" + peer.getFileName() + "`",
          () -> bench.time(bench.command(peer).redirectInput(names.toFile())));
    }
    if (dll == null) {
      System.out.println("Not run: MSVC's names, from the PDB of --dll");
      return;
    }
    Path undname = RealTools.need("llvm-undname-22", "llvm-undname-19", "llvm-undname");
    Path names = msvcNames(bench, SymbolsBench.pdbOf(dll));
    bench.compare(
        String.format("`demangle`, %,d MSVC names", Files.readAllLines(names).size()),
        () -> bench.time(bench.inquest("demangle").redirectInput(names.toFile())),
        "`" + undname.getFileName() + "`",
        () -> bench.time(bench.command(undname).redirectInput(names.toFile())));
  }

  private static Path msvcNames(Bench bench, Path pdb) throws Exception {
    Path pdbutil = RealTools.need("llvm-pdbutil-19", "llvm-pdbutil");
    return bench.input(
        pdb.getFileName() + ".names",
        file ->
            Files.write(
                file,
                MSVC_NAME
                    .matcher(
                        RealTools.run(
                            bench.scratch(), pdbutil, "dump", "-publics", pdb.toAbsolutePath()))
                    .results()
                    .map(name -> name.group(1))
                    .toList()));
  }

  static Path names(Bench bench) throws Exception {
    Path nm = RealTools.need("llvm-nm-19", "llvm-nm").toRealPath();
    Path rustc = RealTools.need("rustc");
    return bench.input(
        "names.txt",
        file -> {
          var libraries =
              new ArrayList<>(
                  list(nm.getParent().resolveSibling("lib"), "{libLLVM*.a,libclang-cpp.so.*}"));
          libraries.addAll(
              list(
                  Path.of(
                      RealTools.run(bench.scratch(), rustc, "--print", "sysroot").strip(), "lib"),
                  "librustc_driver*"));
          var names = new TreeSet<String>();
          for (Path library : libraries) {
            RealTools.run(
                    bench.scratch(),
                    "sh",
                    "-c",
                    "\"$0\" -j \"$1\"; \"$0\" -j -D \"$1\"; true",
                    nm,
                    library)
                .lines()
                .map(NAME::matcher)
                .filter(name -> name.lookingAt())
                .forEach(name -> names.add(name.group()));
          }
          Files.write(file, names);
        });
  }

  private static List<Path> list(Path folder, String glob) throws IOException {
    var files = new ArrayList<Path>();
    try (var stream = Files.newDirectoryStream(folder, glob)) {
      stream.forEach(files::add);
    }
    return files;
  }
}
