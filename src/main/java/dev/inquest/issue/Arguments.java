package dev.inquest.issue;

import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A reported command without what only made sense on the reporter's machine.
 *
 * @param inputs the operands, as they were written
 * @param output the name of the file that it was told to write
 */
record Arguments(List<String> options, List<String> inputs, @Nullable String output) {
  /**
   * Options that Compiler Explorer, cargo and build systems add, and that change only diagnostics
   * or by-products.
   */
  private static final Pattern NOISE =
      Pattern.compile(
          "\\+|-f(?:no-)?(?:color-diagnostics|diagnostics-\\S+|crash-diagnostics\\S*|message-length)|(?:-mllvm"
              + " )?--?x86-asm-syntax|-M[A-Z]*|-v|--verbose|-###|-pipe|-quiet|-ferror-limit|-freport-bug|-fno-verbose-asm|-fverbose-asm|-save-temps\\S*|-Wl"
              + " -rpath.*|-debug(?:-only)?"
              + "|--error-format|--json|--color|--diagnostic-width|--check-cfg|--remap-path-prefix|-C"
              + " (?:metadata|embed-bitcode|split-debuginfo|strip)|-[CZ]"
              + " write-long-types-to-disk|--emit dep-info|-dumpbase.*|-dumpdir");

  /**
   * The options of a {@code -cc1} line that can be given to the driver of any version. The driver
   * adds the rest itself.
   */
  private static final Pattern SAME_FOR_DRIVER =
      Pattern.compile(
          "-O|-std|-[DU].*|-mllvm .*|-f(?:sanitize|lto|openmp\\S*|fast-math|ms-extensions|blocks"
              + "|modules|syntax-only|enable-matrix|experimental\\S+|objc-arc|no-builtin|wrapv)");

  private static final Pattern FOR_CC1 = Pattern.compile("-target-(?:cpu|feature|abi)");
  private static final Pattern VARIABLE =
      Pattern.compile("RUSTC_BOOTSTRAP|RUST_MIN_STACK|RUST(?:DOC)?FLAGS|CARGO_INCREMENTAL");

  /** {@code present} says whether the recipe has a file of that name, or makes one. */
  static Arguments of(String program, List<String> words, Predicate<String> present) {
    boolean expanded = words.contains("-cc1") && words.contains("-main-file-name");
    var options = new ArrayList<String>();
    var inputs = new ArrayList<String>();
    String output = null;
    for (Option option : Options.parse(Invocation.of(program, words))) {
      String name = option.name();
      String value = Objects.requireNonNullElse(option.value(), "");
      if (option.role() == Option.Role.INPUT || name.isEmpty()) {
        inputs.add(option.words().getLast());
      } else if (name.equals("-o")) {
        output = value.matches("-|/dev/.*") ? null : ForeignPaths.fileName(value);
      } else if (expanded) {
        options.addAll(forDriver(option, value));
      } else if (!NOISE.matcher(name).matches()) {
        options.addAll(portable(option, value, present));
      }
    }
    return new Arguments(options, inputs, output == null ? null : CodeFile.safeName(output));
  }

  static Map<String, String> variables(Invocation command) {
    var kept = new TreeMap<>(command.environment());
    kept.keySet().removeIf(name -> !VARIABLE.matcher(name).matches());
    return kept;
  }

  private static List<String> portable(Option option, String value, Predicate<String> present) {
    String name = option.name();
    if (name.equals("-C incremental")) {
      return List.of("-Cincremental=incremental");
    } else if (option.role() == Option.Role.OUTPUT) {
      return name.startsWith("--emit")
          ? List.of("--emit=" + name.substring("--emit ".length()))
          : List.of();
    } else if (option.role() == Option.Role.NONE) {
      return option.words();
    } else if (name.equals("-fuse-ld")
        ? value.matches("\\w++")
        : value.equals(".") || value.equals("proc_macro")) {
      return option.words();
    }
    // A path may follow a key, as in --extern a=liba.rlib.
    String key = value.substring(0, value.indexOf('=') + 1);
    String file = ForeignPaths.fileName(value.substring(key.length()));
    boolean reads = option.role() == Option.Role.READS_PATH || name.equals("--extern");
    if (reads
        && option.value() != null
        && (present.test(file) || present.test("lib" + file + ".rlib"))) {
      return option.withValue(key + file).words();
    }
    // -mllvm 100 passes on the value of the option before it.
    return value.matches("\\d++") ? option.words() : List.of();
  }

  private static List<String> forDriver(Option option, String value) {
    String name = option.name();
    if (name.equals("-triple")) {
      return value.startsWith(Host.processor()) && value.contains("linux")
          ? List.of()
          : List.of("--target=" + value);
    } else if (name.startsWith("-debug-info-kind")) {
      return List.of("-g");
    } else if (name.equals("-x")) {
      return List.of("-x", value);
    } else if (FOR_CC1.matcher(name).matches() && !value.equals("x86-64")) {
      return List.of("-Xclang", name, "-Xclang", value);
    }
    return SAME_FOR_DRIVER.matcher(name).matches() && !value.contains("/")
        ? option.words()
        : List.of();
  }
}
