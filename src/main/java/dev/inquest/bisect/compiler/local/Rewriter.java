package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Option.Role;
import dev.inquest.command.Options;
import dev.inquest.command.Purpose;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Change;
import dev.inquest.platform.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Makes one {@link LocalizedCommand}. */
final class Rewriter {
  private static final Pattern PLAIN_VARIABLE =
      Pattern.compile(
          "RUSTC_BOOTSTRAP|RUST_BACKTRACE|RUST_MIN_STACK|CARGO_(?:PKG_\\w+|CRATE_NAME|BIN_NAME|PRIMARY_PACKAGE)"
              + "|SOURCE_DATE_EPOCH|\\w+_DEPLOYMENT_TARGET");
  private static final Set<String> STOPS_EARLY =
      Set.of("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile", "--analyze");
  private static final Set<String> STOPS_CL_EARLY = Set.of("-c", "-E", "-EP", "-P", "-Zs");
  private static final Pattern LOCAL_INCLUDE =
      Pattern.compile("#\\s*+(?:include|import|embed)\\s*+\"");
  private static final Pattern UNSTABLE_RUST = Pattern.compile("#!\\[feature\\b");
  private static final String WHY_NO_LINK = "a linker can be made to run code";

  private final Request request;
  private final Compiler compiler;
  private final Host host;
  private final LocalPaths paths;
  private final List<Change> changes = new ArrayList<>();
  private final Inputs inputs;
  private final List<String> flags = new ArrayList<>();
  private final List<String> standIns = new ArrayList<>();
  private final List<String> readable = new ArrayList<>();
  private final boolean hasSandbox;
  private boolean sandboxed;
  private boolean links;
  private boolean namesIr;

  Rewriter(Request request, Host host, boolean hasSandbox) {
    this.hasSandbox = hasSandbox;
    this.request = request;
    this.host = host;
    compiler = request.toolchain().compiler();
    paths = new LocalPaths(host, request.folder(), request.kind() == Request.Kind.TYPED);
    inputs = new Inputs(request, paths, changes);
  }

  LocalizedCommand rewrite() {
    Invocation command = request.command();
    if (!request.toolchain().program().endsWith(command.program())) {
      changes.add(
          Change.edit(
              command.program(),
              request.toolchain().program(),
              request.toolchain().name() + " on this machine"));
    }
    boolean foreign = hasSandbox && request.kind() != Request.Kind.TYPED;
    sandboxed = foreign && !request.allowed().test(Change.UNSANDBOXED);
    List<Option> options = parse(command);
    namesIr =
        options.stream()
            .anyMatch(option -> option.name().endsWith("-x") && "ir".equals(option.value()));
    // With link-time optimisation the compiler's work is done in the linker.
    boolean needsLinker =
        sandboxed && options.stream().anyMatch(option -> option.name().startsWith("-flto"));
    links =
        compiler == Compiler.LLD
            || (wouldLink(options) && (needsLinker || allows(Change.LINKING, WHY_NO_LINK)));
    inputs.find(
        options.stream()
            .filter(option -> option.role() == Role.INPUT)
            .map(option -> Objects.requireNonNullElse(option.value(), "-"))
            .filter(word -> !staysInPlace(word))
            .toList());
    keepTarget(options);
    if (wouldLink(options) && !links && compiler.compilesC()) {
      add("the compiler stops before linking", "-c");
    }
    options.forEach(this::rewrite);

    if (compiler.compilesC() && !request.preprocessed() && inputs.mention(LOCAL_INCLUDE)) {
      inputs.folder().ifPresent(this::findHeadersIn);
    }
    var compilation =
        new Compilation(
            request.toolchain(),
            List.copyOf(flags),
            List.copyOf(standIns),
            List.copyOf(inputs.sources),
            environment(options),
            new Staging(
                List.of(), List.of(), sandboxed ? readable() : List.of(), sandboxed, links));
    if (foreign) {
      allows(Change.UNSANDBOXED, "the source can include any of your files");
    }
    return new LocalizedCommand(compilation, List.copyOf(changes), inputs.problem);
  }

  /** What the command names, and the folder that the user chose. A reproducer needs neither. */
  private List<String> readable() {
    inputs.sources.stream()
        .filter(source -> !source.copied())
        .forEach(
            source ->
                readable.add(Path.of(source.path()).resolveSibling(".").normalize().toString()));
    if (request.folder() != null && !request.preprocessed()) {
      readable.add(request.folder().toString());
    }
    return readable.stream().distinct().toList();
  }

  /**
   * True for libraries and start-up objects, which are not copied and keep their place in the
   * command.
   */
  private boolean staysInPlace(String word) {
    return compiler == Compiler.LLD
        ? !word.matches(".*\\.(?:o|obj|bc)") || word.matches(".*/\\w*crt\\w*\\.o")
        : compiler.compilesC() && Inputs.isForTheLinker(word);
  }

