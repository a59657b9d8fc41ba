package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.triage.prose.Claim;
import dev.inquest.triage.prose.Cue;
import dev.inquest.triage.prose.ProseToken;
import dev.inquest.triage.prose.Sentence;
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
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Versions that are said to work or to fail: the two ends of a bisection. */
final class KnownVersions {
  private static final String ID = "known-versions";
  private static final String XCODE = "Xcode";

  /** {@code product} is empty for a bare number. */
  private record Said(String product, String version, boolean works, Excerpt evidence) {}

  private KnownVersions() {}

  static List<Finding> find(TextContext report) {
    var all = new ArrayList<Said>();
    for (Sentence sentence : report.sentences()) {
      if (sentence.names(Cue.VERSION, Cue.NUMBER) && !sentence.whole().has(Cue.NO_CLAIM)) {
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
    // When the user's program crashes, the compiler's version matters only if one version works and
    // another fails.
    boolean onlyBuiltIt =
        !product.isEmpty() && (good.isEmpty() || bad.isEmpty()) && isAboutProgram(report);
    if ((good.isEmpty() && bad.isEmpty()) || onlyBuiltIt) {
      return List.of();
    }
    List<Excerpt> evidence = kept.stream().map(Said::evidence).distinct().limit(4).toList();
    return List.of(finding(product, good, bad, evidence));
  }

  private static boolean isAboutProgram(TextContext report) {
    return !report.failures().isEmpty()
        && report.failures().stream()
            .map(Failure::kind)
            .noneMatch(
                kind -> kind == Failure.Kind.COMPILER_CRASH || kind == Failure.Kind.LINK_ERROR);
  }

  private static void read(Sentence sentence, List<Said> all) {
    String product = "";
    for (Claim claim : sentence.whole().clauses()) {
      for (ProseToken version : claim.all(Cue.VERSION)) {
        product = version.product().isEmpty() ? product : family(version.product());
        if (claim.outcome() != Claim.Outcome.UNSAID && !isForeign(version, sentence)) {
          boolean works = claim.outcome() == Claim.Outcome.WORKS || version.is(Cue.LAST_GOOD);
          all.add(new Said(product, version.text(), works, sentence.excerpt()));
        }
      }
    }
  }

  /** "It fails with CUDA 12.4 and works with 12.2." */
  private static boolean isForeign(ProseToken version, Sentence sentence) {
    return version.is(Cue.NUMBER)
        && sentence.whole().all(Cue.FOREIGN).stream()
            .anyMatch(other -> Math.abs(major(other) - major(version)) <= 1);
  }

  private static int major(ProseToken number) {
    return Integer.parseInt(StringUtils.substringBefore(number.text(), '.'));
  }

  /** Only one product's versions make a range. That gcc is fine says nothing of clang. */
  private static String product(TextContext report, List<Said> all) {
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
      case "rust", "rustc", "rustdoc", "clippy" -> "Rust";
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
    // Xcode's version numbers match no tag, so they cannot start a bisection.
    return product.equals(XCODE)
        ? new Finding(
            ID, message, "Find which version of the tool each Xcode ships.", evidence, Map.of())
        : new Finding(ID, message, next, evidence, values);
  }

  private static String listed(String product, Set<String> versions) {
    return (product + " " + String.join(", ", versions.stream().limit(5).toList())).strip();
  }
}
