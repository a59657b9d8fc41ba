package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Invocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command that is safe to run in an empty folder, once its inputs have been copied there.
 *
 * @param flags every argument but the inputs
 * @param standIns the options among them that Inquest added to keep the command's meaning, as text
 */
public record Compilation(
    Toolchain toolchain,
    List<String> flags,
    List<String> standIns,
    List<Source> inputs,
    Map<String, String> environment,
    Staging staging) {
  /** This flag selects the C++ driver. For gcc it is removed, and g++ is run. */
  public static final String AS_CXX = "--driver-mode=g++";

  private static final Pattern OUTPUT =
      Pattern.compile(
          "-[cSo]|-Fo|-fsyntax-only|(?:-Xclang"
              + " )?--?emit.*|--out-dir|-disable-output|-save-temps.*");

  public Compilation {
    // The runs of release 0.1.0 have none.
    staging = Objects.requireNonNullElse(staging, Staging.NONE);
  }

  /**
   * An input.
   *
   * @param word how the command names it: its copy's name, or its path if it is read where it lies
   */
  public record Source(String word, String path) {
    public static Source of(Path file) {
      return new Source(String.valueOf(file.getFileName()), file.toString());
    }

    /** An input that a setup command writes. */
    static Source made(String name) {
      return new Source(name, name);
    }

    public boolean copied() {
      return !word.equals(path);
    }

    boolean isIr() {
      return word.endsWith(".ll") || word.endsWith(".bc");
    }
  }

  /** {@code opt} or {@code llc} on one file. */
  public static Compilation of(Toolchain toolchain, List<String> flags, Path input) {
    return new Compilation(
        toolchain, flags, List.of(), List.of(Source.of(input)), Map.of(), Staging.NONE);
  }

  /** A tool's command on IR from this compilation. It is sandboxed if this one is. */
  public Compilation byTool(Toolchain tool, List<String> toolFlags, Path ir) {
    return of(tool, toolFlags, ir).with(staging.onlySandbox());
  }

  public Compilation with(Staging other) {
    return new Compilation(toolchain, flags, standIns, inputs, environment, other);
  }

  /** The files that a probe's folder starts with. */
  public List<Source> copied() {
    return Stream.concat(inputs.stream(), staging.files().stream())
        .filter(Source::copied)
        .distinct()
        .toList();
  }

  public Compiler compiler() {
    return toolchain.compiler();
  }

  public Source input() {
    return inputs.getFirst();
  }

  /** Whether its input is IR, whichever compiler takes it. */
  public boolean compilesIr() {
    return compiler().readsIr() || input().isIr();
  }

  public Invocation invocation() {
    if (compiler() == Compiler.CARGO) {
      return new Invocation(
          toolchain.program(), Cargo.arguments(flags, input().word()), environment, null);
    }
    // A linker takes from a library only what the files before it need.
    Predicate<String> library = flag -> linksC() && flag.matches("-l.+");
    var arguments = new ArrayList<>(flags.stream().filter(library.negate()).toList());
    inputs.forEach(input -> arguments.add(input.word()));
    flags.stream().filter(library).forEach(arguments::add);
    boolean gxx = compiler() == Compiler.GCC && arguments.remove(AS_CXX);
    String program =
        gxx ? toolchain.gxx().map(Path::toString).orElse(toolchain.program()) : toolchain.program();
    return new Invocation(program, arguments, environment, null);
  }

  /** The commands of its setup, each on the program of this installation. */
  public List<Compilation> setup() {
    return staging.setup().stream()
        .map(
            step -> {
              var words =
                  Stream.concat(
                      RecipeCompilation.mode(step.program()).stream(), step.arguments().stream());
              Toolchain tool = toolchain.as(Compiler.named(step.program()).orElseThrow());
              return on(tool).withFlags(words.toList()).withInputs(List.of());
            })
        .toList();
  }

  public List<Option> options() {
    return Options.parse(Invocation.of(compiler().program(), flags));
  }

  /** Null when only the input can say, as IR does. */
  public @Nullable String target() {
    return options().reversed().stream()
        .filter(option -> option.name().matches("--target|-m?triple") && option.value() != null)
        .findFirst()
        .map(Option::value)
        .orElse(compiler().readsIr() ? null : toolchain.target());
  }

  /** Whether this is a line of clang's compiler proper, not of its driver. */
  public boolean isCc1() {
    return !flags.isEmpty() && flags.getFirst().equals("-cc1");
  }

  public boolean isClangDriver() {
    return compiler() == Compiler.CLANG && !isCc1();
  }

  /** Whether it is a linker's line, or a C compiler's that goes on to link. */
  public boolean linksC() {
    return compiler() == Compiler.LLD || (compiler().compilesC() && staging.links());
  }

  public boolean usesLto() {
    return flags.stream().anyMatch(flag -> flag.startsWith("-flto"));
  }

  public boolean wouldRunRustsLinker() {
    if (compiler() != Compiler.RUSTC && compiler() != Compiler.CLIPPY) {
      return false;
    }
    List<String> emits =
        options().stream().map(Option::name).filter(name -> name.startsWith("--emit")).toList();
    return emits.isEmpty() || emits.contains("--emit link");
  }

  public boolean isClangCl() {
    return flags.indexOf("--driver-mode=cl") == 0;
  }

  public Compilation on(Toolchain other) {
    return new Compilation(other, flags, standIns, inputs, environment, staging);
  }

  public Compilation withInput(Source source) {
    return withInputs(List.of(source));
  }

  public Compilation withInputs(List<Source> sources) {
    return new Compilation(toolchain, flags, standIns, List.copyOf(sources), environment, staging);
  }

  /** The same command on IR made from its source, without the options that name a language. */
  public Compilation onIr(Path ir) {
    return without(option -> option.name().matches("-x|-std|-T[CP]")).withInput(Source.of(ir));
  }

  public Compilation withFlags(List<String> replacement) {
    return new Compilation(
        toolchain, List.copyOf(replacement), standIns, inputs, environment, staging);
  }

  public Compilation withOptions(List<Option> options) {
    return withFlags(options.stream().flatMap(option -> option.words().stream()).toList());
  }

  public Compilation without(Predicate<Option> unwanted) {
    return withOptions(options().stream().filter(unwanted.negate()).toList());
  }

  /** Without the options that say what to write and where, for the caller to add its own. */
  public Compilation withoutOutput() {
    return without(option -> OUTPUT.matcher(option.name()).matches());
  }

  public Compilation withVariable(String name, String value) {
    var variables = new TreeMap<>(environment);
    variables.put(name, value);
    return new Compilation(toolchain, flags, standIns, inputs, variables, staging);
  }

  public Compilation plus(String... more) {
    var all = new ArrayList<>(flags);
    all.addAll(List.of(more));
    return withFlags(all);
  }

  /** With one of LLVM's own options, passed on in this compiler's way. */
  public Compilation plusLlvm(String option) {
    return switch (compiler()) {
      case CLANG -> plus("-mllvm", option);
      case RUSTC -> plus("-Cllvm-args=" + option);
      case OPT, LLC -> plus(option);
      case LLD -> plus("-mllvm", option);
      case GCC, RUSTDOC, CLIPPY, CARGO ->
          throw new IllegalStateException(compiler() + " runs no LLVM passes");
    };
  }

  /** So that a stable rustc takes unstable options. */
  public Compilation unstable() {
    return withVariable("RUSTC_BOOTSTRAP", "1");
  }

  /** With an option of clang's compiler proper. */
  public Compilation plusCc1(String option) {
    return isCc1() ? plus(option) : plus("-Xclang", option);
  }
}
