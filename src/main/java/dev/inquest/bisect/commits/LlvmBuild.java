package dev.inquest.bisect.commits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.command.Family;
import dev.inquest.model.Failure;
import dev.inquest.model.Tool;
import dev.inquest.model.commits.Range;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Builds one tool of llvm-project, with only the projects and targets that the case needs. */
final class LlvmBuild {
  static final String SYMBOLIZER = "LLVM_SYMBOLIZER_PATH";

  private static final int NEWEST_SYMBOLIZER = 30;
  private static final int OLDEST_SYMBOLIZER = 10;
  private static final int INPUT_READ = 1 << 16;
  private static final String LINKERS = "ld(64)?\\.lld|lld-link|wasm-ld";

  /** By the first match of a program's name. Any other is LLVM's own. */
  private static final List<Map.Entry<String, List<String>>> PROJECTS =
      List.of(
          Map.entry(
              "clangd.*|clang-(tidy|query|doc|move|apply-replacements|change-namespace"
                  + "|include-.*|reorder-fields)|modularize|pp-trace",
              List.of("clang", "clang-tools-extra")),
          Map.entry("clang.*|c-index-test|diagtool", List.of("clang")),
          Map.entry("flang.*|bbc|tco|fir-opt", List.of("clang", "mlir", "flang")),
          Map.entry("mlir-.*", List.of("mlir")),
          Map.entry("lldb.*", List.of("clang", "lldb")),
          Map.entry("lld", List.of("lld")),
          Map.entry("llvm-bolt.*|perf2bolt", List.of("bolt")));

  /** Each LLVM target, and a regex for its architectures. */
  private static final Map<String, String> TARGETS =
      Map.ofEntries(
          Map.entry("X86", "x86.*|i[3-6]86|amd64"),
          Map.entry("AArch64", "aarch64.*|arm64.*"),
          Map.entry("ARM", "arm(?!64).*|thumb.*"),
          Map.entry("AMDGPU", "amdgcn|r600"),
          Map.entry("NVPTX", "nvptx.*"),
          Map.entry("RISCV", "riscv.*"),
          Map.entry("PowerPC", "powerpc.*|ppc.*"),
          Map.entry("WebAssembly", "wasm.*"),
          Map.entry("SystemZ", "s390x|systemz"),
          Map.entry("LoongArch", "loongarch.*"),
          Map.entry("Mips", "mips.*"),
          Map.entry("Sparc", "sparc.*"),
          Map.entry("Hexagon", "hexagon"),
          Map.entry("BPF", "bpf.*"),
          Map.entry("AVR", "avr"),
          Map.entry("MSP430", "msp430"),
          Map.entry("Lanai", "lanai"),
          Map.entry("XCore", "xcore"),
          Map.entry("VE", "ve"),
          Map.entry("SPIRV", "spirv.*"),
          Map.entry("DirectX", "dxil.*"),
          Map.entry("M68k", "m68k"),
          Map.entry("Xtensa", "xtensa"),
          Map.entry("CSKY", "csky"),
          Map.entry("ARC", "arc"));

  private static final Pattern ARCHITECTURE =
      Pattern.compile("(?:(?<!\\S)--?(?:m?triple|target|arch)[= ]|target triple = \")(\\w+)");

  /** To llc this names a target, and to clang only a processor. */
  private static final Pattern MARCH = Pattern.compile("(?<!\\S)--?march[= ](\\w+)");

  private LlvmBuild() {}

  /** Without a symbolizer a stack has no names, and an installed one saves building it. */
  static Optional<String> symbolizer() {
    Stream<String> versions =
        IntStream.iterate(NEWEST_SYMBOLIZER, v -> v >= OLDEST_SYMBOLIZER, v -> v - 1)
            .mapToObj(version -> "-" + version);
    return Optional.ofNullable(System.getenv(SYMBOLIZER))
        .or(
            () ->
                Stream.concat(versions, Stream.of(""))
                    .flatMap(suffix -> Processes.find("llvm-symbolizer" + suffix).stream())
                    .map(Path::toString)
                    .findFirst());
  }

  static Presets.Usual of(Presets.Facts facts, Host host, boolean hasSymbolizer) {
    String program = program(facts, host);
    String tool = program.matches(LINKERS) ? "lld" : program;
    tool = Family.toolName(tool).equals("clang") ? "clang" : tool;
    List<String> projects = projects(tool, facts);
    var line = new StringBuilder("cmake -S llvm -B build -G Ninja -DCMAKE_BUILD_TYPE=Release");
    line.append(" -DLLVM_ENABLE_ASSERTIONS=").append(hadAssertions(facts.failure()) ? "ON" : "OFF");
    if (!projects.isEmpty()) {
      line.append(" -DLLVM_ENABLE_PROJECTS=\"").append(String.join(";", projects)).append('"');
    }
    // Every target may be named as an experimental one, whether or not it still is.
    Set<String> targets = targets(tool, facts);
    line.append(" -DLLVM_TARGETS_TO_BUILD=").append(targets.remove("host") ? "host" : "");
    if (!targets.isEmpty()) {
      line.append(" -DLLVM_EXPERIMENTAL_TARGETS_TO_BUILD=\"" + String.join(";", targets) + '"');
    }
    // With the revision in its version, every tool would be linked again at every commit.
    line.append(" -DLLVM_APPEND_VC_REV=OFF -DLLVM_INCLUDE_TESTS=OFF -DLLVM_INCLUDE_BENCHMARKS=OFF");
    line.append(" && ninja -C build ").append(tool);
    line.append(tool.equals("clangd") ? " clang-resource-headers" : "");
    line.append(hasSymbolizer ? "" : " llvm-symbolizer");
    return new Presets.Usual(line.toString(), "build/bin/" + program, Range.Steps.ALL_COMMITS);
  }

