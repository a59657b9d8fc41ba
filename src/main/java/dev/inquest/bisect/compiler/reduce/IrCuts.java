package dev.inquest.bisect.compiler.reduce;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rough cuts of LLVM IR as text. Each does in one step what a reducer needs dozens of tests for.
 * None has to be right: the result is kept only if it still fails.
 */
final class IrCuts {
  private static final String NAME = "@(\"[^\"]*+\"|[\\w$.-]++)";
  private static final Pattern GLOBAL = Pattern.compile(NAME);
  private static final Pattern DEFINITION = Pattern.compile("(?m)^define [^@\\n]*+" + NAME);
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^declare [^@\\n]*+" + NAME + ".*+\\n");
  private static final Pattern GROUP_USE = Pattern.compile("(?<!attributes )#\\d++");
  private static final Pattern GROUP_DEFINITION = Pattern.compile("(?m)^attributes (#\\d++).*+\\n");
  private static final Pattern GROUP_BODY =
      Pattern.compile("(?m)^attributes (#\\d++) = \\{(.*)} *+\\n");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?:\"[^\"]*+\"|\\([^)]*+\\)|[^ \"(])++");
  private static final Pattern FEATURES = Pattern.compile("(?<=\"target-features\"=\")[^\"]++");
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
  private static final Pattern JUMP_TO_NEXT = Pattern.compile("  br label %([\\w.]++)\\n\\1:\\n");
  private static final Pattern SLOT = Pattern.compile("(?m)(?<=%)\\d{1,9}\\b|^\\d{1,9}(?=:)");
  private static final int LONG_NAME = 24;

  private IrCuts() {}

  static List<String> functions(String ir) {
    return DEFINITION.matcher(ir).results().map(match -> match.group(1).replace("\"", "")).toList();
  }

  static String withoutMetadata(String ir) {
    return METADATA.matcher(ir).replaceAll("");
  }

  /** Without lifetime markers, assumes, and hints such as noundef, nsw and align. */
  static String withoutHints(String ir) {
    return HINT.matcher(MARKER.matcher(ir).replaceAll("")).replaceAll("");
  }

  static String withoutGroups(String ir) {
    return GROUP.matcher(ir).replaceAll("");
  }

  /** Each attribute of the attribute groups, once. */
  static List<String> attributes(String ir) {
    return GROUP_BODY
        .matcher(ir)
        .results()
        .flatMap(group -> attributesIn(group.group(2)))
        .distinct()
        .toList();
  }

  private static Stream<String> attributesIn(String group) {
    return ATTRIBUTE.matcher(group).results().map(MatchResult::group);
  }

  /** A group that is left empty goes, with its uses. */
  static String withoutAttributes(String ir, List<String> unwanted) {
    var emptied = new HashSet<String>();
    String rest =
        GROUP_BODY
            .matcher(ir)
            .replaceAll(
                group -> {
                  List<String> kept =
                      attributesIn(group.group(2)).filter(one -> !unwanted.contains(one)).toList();
                  if (kept.isEmpty()) {
                    emptied.add(" " + group.group(1));
                    return "";
                  }
                  return Matcher.quoteReplacement(
                      "attributes " + group.group(1) + " = { " + String.join(" ", kept) + " }\n");
                });
    return GROUP.matcher(rest).replaceAll(use -> emptied.contains(use.group()) ? "" : "$0");
  }

  static List<String> features(String ir) {
    return FEATURES
        .matcher(ir)
        .results()
        .flatMap(list -> Stream.of(list.group().split(",")))
        .distinct()
        .toList();
  }

  static String withoutFeatures(String ir, List<String> unwanted) {
    return FEATURES
        .matcher(ir)
        .replaceAll(
            list ->
                Matcher.quoteReplacement(
                    Stream.of(list.group().split(","))
                        .filter(one -> !unwanted.contains(one))
                        .collect(Collectors.joining(","))));
  }

  static String withoutUnusedDeclarations(String ir) {
    Map<String, Long> mentions =
        GLOBAL
            .matcher(ir)
            .results()
            .collect(Collectors.groupingBy(match -> match.group(1), Collectors.counting()));
    String rest =
        DECLARATION
            .matcher(ir)
            .replaceAll(line -> mentions.getOrDefault(line.group(1), 0L) > 1 ? "$0" : "");
    Set<String> groups =
        GROUP_USE.matcher(rest).results().map(MatchResult::group).collect(Collectors.toSet());
    return GROUP_DEFINITION
        .matcher(rest)
        .replaceAll(line -> groups.contains(line.group(1)) ? "$0" : "");
  }

  static String withoutComments(String ir) {
    return ir.lines()
        .map(line -> COMMENT.matcher(line).replaceFirst("$1").stripTrailing())
        .filter(line -> !line.isEmpty() && !line.startsWith("source_filename"))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** uselistorder seldom matters, and the triple implies the data layout. */
  static String withoutDirectives(String ir) {
    return ir.replaceAll("(?m)^ *+(?:uselistorder|target datalayout).*+\\n", "");
  }

  /** Edits that each merge a block into the one above it, its only predecessor. Last first. */
  static List<UnaryOperator<String>> blockJoins(String ir) {
    return JUMP_TO_NEXT.matcher(ir).results().toList().reversed().stream()
        .<UnaryOperator<String>>map(jump -> text -> joined(text, jump))
        .toList();
  }

  private static String joined(String ir, MatchResult jump) {
    int start = Math.max(0, ir.lastIndexOf("\ndefine ", jump.start()));
    int end = ir.indexOf("\n}", jump.start());
    String label = jump.group(1);
    if (end < jump.end() || !ir.startsWith(jump.group(), jump.start())) {
      return ir;
    }
    String body = ir.substring(start, jump.start()) + ir.substring(jump.end(), end);
    if (Pattern.compile("%" + Pattern.quote(label) + "(?![\\w.])").matcher(body).find()) {
      return ir;
    }
    if (label.matches("\\d{1,9}")) {
      // Unnamed values and blocks must be numbered without a gap.
      int gone = Integer.parseInt(label);
      body =
          SLOT.matcher(body)
              .replaceAll(
                  slot -> {
                    int number = Integer.parseInt(slot.group());
                    return String.valueOf(number > gone ? number - 1 : number);
                  });
    }
    return ir.substring(0, start) + body + ir.substring(end);
  }

  static String withShortNames(String ir) {
    var names = new HashMap<String, String>();
    return GLOBAL
        .matcher(ir)
        .replaceAll(
            match -> {
              String name = match.group(1);
              boolean keep = name.length() <= LONG_NAME || name.startsWith("llvm.");
              return Matcher.quoteReplacement(
                  "@" + (keep ? name : names.computeIfAbsent(name, _ -> "f" + names.size())));
            });
  }
}
