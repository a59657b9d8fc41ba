package dev.inquest.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.opentest4j.TestAbortedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times each feature beside its peer, and prints the tables of docs/performance.md. */
@Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
  interface Part {
    void run(Bench bench) throws Exception;
  }

  @Option(names = "--launcher", description = "The inquest to time.")
  Path launcher = Path.of("target/inquest/bin/inquest");

  @Option(names = "--scratch", description = "Where inputs are made and kept; needs 7 GB.")
  Path scratch = Path.of("target/benchmark");

  @Option(names = "--debug-file", description = "A large ELF file with DWARF, to symbolize.")
  Path debugFile;

  @Option(
      names = "--dll",
      description = "A large DLL with its PDB beside it, for MSVC's names and to symbolize.")
  Path dll;

  @Option(
      names = "--history",
      description = "A repository whose fixes paste a crash and have a Fixes: line.")
  List<Path> histories = List.of();

  @Option(names = "--runs", description = "Runs of each command; the median counts.")
  int runs = 3;

  @Option(names = "--source", description = "A file for the source part to reduce; all by default.")
  List<String> sources = List.of();

  @Option(
      names = "--cvise-limit",
      paramLabel = "SECONDS",
      description = "Leave cvise out for a file on which it would get longer than this.")
  int cviseLimit = Integer.MAX_VALUE;

  @Parameters(description = "The parts to run; all by default.")
  List<String> names = List.of();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Map<String, Part> parts = new LinkedHashMap<>();
    parts.put("text", TextBench::run);
    parts.put("names", bench -> NamesBench.run(bench, dll));
    parts.put("symbols", bench -> SymbolsBench.run(bench, debugFile, dll));
    parts.put("dumps", DumpsBench::run);
    parts.put("history", bench -> BisectBench.run(bench, histories));
    parts.put("programs", ProgramBench::run);
    parts.put("commits", CommitBench::run);
    parts.put("issues", IssueBench::run);
    parts.put("wrong-code", WrongCodeBench::run);
    parts.put("ir", ReduceBench::run);
    parts.put("source", bench -> SourceBench.run(bench, sources, cviseLimit));
    parts.put("start", StartBench::run);
    parts.put("window", WindowBench::small);
    parts.put("window-large", WindowBench::large);
    parts.put("window-heap", WindowBench::heap);
    if (!parts.keySet().containsAll(names)) {
      System.err.println("The parts are " + String.join(", ", parts.keySet()));
      return 2;
    }
    var bench = new Bench(launcher.toAbsolutePath(), scratch.toAbsolutePath(), runs);
    int status = 0;
    for (String name : names.isEmpty() ? parts.keySet() : names) {
      long start = System.nanoTime();
      try {
        parts.get(name).run(bench);
      } catch (TestAbortedException missing) {
        System.out.println("Not run: " + name + " " + missing.getMessage());
      } catch (Exception e) {
        // The other parts' figures are still wanted.
        System.err.println("Failed: " + name + "\n" + ExceptionUtils.getStackTrace(e));
        status = 1;
      }
      System.err.printf("  %s took %.0f s%n", name, (System.nanoTime() - start) / 1e9);
    }
    return status;
  }
}
