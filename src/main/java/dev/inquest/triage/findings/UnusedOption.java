package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Options that a tool says it ignored. */
final class UnusedOption {
  private static final Pattern VARIABLE = Pattern.compile("\\s*+[A-Za-z_][\\w.-]*+\\s*+");
  private static final Pattern IGNORED =
      Pattern.compile(
          "argument unused during compilation: '([^']++)'|WARNING: unrecognized options: (.++)"
              + "|optimization flag '([^']++)' is not supported");

  private UnusedOption() {}

  static List<Finding> find(TextContext report) {
    var findings = new ArrayList<Finding>();
    Map<String, Excerpt> variables = cmakeVariables(report);
    if (!variables.isEmpty()) {
      String names = String.join(", ", variables.keySet());
      findings.add(finding("CMake did not use " + names + ".", List.copyOf(variables.values())));
    }
    for (Excerpt line :
        report.linesWith("argument unused", "unrecognized options", "is not supported")) {
      Matcher ignored = IGNORED.matcher(line.text());
      if (ignored.find()) {
        String option =
            ignored.group(ignored.group(1) != null ? 1 : ignored.group(2) != null ? 2 : 3);
        findings.add(finding("The tool ignored " + option + ".", List.of(line)));
      }
    }
    return findings;
  }

  /** The names under CMake's warning about variables that were not used. */
  static Map<String, Excerpt> cmakeVariables(TextContext report) {
    var variables = new LinkedHashMap<String, Excerpt>();
    boolean listing = false;
    for (Excerpt line : report.prose()) {
      if (listing && VARIABLE.matcher(line.text()).matches()) {
        variables.putIfAbsent(line.text().strip(), line);
      } else if (!line.text().isBlank()) {
        listing = line.text().contains("Manually-specified variables were not used");
      }
    }
    return variables;
  }

  private static Finding finding(String message, List<Excerpt> evidence) {
    return new Finding(
        "unused-option",
        message,
        "Check the spelling, and whether this version renamed it: the build ran without it.",
        evidence,
        Map.of());
  }
}