  /** As the build names it: without a distribution's version, and lld by its flavour. */
  private static String program(Presets.Facts facts, Host host) {
    String name = facts.program("").replaceFirst("-\\d+(\\.\\d+)*$", "");
    if (name.isEmpty() || !(isOwn(name) || facts.test().getFirst().contains("build/bin/"))) {
      // A script says nothing of what it runs, but the report may.
      Tool failed = facts.failure() == null ? null : facts.failure().tool();
      name = failed != null && isOwn(failed.name()) ? failed.name() : "clang";
    }
    if (name.startsWith("flang")) {
      boolean old =
          facts.read("flang/tools/flang-driver/CMakeLists.txt").contains("tool(flang-new");
      return old ? "flang-new" : "flang";
    } else if (name.equals("lld") && !facts.test().contains("-flavor")) {
      return host == Host.WINDOWS ? "lld-link" : host == Host.MAC ? "ld64.lld" : "ld.lld";
    }
    return name;
  }

  private static boolean isOwn(String name) {
    return name.matches("[\\w.+-]+")
        && (name.matches("opt|llc|lli|llvm-.*|FileCheck|" + LINKERS)
            || PROJECTS.stream().anyMatch(project -> name.matches(project.getKey())));
  }

  private static List<String> projects(String tool, Presets.Facts facts) {
    var projects = new ArrayList<String>();
    PROJECTS.stream()
        .filter(project -> tool.matches(project.getKey()))
        .limit(1)
        .forEach(project -> projects.addAll(project.getValue()));
    if (facts.test().stream().anyMatch(word -> word.matches("-.*\\bpolly\\b.*"))) {
      projects.add("polly");
    }
    return projects;
  }

  private static Set<String> targets(String tool, Presets.Facts facts) {
    var targets = new TreeSet<String>();
    if (tool.matches(".*-tblgen|FileCheck|clang-format|llvm-(as|dis|cxxfilt|undname)")) {
      return targets;
    }
    String command = String.join(" ", facts.test());
    var texts = new ArrayList<>(List.of(command));
    facts.test().stream().filter(w -> w.endsWith(".ll")).map(LlvmBuild::start).forEach(texts::add);
    texts.forEach(
        text -> ARCHITECTURE.matcher(text).results().forEach(m -> add(m.group(1), targets)));
    if (!tool.startsWith("clang")) {
      MARCH.matcher(command).results().forEach(match -> add(match.group(1), targets));
    }
    if (targets.isEmpty()) {
      targets.add("host");
      Optional.ofNullable(facts.failure())
          .map(Failure::tool)
          .map(Tool::target)
          .ifPresent(triple -> add(StringUtils.substringBefore(triple, '-'), targets));
    }
    if (command.matches(".*(arch=sm_|-x ?cuda|\\.cu\\b).*")) {
      add("nvptx", targets);
    } else if (command.matches(".*(arch=gfx|-x ?hip|\\.hip\\b).*")) {
      add("amdgcn", targets);
    }
    return targets;
  }

  private static void add(String architecture, Set<String> targets) {
    TARGETS.forEach(
        (target, served) -> {
          if (architecture.matches(served)) {
            targets.add(target);
          }
        });
  }

  private static String start(String file) {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      return new String(in.readNBytes(INPUT_READ), UTF_8);
    } catch (IOException | InvalidPathException _) {
      // It is a file of the checkout, or the user has yet to name the real one.
      return "";
    }
  }

  /** The projects and targets that a line for CMake does not build. A script may build any. */
  static Predicate<String> leftOutBy(String build) {
    if (!build.matches("(?s).*\\bcmake\\b.*\\bllvm\\b.*")
        || build.matches("(?s).*\\s(-C ?\\S+\\.cmake|--preset).*")) {
      return _ -> false;
    }
    Set<String> projects = setting(build, "ENABLE_(?:PROJECTS|RUNTIMES)");
    projects.addAll(List.of("llvm", "cmake", "third-party", "runtimes"));
    if (projects.contains("flang")) {
      projects.add("mlir");
    }
    Set<String> targets = setting(build, "(?:EXPERIMENTAL_)?TARGETS_TO_BUILD");
    if (targets.contains("host") || targets.contains("Native")) {
      add(Host.processor(), targets);
    }
    boolean everyTarget = targets.contains("all") || !build.contains("LLVM_TARGETS_TO_BUILD");
    return path -> {
      String[] parts = path.split("/", 5);
      String target = path.startsWith("llvm/lib/Target/") ? parts[3] : "";
      return !(projects.contains("all") || projects.contains(parts[0]))
          || (!everyTarget && TARGETS.containsKey(target) && !targets.contains(target));
    };
  }

  private static Set<String> setting(String build, String name) {
    return Pattern.compile("LLVM_" + name + "(?::STRING)?=[\"']?([\\w;\\\\-]*)")
        .matcher(build)
        .results()
        .flatMap(match -> Stream.of(match.group(1).split("\\\\?;")))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * Whether the reporter's build seems to have had assertions. If not, ours must not either: one
   * could fire first and hide the crash.
   */
  static boolean hadAssertions(@Nullable Failure failure) {
    return failure == null
        || (failure.message() != null && failure.location() != null)
        || failure.frames().stream()
            .map(frame -> String.valueOf(frame.function()))
            .anyMatch(
                name -> name.matches(".*(assert_fail|assert_rtn|llvm_unreachable_internal).*"));
  }
}
