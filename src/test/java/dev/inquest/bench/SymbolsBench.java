package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.workbench.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.regex.Pattern;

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

  static void run(Bench bench, Path debugFile) throws Exception {
    var symbols = new SymbolsBench(bench);
    bench.peerTable("Symbols");
    symbols.compare(bench.sample(Sample.MINIDUMP).get(1), "86 KB PDB", 50, true);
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
