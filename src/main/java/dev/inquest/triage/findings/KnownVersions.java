package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Versions that are said to work or to fail: the two ends of a bisection. */
final class KnownVersions {
  private static final String NUMBER =
      "(?:\\.\\d{1,3}){0,2}(?:[_-]?rc\\d++)?(?![\\w%]|\\.\\d| ?(?:[kmg]i?b|s|ms|times|bit)\\b)";

  /** A bare number counts only where no other product's name stands before it. */
  private static final Pattern VERSION =
      Pattern.compile(
          "(?i)\\b(nightly-20\\d\\d-\\d\\d-\\d\\d)|(?<![\\w/.-])(?:clang|llvm|lld|gcc|g\\+\\+|rustc?|swift|xcode|msvc)(?:\\+\\+)?["
              + " -]?(\\d{1,2}"
              + NUMBER
              + ")|(?:^|(?<=\\b(?:with|on|in|since|from|to|and|or|until|between) |[(:,]"
              + " |[(`]))(?:v|version |release )?(\\d{1,2}\\.\\d{1,3}"
              + NUMBER
              + ")");

  private static final Pattern LAST_GOOD =
      Pattern.compile(
          "(?i)(?:regress\\w++|upgrad\\w++|updat\\w++) (?:from|compared to|against) (?:\\w++["
              + " -])?$|between $");
  private static final Pattern NOT_A_CLAIM =
      Pattern.compile(
          "(?i)\\?|\\b(?:if|should|try|please|searched|fixed)\\b|(?:error|warning|note)(?:\\[\\w++])?:"
              + " |^\\s*+(?:Compiling|Checking) ");

  private KnownVersions() {}

  static List<Finding> find(Report report) {
    Set<String> good = new LinkedHashSet<>();
    Set<String> bad = new LinkedHashSet<>();
    Set<Excerpt> evidence = new LinkedHashSet<>();
    for (Excerpt sentence : report.sentences()) {
      if (!StringUtils.containsAny(sentence.text(), "0123456789")
          || !VERSION.matcher(sentence.text()).find()
          || NOT_A_CLAIM.matcher(sentence.text()).find()) {
        continue;
      }
      for (Claim claim : Claim.in(sentence)) {
        Matcher found = VERSION.matcher(claim.text());
        while (claim.outcome() != Claim.Outcome.UNSAID && found.find()) {
          String version = found.group(found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3);
          boolean works =
              claim.outcome() == Claim.Outcome.WORKS
                  || LAST_GOOD.matcher(claim.text().substring(0, found.start())).find();
          if ((works ? good : bad).add(version)) {
            evidence.add(sentence);
          }
        }
      }
    }
    // A version that is said both to work and to fail tells nothing.
    var disputed = new ArrayList<>(good);
    disputed.retainAll(bad);
    disputed.forEach(good::remove);
    disputed.forEach(bad::remove);
    return good.isEmpty() && bad.isEmpty() ? List.of() : List.of(finding(good, bad, evidence));
  }

  private static Finding finding(Set<String> good, Set<String> bad, Set<Excerpt> evidence) {
    var values = new LinkedHashMap<String, String>();
    var said = new ArrayList<String>();
    if (!good.isEmpty()) {
      values.put(Finding.GOOD_VERSION, good.iterator().next());
      said.add("to work in " + listed(good));
    }
    if (!bad.isEmpty()) {
      values.put(Finding.BAD_VERSION, bad.iterator().next());
      said.add("to fail in " + listed(bad));
    }
    String next =
        said.size() == 2
            ? "Bisect the commits between the two."
            : "Try other versions to find one that "
                + (good.isEmpty() ? "works" : "fails")
                + ", then bisect between the two.";
    String message = "It is reported " + String.join(" and ", said) + ".";
    return new Finding(
        "known-versions", message, next, evidence.stream().limit(4).toList(), values);
  }

  private static String listed(Set<String> versions) {
    return String.join(", ", versions.stream().limit(5).toList());
  }
}
