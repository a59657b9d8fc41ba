package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.Option;
import dev.inquest.command.Option.Role;
import dev.inquest.command.Purpose;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides which options are held back until the user allows them.
 *
 * <p>No list of dangerous options stays complete, so an option also has to look harmless. A probe
 * runs in an empty folder: to reach anything outside it, an option needs a path, a response file,
 * another option inside its value, or a program's name. The first three are told by their shape,
 * whatever the option. For the last, any option that sounds as if it takes one is held.
 */
final class Hazards {
  private static final String LOADS = "it can load or run code";

  /** Options that are unsafe even without a value. Graph dumps go to files that the input names. */
  private static final Pattern ALWAYS =
      Pattern.compile(
          "plugin|(?<![a-z])view(?!s)|(?:^| )--?load$|-fixit(?!s|-info)|arcmt|objcmt|migrate|-ccc-"
              + "|print-changed|exec-on|interactive|fcompare-debug|foffload(?:-options)?$"
              + "|--driver-mode|-cc1.|-fc1|multi-lib|remap-file|graphviz|(?<![a-z])dot(?![a-z\\d])"
              + "|polly-export|insert-gcov");

  private static final Pattern NAMES_A_PROGRAM =
      Pattern.compile(
          "(?<![a-z])(?:wrapper|specs|[a-z]*tool|toolchain|distributor|mapper|launcher|server|prog"
              + "|program|command|cmd|config|codegen-backend|sysroot|(?:linker|assembler|compiler"
              + "|exec|path|lib|ld|ar)$)(?![a-z])");

  private static final Pattern WANTS_A_PATH =
      Pattern.compile("-(?:file|filename|dir|directory|path|output|prefix|base)$");

  /** Options of clang and gcc that never take the next argument, however their names end. */
  private static final Pattern SWITCH =
      Pattern.compile("-[fmw][^ ]*|--pedantic.*|--ansi|--verbose");

  /** Their values are only ever written into the output, so they may hold paths. */
  private static final Pattern TEXT =
      Pattern.compile(
          "--cfg|--check-cfg|--env-set|--remap-path-prefix|-C metadata|-f[a-z]+-prefix-map"
              + "|-f[a-z]+-compilation-dir|-main-file-name|-object-file-name|-dwarf-debug-[a-z]+"
              + "|-record-command-line|-frandom-seed|-M[TQ]|-data-layout");

  /** Their values are lists of features, each after a plus or a minus. */
  private static final Pattern FEATURES =
      Pattern.compile("target[-_]feature$|-mattr$|mir-enable-passes$|extra[-_]filename$|-cl-ext$");

  private static final Pattern PATH_LIKE =
      Pattern.compile("[/\\\\%$\\p{Cntrl}]|\\.\\.|[=,:]~|(?:^|[=,])[A-Za-z]:");
  private static final Pattern INNER_OPTION = Pattern.compile("(?:^|[=,\\s])-(?!\\d)");
  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+|true|false|yes|no");

  private Hazards() {}

  /** Why an option is held, or empty if it is safe once its own path has been dealt with. */
  static Optional<String> of(Option option, Compiler compiler) {
    String name = option.name().toLowerCase(Locale.ROOT).replace('_', '-');
    String value = option.value();
    if (option.words().stream().anyMatch(word -> word.startsWith("@"))
        || (value != null && value.startsWith("@"))) {
      return Optional.of("it takes more arguments from a file, which can load or run code");
    }
    if (isText(option)) {
      return value == null || !value.startsWith("-") || NUMBER.matcher(value).matches()
          ? Optional.empty()
          : Optional.of("its value looks like another option");
    }
    if (option.role() == Role.LOADS_CODE && !isCrateName(option)) {
      return Optional.of(LOADS);
    }
    boolean warning = option.purpose() == Purpose.DIAGNOSTICS && option.name().startsWith("-W");
    boolean mayNameAProgram =
        value == null ? option.purpose() == Purpose.OTHER : !NUMBER.matcher(value).matches();
    if (!warning
        && (ALWAYS.matcher(name).find()
            || (mayNameAProgram && !isKnownPath(option) && NAMES_A_PROGRAM.matcher(name).find()))) {
      return Optional.of(LOADS);
    }
    if (value == null
        && compiler.compilesC()
        && SWITCH.matcher(name).matches()
        && !name.matches("-mllvm|-mmlir")) {
      return ofName(option);
    }
    // gcc completes a shortened long option, and reads an unknown --x as -fx.
    if (compiler == Compiler.GCC && name.startsWith("--") && option.purpose() == Purpose.OTHER) {
      return Optional.of("it is not a known option, and may load or run code");
    }
    return value == null ? ofSwitch(option, name) : ofValue(option, name, value);
  }

