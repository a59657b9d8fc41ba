package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.triage.Triage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks whether the program itself is at fault, by running it under sanitizers. */
public record SanitizerCheck(ProgramRunner runner, Compilation line, Behaviour expected) {
  private static final int MOST_COMPILERS = 4;

  enum Kind {
    /** UBSan and ASan, in one build. */
    ADDRESS_AND_UNDEFINED("-fsanitize=address,undefined,float-cast-overflow"),
    UNDEFINED("-fsanitize=undefined,float-cast-overflow"),
    /** It needs no runtime, which a cross compiler seldom has, but it cannot say what it found. */
    TRAPPING("-fsanitize=undefined"),
    MEMORY("-fsanitize=memory"),
    /** It has false alarms, so it is asked only when -fno-strict-aliasing cures the program. */
    TYPE("-fsanitize=type"),
    RUST_ADDRESS("-Zsanitizer=address"),
    /** The standard library's checks of what unsafe code promises. */
    RUST_PRECONDITIONS("-Cdebug-assertions=on");

    private final String flag;

    Kind(String flag) {
      this.flag = flag;
    }
  }

  /** A sanitizer, and a compiler that has it. */
  public record Check(Kind kind, Toolchain toolchain) {
    Compilation of(Compilation given) {
      Compilation plain = BuildCommands.unoptimised(given).on(toolchain).plus("-g", kind.flag);
      return toolchain.compiler() == Compiler.RUSTC
          ? plain.plus("-Coverflow-checks=off").unstable()
          : plain.plus(
              "-w",
              kind == Kind.TRAPPING
                  ? "-fsanitize-undefined-trap-on-error"
                  : "-fno-sanitize-recover=all");
    }

    String name() {
      return kind.flag;
    }
  }

  /** {@code probe} is bad if it found something, and good if the program ran as it should. */
  record Finding(Check check, ProbeResult probe) {}

  /** From the first compiler that can run this sanitizer: the user's own, or else the newest. */
  Optional<Finding> run(Kind kind) {
    for (Toolchain toolchain : compilers(kind)) {
      var check = new Check(kind, toolchain);
      ProbeResult probe =
          runner
              .prober()
              .run()
              .probe(
                  Space.TOOLCHAINS,
                  toolchain.name() + " " + kind.flag,
                  running -> judge(kind, runner.observe(check.of(line), 1, running)));
      if (probe.verdict() != Verdict.SKIP) {
        return Optional.of(new Finding(check, probe));
      }
    }
    return Optional.empty();
  }

  private List<Toolchain> compilers(Kind kind) {
    boolean onlyClang = kind == Kind.MEMORY || kind == Kind.TYPE;
    Toolchain own = line.toolchain();
    List<Toolchain> all =
        onlyClang ? runner.toolchains().of(Compiler.CLANG) : runner.toolchains().versionsOf(own);
    return Stream.concat(
            Stream.of(own).filter(_ -> !onlyClang || own.compiler() == Compiler.CLANG),
            all.reversed().stream())
        .filter(toolchain -> kind != Kind.TYPE || toolchain.llvm() >= 20)
        .distinct()
        .limit(
            line.flags().stream().anyMatch(flag -> flag.matches("--?target.*"))
                ? 1
                : MOST_COMPILERS)
        .toList();
  }

  private Judgement judge(Kind kind, ProgramRunner.Observed observed) {
    return (kind == Kind.TRAPPING ? trap(observed) : report(observed))
        .map(failure -> Oracle.found(Outcome.FAILED, failure))
        .orElse(
            observed.isLike(expected)
                ? Judgement.of(Outcome.PASSED)
                : Judgement.of(
                    Outcome.UNTESTABLE,
                    observed.runs().isEmpty()
                        ? observed.built().judgement().detail()
                        : "the program " + observed.behaviour().against(expected)));
  }

  private Optional<Failure> trap(ProgramRunner.Observed observed) {
    boolean trapped =
        !observed.runs().isEmpty()
            && !observed.isLike(expected)
            && String.valueOf(observed.behaviour().signal()).matches("SIGILL|SIGTRAP");
    return Optional.of(
            Triage.of(
                Failure.builder(Failure.Kind.SANITIZER).message("a check of UBSan traps").build()))
        .filter(_ -> trapped);
  }

  /** A report with no location or stack is the sanitizer failing to start, and is ignored. */
  private static Optional<Failure> report(ProgramRunner.Observed observed) {
    return Exits.failuresIn(observed.errors()).stream()
        .filter(
            failure ->
                failure.kind() == Failure.Kind.SANITIZER
                    ? failure.blamedLocation() != null || !failure.frames().isEmpty()
                    : String.valueOf(failure.message())
                        .matches(
                            "(?s)(?:unsafe precondition|misaligned pointer|null pointer deref).*"))
        .findFirst();
  }

  static boolean isQuiet(ProgramRunner.Observed observed, Behaviour expected) {
    return observed.isLike(expected) && !observed.errors().contains("Sanitizer:");
  }

  /** Refuses the undefined behaviour that a reducer makes most often, and that sanitizers miss. */
  static Compilation strict(Compilation line) {
    if (!line.compiler().compilesC() || line.compilesIr()) {
      return line;
    }
    return line.without(option -> option.name().equals("-w"))
        .plus(
            "-Werror=return-type",
            "-Werror=uninitialized",
            "-Werror=format",
            "-Werror=implicit-function-declaration",
            "-Werror=int-conversion",
            "-Werror=incompatible-pointer-types",
            "-Werror=sequence-point");
  }
}
