package dev.inquest.bisect.compiler.probing;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the ordinary errors and warnings of clang, GCC, LLVM's tools and rustc. */
public final class Diagnostics {
  private static final Pattern ERROR =
      Pattern.compile("(?:^|: )(?:fatal )?error(?:\\[(E\\d+)])?: (?!.*: error: )(.*)");

  /** These follow from a crash or from other errors. */
  private static final Pattern FOLLOW_ON =
      Pattern.compile(
          "internal compiler error|unexpectedly panicked|aborting due to|could not compile|command"
              + " failed|unable to execute command|error in backend|rustc interrupted|ld"
              + " returned|too many errors|linker `inquest");

  private static final Pattern NAMES =
      Pattern.compile("`[^`]*+`|'[^']*+'|‘[^’]*+’|\\[-[^]]*+]|\\d++");

  /** What a compiler says of something that only other versions have. */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)feature `[\\w-]++` is required|error: '[a-z_]++' file not found|the crate requires"
              + " edition|version of Cargo is older|lock file version|requires"
              + " rustc|error\\[E0(?:658|635|557|554|706)]|error.*(?:is"
              + " (?:unstable|experimental)|(?:unknown|unrecognized|unsupported|invalid) (?:[\\w-]+"
              + " ){0,3}?(?:argument|option|builtin|target|triple|cpu|arch"
              + " name|extension|pass|intrinsic)|for `--edition` must be|invalid value '[^']*' in"
              + " '-|undefined value '@llvm\\.|not (?:yet )?(?:supported|implemented)|only"
              + " supported in|(?:function|identifier) .__builtin_|could not find specification for"
              + " target|unable to get target)|unknown (?:\\w+ )?pass|sorry, unimplemented|^\\S+:"
              + " (?:error: )?\\S+\\.(?:ll|mir):\\d+:\\d+: error: ");

  /** The compiler goes on without these, and so compiles another program. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "is not a recognized (?:feature|processor)|unknown (?:and unstable )?feature"
              + " specified|unknown attribute .* ignored|attribute directive ignored|implicit"
              + " declaration of function .__builtin_");

  private Diagnostics() {}

  /** Each kind of error once: rustc's code, or else the message without its names and numbers. */
  public static List<String> errorKinds(String output) {
    return output
        .lines()
        .filter(line -> line.contains("error") && !FOLLOW_ON.matcher(line).find())
        .flatMap(line -> ERROR.matcher(line).results().limit(1))
        .map(
            error ->
                error.group(1) != null
                    ? error.group(1)
                    : NAMES.matcher(error.group(2)).replaceAll("_"))
        .distinct()
        .toList();
  }

  /** The messages in which a compiler rejects or ignores a feature that it lacks. */
  public static List<String> lacks(String output) {
    return output
        .lines()
        .filter(
            line ->
                line.length() < 2000
                    && (MISSING.matcher(line).find() || IGNORED.matcher(line).find()))
        .map(
            line ->
                StringUtils.abbreviate(
                    line.replaceFirst("^.*(?:error|warning): ", "").strip(), "…", 200))
        .distinct()
        .limit(20)
        .toList();
  }
}