  private static Optional<String> ofSwitch(Option option, String name) {
    boolean passedOn = name.contains(" -");
    if ((passedOn && option.role() != Role.NONE && !name.contains("-fdump-"))
        || (WANTS_A_PATH.matcher(name).find() && !name.equals("-disable-output"))) {
      return Optional.of("it would take the next argument for a path");
    }
    return ofName(option);
  }

  private static Optional<String> ofValue(Option option, String name, String value) {
    if (isStrayWord(option)) {
      return NUMBER.matcher(value).matches()
          ? Optional.empty()
          : Optional.of("it is the value of an option that is not known");
    }
    if (option.role() == Role.OUTPUT || option.role() == Role.READS_PATH) {
      return ofName(option);
    }
    if (PATH_LIKE.matcher(value).find() || value.endsWith(".json")) {
      return Optional.of("it names a file, and what is done with that is not known");
    }
    String lower = value.toLowerCase(Locale.ROOT);
    if (ALWAYS.matcher(lower).find() || value.contains("@")) {
      return Optional.of(LOADS);
    }
    boolean features =
        FEATURES.matcher(name).find()
            && value.matches("[\\w.,+-]+")
            && !NAMES_A_PROGRAM.matcher(lower).find();
    if (!features && INNER_OPTION.matcher(value).find()) {
      return Optional.of("its value looks like another option");
    }
    return ofName(option);
  }

  /** An unknown option may have a path joined to it, which then looks like part of its name. */
  private static Optional<String> ofName(Option option) {
    String name = option.name();
    boolean twoWords = name.substring(name.indexOf(' ') + 1).matches(".*\\s[^-].*");
    return PATH_LIKE.matcher(name).find() || name.contains("@") || twoWords
        ? Optional.of("it names a file, and what is done with that is not known")
        : Optional.empty();
  }

  private static boolean isText(Option option) {
    String name = option.name();
    boolean macro = option.purpose() == Purpose.MACROS && name.matches("(?:-Wp |-Xclang )?-[DU].*");
    // After -Wp or -Xclang, a -D could become the value of another forwarded option.
    return macro
        ? !name.matches("-[DU]@.*|.* -[DU]@.*|-D-.*")
            && !(name.contains(" -") && option.text().contains(".."))
        : TEXT.matcher(name).matches();
  }

  /** Paths that are only read, although their options sound as if they name programs. */
  private static boolean isKnownPath(Option option) {
    return option
        .name()
        .matches(
            "(?:-Xclang"
                + " )?(?:-fp(?:rofile|rebuilt|enmp)-[a-z-]+-path|-fmodules-cache-path|-index-[a-z-]+-path|--dependent-lib|-fms-runtime-lib)");
  }

  /** An operand that is passed on, as in {@code -mllvm 100}. */
  static boolean isStrayWord(Option option) {
    return option.role() == Role.READS_PATH
        && option.name().matches("(?:.* )?(?:-X[\\w-]+|-mllvm|-mmlir|-W[apl]|-clang|llvm-args)");
  }

  /** {@code --extern proc_macro} names a crate of the toolchain's own. */
  private static boolean isCrateName(Option option) {
    return option.name().equals("--extern") && String.valueOf(option.value()).matches("\\w+");
  }
}
