package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Versions that are said to work or to fail: the two ends of a bisection. */
final class KnownVersions {
  private static final String ID = "known-versions";
  private static final String XCODE = "Xcode";
  private static final String NUMBER =
      "(?:\\.\\d{1,3}){0,2}(?:[_-]?rc\\d++)?(?![\\w%]|\\.\\d| ?(?:[kmg]i?b|s|ms|times|bit)\\b)";

  private static final String PRODUCT = "clang|llvm|lld|gcc|g\\+\\+|rustc?|swift|xcode|msvc";

  /** A bare number counts only where no other product's name stands before it. */
  private static final Pattern VERSION =
      Pattern.compile(
          "(?i)\\b(?<nightly>nightly-20\\d\\d-\\d\\d-\\d\\d)"
              + ("|(?<![\\w/.-])(?<product>" + PRODUCT + ")(?:\\+\\+)?(?:[ -]| v| version )?")
              + ("(?<named>\\d{1,2}" + NUMBER + ")")
              + "|(?:^|(?<=\\b(?:with|on|in|since|from|to|and|or|until|between) |[(:,] |[(`]))"
              + ("(?:v|version |release )?(?<bare>\\d{1,2}\\.(?!0\\d)\\d{1,3}" + NUMBER + ")"));

  private static final Shape HINT = Shape.of("nightly-|\\.\\d|" + PRODUCT);
  private static final Pattern LAST_GOOD =
      Pattern.compile(
          "(?i)(?:regress\\w++|upgrad\\w++|updat\\w++) (?:from|compared to|against) (?:\\w++["
              + " -])?$|between $");
  private static final Pattern NOT_A_CLAIM =
      Pattern.compile(
          "(?i)\\?|\\b(?:if|maybe|should|try|please|searched|fixed)\\b|(?:error|warning|note)(?:\\[\\w++])?:"
              + " |^\\s*+(?:Compiling|Checking) ");

  /** A version of some other product, such as "CUDA 12.4". */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "(?<=\\S )(?!(?i:" + PRODUCT + "|version|release) )[A-Z]\\w++ (\\d{1,2})\\.\\d");

  /** {@code product} is empty for a bare number. */
  private record Said(String product, String version, boolean works, Excerpt evidence) {}

  private KnownVersions() {}

  static List<Finding> find(Report report) {
    var all = new ArrayList<Said>();
    for (Excerpt sentence : report.sentences()) {
      if (mayHoldVersion(sentence.text())
          && VERSION.matcher(sentence.text()).find()
          && !NOT_A_CLAIM.matcher(sentence.text()).find()) {
        read(sentence, all);
      }
    }
    String product = product(report, all);
    List<Said> kept =
        all.stream().filter(s -> s.product().isEmpty() || s.product().equals(product)).toList();
    Set<String> good = versions(kept, true);
    Set<String> bad = versions(kept, false);
    // A version that is said both to work and to fail tells nothing.
    good.removeAll(versions(kept, false));
    bad.removeAll(versions(kept, true));
    if (good.isEmpty() && bad.isEmpty()) {
      return List.of();
    }
    List<Excerpt> evidence = kept.stream().map(Said::evidence).distinct().limit(4).toList();
    return List.of(finding(product, good, bad, evidence));
  }

  /** Spares most sentences the pattern, which is tried at each of their characters. */
  private static boolean mayHoldVersion(String sentence) {
    return StringUtils.containsAny(sentence, "0123456789")
        && HINT.isIn(sentence.toLowerCase(Locale.ROOT));
  }

  private static void read(Excerpt sentence, List<Said> all) {
    String product = "";
    for (Claim claim : Claim.in(sentence)) {
      for (Matcher found = VERSION.matcher(claim.text()); found.find(); ) {
        String bare = found.group("bare");
        product = found.group("product") == null ? product : family(found.group("product"));
        if (claim.outcome() == Claim.Outcome.UNSAID
            || (bare != null && isForeign(bare, sentence.text()))) {
          continue;
        }
        String version =
            bare != null ? bare : found.group(found.group("named") != null ? "named" : "nightly");
        boolean works =
            claim.outcome() == Claim.Outcome.WORKS
                || LAST_GOOD.matcher(claim.text().substring(0, found.start())).find();
        all.add(new Said(product, version, works, sentence));
      }
    }
  }

  /** "It fails with CUDA 12.4 and works with 12.2." */
  private static boolean isForeign(String bare, String sentence) {
    int major = Integer.parseInt(StringUtils.substringBefore(bare, '.'));
    return FOREIGN
        .matcher(sentence)
        .results()
        .anyMatch(other -> Math.abs(Integer.parseInt(other.group(1)) - major) <= 1);
  }

  /** Only one product's versions make a range. That gcc is fine says nothing of clang. */
  private static String product(Report report, List<Said> all) {
    List<String> crashed =
        report.failures().stream()
            .filter(failure -> failure.kind() == Failure.Kind.COMPILER_CRASH)
            .map(Failure::tool)
            .filter(Objects::nonNull)
            .map(tool -> family(tool.name()))
            .toList();
    List<String> named =
        all.stream()
            .map(Said::product)
            .filter(name -> !name.isEmpty())
            .filter(name -> crashed.isEmpty() || crashed.contains(name) || name.equals(XCODE))
            .toList();
    return named.stream()
        .distinct()
        .max(Comparator.comparingInt(name -> Collections.frequency(named, name)))
        .orElse("");
  }

  private static String family(String product) {
    return switch (product.toLowerCase(Locale.ROOT)) {
      case "gcc", "g++" -> "GCC";
      case "rust", "rustc", "rustdoc" -> "Rust";
      case "swift" -> "Swift";
      case "xcode", "ld" -> XCODE;
      case "msvc", "cl", "link" -> "MSVC";
      default -> "LLVM";
    };
  }

  private static Set<String> versions(List<Said> said, boolean works) {
    return said.stream()
        .filter(each -> each.works() == works)
        .map(Said::version)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static Finding finding(
      String product, Set<String> good, Set<String> bad, List<Excerpt> evidence) {
    var values = new LinkedHashMap<String, String>();
    var said = new ArrayList<String>();
    if (!good.isEmpty()) {
      values.put(Finding.GOOD_VERSION, good.iterator().next());
      said.add("to work in " + listed(product, good));
    }
    if (!bad.isEmpty()) {
      values.put(Finding.BAD_VERSION, bad.iterator().next());
      said.add("to fail in " + listed(product, bad));
    }
    String next =
        said.size() == 2
            ? "Bisect the commits between the two."
            : "Try other versions to find one that "
                + (good.isEmpty() ? "works" : "fails")
                + ", then bisect between the two.";
    String message = "It is reported " + String.join(" and ", said) + ".";
    // Xcode's numbers are those of no repository.
    return product.equals(XCODE)
        ? new Finding(
            ID, message, "Find which version of the tool each Xcode ships.", evidence, Map.of())
        : new Finding(ID, message, next, evidence, values);
  }

  private static String listed(String product, Set<String> versions) {
    return (product + " " + String.join(", ", versions.stream().limit(5).toList())).strip();
  }
}
