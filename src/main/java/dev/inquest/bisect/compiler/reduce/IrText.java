package dev.inquest.bisect.compiler.reduce;

import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rough cuts of LLVM IR as text. Each does in one step what a reducer needs dozens of tests for.
 * None has to be right: the result is kept only if it still fails.
 */
final class IrText {
  private static final String NAME = "@(\"[^\"]*+\"|[\\w$.-]++)";
  private static final Pattern GLOBAL = Pattern.compile(NAME);
  private static final Pattern DEFINITION = Pattern.compile("(?m)^define [^@\\n]*+" + NAME);
  private static final Pattern COMMENT = Pattern.compile("^((?:[^\";]++|\"[^\"]*+\")*+);.*");
  private static final Pattern GROUP =
      Pattern.compile("(?m)^attributes #.*+\\n| #\\d++(?=[ ,\\n])");
  private static final Pattern METADATA =
      Pattern.compile(
          "(?m)^!.*+\\n|,? ![\\w.]++ !\\d++|^(?:declare|  (?:tail )?call) void"
              + " @llvm\\.experimental\\.noalias\\.scope.*+\\n");
  private static final Pattern MARKER =
      Pattern.compile(
          "(?m)^(?:declare|  (?:tail )?call) void @llvm\\.(?:lifetime\\.|assume\\b).*+\\n");
  private static final Pattern HINT =
      Pattern.compile(
          "(?<= |\\()(?:noundef|nonnull|noalias|nocapture|readonly|readnone|writeonly|returned|dso_local"
              + "|(?:local_)?unnamed_addr|inbounds|nsw|nuw|tail|dereferenceable(?:_or_null)?\\(\\d++\\)|captures\\([^)]*+\\)|align"
              + " \\d++) ");
  private static final int LONG_NAME = 24;

  private IrText() {}

  static List<String> functions(String ir) {
    return DEFINITION.matcher(ir).results().map(match -> match.group(1).replace("\"", "")).toList();
  }

  static String withoutMetadata(String ir) {
    return METADATA.matcher(ir).replaceAll("");
  }

  /** Less the calls that, like attributes, only give the optimiser hints. */
  static String withoutHints(String ir) {
    return HINT.matcher(GROUP.matcher(MARKER.matcher(ir).replaceAll("")).replaceAll(""))
        .replaceAll("");
  }

  static String withoutComments(String ir) {
    return ir.lines()
        .map(line -> COMMENT.matcher(line).replaceFirst("$1").stripTrailing())
        .filter(line -> !line.isEmpty() && !line.startsWith("source_filename"))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** The order of uses and the data layout seldom matter, and the target implies the latter. */
  static String withoutDirectives(String ir) {
    return ir.replaceAll("(?m)^ *+(?:uselistorder|target datalayout).*+\\n", "");
  }

  static String withShortNames(String ir) {
    var names = new HashMap<String, String>();
    return GLOBAL
        .matcher(ir)
        .replaceAll(match -> {
          String name = match.group(1);
          boolean keep = name.length() <= LONG_NAME || name.startsWith("llvm.");
          return Matcher.quoteReplacement(
              "@" + (keep ? name : names.computeIfAbsent(name, _ -> "f" + names.size())));
        });
  }
}