  private void findHeadersIn(Path folder) {
    readable.add(folder.toString());
    String option = isCl() ? "-I" : "-iquote";
    add("the copy still finds the headers beside the input", option, folder.toString());
    standIns.add(option + " " + folder);
  }

  /** Reads the arguments as the local compiler will, whatever the report's was called. */
  private List<Option> parse(Invocation command) {
    var words =
        new ArrayList<>(
            new ResponseFiles(paths, ResponseFiles.syntaxOf(command, compiler, host), changes)
                .expand(command.arguments()));
    if (compiler == Compiler.CLANG && !words.isEmpty() && words.getFirst().equals("-cc1")) {
      flags.add(words.removeFirst());
    } else if (compiler.compilesC()) {
      String mode = driverMode(Invocation.of(command.program(), words));
      words.removeIf(word -> word.startsWith("--driver-mode="));
      // Only C sources and linking show a difference between gcc and g++.
      boolean asCxx =
          mode.equals("g++") && words.stream().anyMatch(word -> word.matches("[^-].*\\.[chi]"));
      boolean mayLink =
          !mode.isEmpty()
              && (request.allowed().test(Change.LINKING)
                  || (sandboxed && words.stream().anyMatch(word -> word.startsWith("-flto"))));
      if (compiler == Compiler.CLANG && (mode.equals("cl") || asCxx || mayLink)) {
        flags.add("--driver-mode=" + mode);
      } else if (asCxx) {
        flags.addAll(List.of("-x", "c++"));
        standIns.add("-x c++");
      }
    }
    if (isCl() && words.stream().anyMatch(word -> word.matches("[/-]link"))) {
      List<String> rest =
          words.subList(Math.max(words.indexOf("/link"), words.indexOf("-link")), words.size());
      changes.add(Change.edit(String.join(" ", rest), "", "it is for the linker"));
      rest.clear();
    }
    // Cargo's line for clippy names rustc first.
    words.removeIf(
        word ->
            word.equals("--")
                || word.isEmpty()
                || (compiler == Compiler.CLIPPY && Family.toolName(word).equals("rustc")));
    return Options.parse(Invocation.of(isCl() ? "clang-cl" : compiler.program(), words));
  }

  private static String driverMode(Invocation command) {
    if (Family.of(command) == Family.CL) {
      return "cl";
    }
    boolean cxx =
        ForeignPaths.fileName(command.program()).contains("++")
            || command.arguments().contains("--driver-mode=g++");
    return cxx ? "g++" : "";
  }

  private boolean isCl() {
    return flags.indexOf("--driver-mode=cl") == 0;
  }

  private boolean wouldLink(List<Option> options) {
    if (compiler.isRust()) {
      return options.stream().noneMatch(Rewriter::isEmit)
          || options.stream().anyMatch(option -> option.name().equals("--emit link"));
    }
    return compiler.compilesC() && !isCc1() && options.stream().noneMatch(this::stopsEarly);
  }

  private boolean stopsEarly(Option option) {
    return option.value() == null
        && (isCl() ? STOPS_CL_EARLY : STOPS_EARLY).contains(option.name());
  }

  private static boolean isEmit(Option option) {
    return option.name().startsWith("--emit");
  }

  private void rewrite(Option option) {
    String name = option.name();
    String value = option.value();
    if (option.role() == Role.INPUT) {
      if (value != null && staysInPlace(value)) {
        keepIf(links ? paths.findFile(value) : Optional.empty(), option);
      }
    } else if (compiler.compilesC() && stopsEarly(option)) {
      first(option.words());
    } else if (option.role() == Role.RESPONSE_FILE) {
      leaveOut(option, "the file is not on this machine");
    } else if (name.equals("+")) {
      // rustup's +channel has already chosen the toolchain.
    } else if (name.endsWith("-working-directory")) {
      leaveOut(option, "each probe runs in a scratch folder");
    } else if (option.purpose() == Purpose.LINKING
        && !links
        && !isCc1()
        && !name.matches("-C .*|-Xclang .*|-static.*|-shared.*")) {
      leaveOut(option, "nothing is linked");
    } else if (request.preprocessed()
        && name.matches(
            "(?:-Xclang )?(?:-I|-FI|-include(?:-pch)?|-imacros|-iquote|-isystem|-internal-.*)")) {
      leaveOut(option, "the reproducer holds its headers");
    } else if (name.matches(".*-(?:ftest-)?coverage") && compilesIr()) {
      hold(option, "the IR can name any file for the coverage notes to be written to");
    } else {
      Hazards.of(option, compiler)
          .ifPresentOrElse(why -> hold(option, why), () -> relocate(option));
    }
  }

  private boolean compilesIr() {
    return inputs.sources.stream().anyMatch(Compilation.Source::isIr) || namesIr;
  }

  private void hold(Option option, String why) {
    if (allows(option.text(), why)) {
      flags.addAll(located(option).orElse(option).words());
    }
  }

