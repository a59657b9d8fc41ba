package dev.inquest.triage.findings;

import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Options that a tool rejected as unknown, and typos such as {@code -02} that it may accept. */
final class MistypedOption {
  private static final Pattern UNKNOWN =
      Pattern.compile(
          "(?:[Uu]nknown|[Uu]nrecognized|unsupported) (?:command[ -]line |codegen |unstable"
              + " )?(?:argument|option):? ['‘`\"]([^'’`\"]{1,100})['’`\"](?:.{0,120}?[Dd]id you"
              + " mean ['‘`\"]([^'’`\"]{1,100}))?");

  private MistypedOption() {}

  static List<Finding> find(TextContext report) {
    var findings = new ArrayList<Finding>();
    for (Invocation command : report.commands()) {
      Family family = Family.of(command);
      for (Option option : Options.parse(command)) {
        String meant = meant(family, option.text());
        if (meant != null) {
          String message = option.text() + " is probably a typo for " + meant + ".";
          findings.add(finding(message, meant, TextContext.excerpt(command, option.text())));
        }
      }
    }
    for (Excerpt line : report.linesWith("nknown ", "nrecognized ", "unsupported ")) {
      Matcher unknown = UNKNOWN.matcher(line.text());
      if (unknown.find()) {
        String message = "The tool does not know the option " + unknown.group(1) + ".";
        findings.add(finding(message, unknown.group(2), line));
      }
    }
    return findings;
  }

  private static @Nullable String meant(Family family, String word) {
    // Word processors and web pages turn one or two hyphens into a dash.
    if (word.matches("[–—−‐‑]-?\\w.*+")) {
      return (word.charAt(0) == '—' ? "--" : "-") + word.substring(1);
    }
    if (family == Family.CMAKE) {
      return word.matches("-?(?:CMAKE|LLVM)_[A-Z_]++(?::\\w++)?=.*+")
          ? word.replaceFirst("^-?", "-D")
          : null;
    }
    boolean compiler = family == Family.CLANG || family == Family.GCC;
    return compiler && word.matches("-[0o][0-3s]") ? "-O" + word.charAt(2) : null;
  }

  private static Finding finding(String message, @Nullable String meant, Excerpt evidence) {
    String next =
        meant == null
            ? "Check its spelling, and whether it belongs to another version or vendor's build."
            : "Run the command again with " + meant + ".";
    return new Finding("mistyped-option", message, next, List.of(evidence), Map.of());
  }
}
