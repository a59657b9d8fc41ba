package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.workbench.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Symbolizing random code addresses, with an empty cache and with the file seen before. */
final class SymbolsBench {
  private static final Pattern TEXT = Pattern.compile(" \\.text +([0-9a-f]+) ([0-9a-f]+)");

  private final Bench bench;
  private final Path peer =
      RealTools.need("llvm-symbolizer-22", "llvm-symbolizer-19", "llvm-symbolizer");
  private final Random random = new Random();

  private SymbolsBench(Bench bench) {
    this.bench = bench;
  }

  static void run(Bench bench, Path debugFile, Path dll) throws Exception {
    var symbols = new SymbolsBench(bench);
    bench.peerTable("Symbols");
    symbols.compare(bench.sample(Sample.MINIDUMP).get(1), "86 KB PDB", 50, true);
    symbols.comparePdb(generatedDll(bench), "generated PDB", 10_000);
    if (dll != null) {
      symbols.comparePdb(dll.toAbsolutePath(), "PDB", 100_000);
    }
    if (debugFile == null) {
      System.out.println("Not run: a large file, which --debug-file names");
      return;
    }
    String title = Files.size(debugFile) / 1_000_000 + " MB DWARF";
    for (int count : new int[] {50, 100_000}) {
      symbols.compare(debugFile.toAbsolutePath(), title, count, true);
      symbols.compare(debugFile.toAbsolutePath(), title, count, false);
    }
  }

  static Path pdbOf(Path dll) {
    return dll.resolveSibling(FilenameUtils.getBaseName(dll.toString()) + ".pdb");
  }

  /** Nothing of a PDB is cached, so every run is a first one. */
  private void comparePdb(Path dll, String kind, int many) throws Exception {
    for (int count : new int[] {50, many}) {
      compare(dll, Files.size(pdbOf(dll)) / 1_000_000 + " MB " + kind, count, true);
    }
  }

  /** One object of local functions, each with calls inlined three deep, linked many times over. */
  private static Path generatedDll(Bench bench) throws Exception {
    Path clang = RealTools.need("clang-19", "clang");
    Path linker = RealTools.need("lld-link-19", "lld-link");
    Path folder =
        bench.input(
            "large-pdb",
            place -> {
              Files.createDirectories(place);
              var source = new StringBuilder("static volatile int sink;\n");
              for (int i = 0; i < 300; i++) {
                source.append(
                    """
                    namespace { struct Part# {
                      static void leaf(int n) { sink = n * #; }
                      static void pair(int n) { leaf(n);
                        if (sink) leaf(n + 1); }
                      static void outer(int n) { pair(n);
                        pair(sink); }
                      [[gnu::used]] static void entry(int n) { outer(n);
                        outer(sink); }
                    }; }
                    """
                        .replace("#", Integer.toString(i)));
              }
              Files.writeString(place.resolve("part.cpp"), source);
              RealTools.run(
                  place,
                  clang,
                  "--target=x86_64-pc-windows-msvc",
                  "-O2",
                  "-g",
                  "-gcodeview",
                  "-c",
                  "part.cpp",
                  "-o",
                  "part.obj");
              var objects = new ArrayList<String>();
              for (int i = 0; i < 800; i++) {
                objects.add(
                    Files.copy(place.resolve("part.obj"), place.resolve(i + ".obj"))
                        .getFileName()
                        .toString());
              }
              Files.write(place.resolve("objects"), objects);
              RealTools.run(
                  place,
                  linker,
                  "/dll",
                  "/noentry",
                  "/debug",
                  "/nodefaultlib",
                  "/out:large.dll",
                  "@objects");
            });
    return folder.resolve("large.dll");
  }

  private void compare(Path binary, String title, int count, boolean first) throws Exception {
    var text =
        TEXT.matcher(
                RealTools.run(
                    bench.scratch(),
                    RealTools.need("llvm-objdump-19", "llvm-objdump"),
                    "-h",
                    binary))
            .results()
            .findFirst()
            .orElseThrow();
    long start = Long.parseLong(text.group(2), 16);
    long size = Long.parseLong(text.group(1), 16);
    Path addresses = bench.scratch().resolve("addresses");
    bench.compare(
        String.format(
            "`symbolize`, %s, %,d addresses, %s",
            title, count, first ? "first time" : "seen before"),
        () -> {
          Files.write(
              addresses,
              random
                  .longs(count, start, start + size)
                  .mapToObj(address -> "0x" + Long.toHexString(address))
                  .toList());
          if (first) {
            bench.emptyHome();
          }
          return bench.time(
              bench.inquest("symbolize", "--obj", binary).redirectInput(addresses.toFile()));
        },
        "`" + peer.getFileName() + "`",
        () -> bench.time(bench.command(peer, "--obj=" + binary).redirectInput(addresses.toFile())));
  }
}