  private boolean allows(String what, String why) {
    boolean allowed = request.allowed().test(what);
    changes.add(
        new Change(
            allowed ? Change.Kind.ALLOWED : Change.Kind.HELD, what, allowed ? what : "", why));
    return allowed;
  }

  private void relocate(Option option) {
    String value = option.value();
    if (value == null || Hazards.isStrayWord(option)) {
      flags.addAll(option.words());
    } else if (option.role() == Role.OUTPUT) {
      replace(
          option, option.withValue(scratchName(option, value)), "output goes to a scratch folder");
    } else if (option.role() == Role.READS_PATH) {
      located(option)
          .ifPresentOrElse(
              local -> replace(option, local, "each probe runs in a scratch folder"),
              () -> leaveOut(option, "it is not on this machine"));
    } else {
      flags.addAll(option.words());
    }
  }

  private String scratchName(Option option, String value) {
    if (option.name().matches("-C extra.filename")) {
      return value.replaceAll("[^\\w-]", "_");
    }
    if (option.name().matches(".*dir(?:ectory)?")) {
      // Not every compiler makes the folder.
      return ".";
    }
    String name = value.equals("-") ? "out" : LocalPaths.plainName(value);
    name = inputs.hasName(name) ? "out-" + name : name;
    // Were the option to take a program after all, a bare name would be looked for on the PATH.
    return option.name().equals("-o") ? name : "./" + name;
  }

  /** The option with its path made absolute. The path may follow a key, as in {@code a=a.pcm}. */
  private Optional<Option> located(Option option) {
    String value = option.value();
    if (value == null) {
      return Optional.empty();
    }
    String key = value.substring(0, value.indexOf('=') + 1);
    Optional<String> found =
        paths
            .find(value)
            .map(Path::toString)
            .or(
                () ->
                    paths
                        .find(value.substring(key.length()))
                        .filter(_ -> key.matches("[\\w.:,][\\w.:,-]*="))
                        .map(path -> key + path));
    found
        .map(path -> path.startsWith(key) ? path.substring(key.length()) : path)
        .ifPresent(readable::add);
    // A header may lie anywhere on the search path.
    if (found.isEmpty()
        && option.purpose() == Purpose.INPUTS
        && option.name().matches(".*-(?:include|imacros|FI)")
        && value.matches("\\w[\\w./-]*")) {
      found = Optional.of(value);
    }
    return found
        .filter(path -> !option.name().startsWith("-W") || !path.contains(","))
        .map(option::withValue);
  }

  private void keepIf(Optional<Path> file, Option operand) {
    file.map(Path::toString).ifPresent(readable::add);
    file.ifPresentOrElse(
        path ->
            replace(
                operand, operand.withValue(path.toString()), "each probe runs in a scratch folder"),
        () -> leaveOut(operand, links ? "it is not on this machine" : "nothing is linked"));
  }

  private void replace(Option option, Option local, String why) {
    flags.addAll(local.words());
    if (!local.equals(option)) {
      changes.add(Change.edit(option.text(), local.text(), why));
    }
  }

  private void leaveOut(Option option, String why) {
    changes.add(Change.edit(option.text(), "", why));
  }

  private void add(String why, String... words) {
    first(List.of(words));
    changes.add(Change.edit("", String.join(" ", words), why));
  }

  /** Puts words first, where no reported option can take them as its value. */
  private void first(List<String> words) {
    flags.addAll(isCc1() || isCl() ? 1 : 0, words);
  }

  private boolean isCc1() {
    return flags.indexOf("-cc1") == 0;
  }

  /** A command that names no target compiled for the reporter's machine. */
  private void keepTarget(List<Option> options) {
    String target = request.target();
    if (target != null
        && (compiler == Compiler.CLANG || compiler.isRust())
        && target.matches("\\w++(?:-\\w[\\w.]*+){1,4}")
        && !platform(target).equals(platform(String.valueOf(request.toolchain().target())))
        && !isCc1()
        && options.stream().noneMatch(option -> option.name().equals("--target"))) {
      add("the report's compiler had this target", "--target=" + target);
    }
  }

  private static String platform(String target) {
    return target.replaceFirst("-(?:pc|unknown|conda|redhat|suse)-", "-");
  }

  private Map<String, String> environment(List<Option> options) {
    var kept = new TreeMap<String, String>();
    request
        .command()
        .environment()
        .forEach(
            (name, value) -> {
              if (PLAIN_VARIABLE.matcher(name).matches()
                  || allows(
                      name + "=" + value, "a variable can make the compiler load or run code")) {
                kept.put(name, value);
              }
            });
    boolean unstable =
        compiler.isRust()
            && (options.stream().anyMatch(option -> option.words().getFirst().startsWith("-Z"))
                || inputs.mention(UNSTABLE_RUST));
    if (unstable && kept.putIfAbsent("RUSTC_BOOTSTRAP", "1") == null) {
      changes.add(
          Change.edit(
              "", "RUSTC_BOOTSTRAP=1", "stable versions then take unstable options and features"));
    }
    return kept;
  }
}
