package dev.inquest.report.redact;

import dev.inquest.platform.Resources;
import dev.inquest.report.redact.PrivateSpan.Reach;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A row of {@code private.rules}, whose head describes the fields. */
record PrivacyRule(
    String id, Set<String> flags, Regex regex, List<String> hides, List<String> keeps) {
  private static final Pattern PIECE = Pattern.compile("(?<!\\\\p)\\{([A-Z_]{2,})}");
  private static final Set<String> KINDS = Set.of("user", "host", "email", "secret");

  static final List<PrivacyRule> ALL = read();

  private static List<PrivacyRule> read() {
    var pieces = new HashMap<String, String>();
    var rows = new ArrayList<Map<String, List<String>>>();
    for (String line : Resources.dataLines(PrivacyRule.class, "private.rules")) {
      String[] field = line.split(" ", 2);
      if (field[0].equals("define")) {
        String[] piece = field[1].split(" ", 2);
        pieces.put(piece[0], expanded(piece[1], pieces));
        continue;
      }
      if (field[0].equals("rule")) {
        rows.add(new HashMap<>());
      }
      rows.getLast().computeIfAbsent(field[0], _ -> new ArrayList<>()).add(field[1]);
    }
    return rows.stream().map(row -> of(row, pieces)).toList();
  }

  private static PrivacyRule of(Map<String, List<String>> row, Map<String, String> pieces) {
    List<String> head = List.of(Objects.requireNonNull(row.get("rule")).getFirst().split(" "));
    return new PrivacyRule(
        head.getFirst(),
        Set.copyOf(head.subList(1, head.size())),
        Regex.of(expanded(String.join("", Objects.requireNonNull(row.get("match"))), pieces)),
        row.getOrDefault("hides", List.of()),
        row.getOrDefault("keeps", List.of()));
  }

  private static String expanded(String regex, Map<String, String> pieces) {
    return PIECE
        .matcher(regex)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(Objects.requireNonNull(pieces.get(name.group(1)), regex)));
  }

  /** Tries each rule on each line, or on the whole text if it asks for that. */
  static void find(List<PrivacyRule> rules, String text, List<PrivateSpan> found) {
    var byLine = new ArrayList<PrivacyRule>();
    for (PrivacyRule rule : rules) {
      if (rule.flags.contains("lines")) {
        rule.find(text, 0, found);
      } else {
        byLine.add(rule);
      }
    }
    Lines.each(text, (line, start) -> byLine.forEach(rule -> rule.find(line, start, found)));
  }

  private void find(String line, int start, List<PrivateSpan> found) {
    List<MatchResult> matches = regex.allUnlessTooCostly(line).orElse(null);
    if (matches == null) {
      // What could not be searched is not known to be harmless.
      found.add(new PrivateSpan(start, start + line.length(), Hidden.Kind.SECRET, Reach.HERE));
      return;
    }
    for (MatchResult match : matches) {
      for (String group : match.namedGroups().keySet()) {
        String kind = StringUtils.stripEnd(group, "0123456789");
        if (KINDS.contains(kind) && match.group(group) != null && identifies(match.group(group))) {
          found.add(
              new PrivateSpan(
                  start + match.start(group),
                  start + match.end(group),
                  Hidden.Kind.valueOf(kind.toUpperCase(Locale.ROOT)),
                  reach()));
        }
      }
    }
  }

  private Reach reach() {
    return flags.contains("here")
        ? Reach.HERE
        : flags.contains("as-spelled") ? Reach.AS_SPELLED : Reach.EVERYWHERE;
  }

  private boolean identifies(String value) {
    return reach() == Reach.EVERYWHERE
        ? !value.equals("localhost")
        : !ValueSpelling.isTechnical(value);
  }
}
