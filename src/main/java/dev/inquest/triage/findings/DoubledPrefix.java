package dev.inquest.triage.findings;

import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Finding;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * {@code -DDNAME} typed for {@code -DNAME}. The build then runs without the setting, and reports no
 * error.
 */
final class DoubledPrefix {
  /** Many real names start with D, as DEBUG and DBUS_LIBS do, so a typo needs more evidence. */
  private static final Pattern SURE =
      Pattern.compile(
          "D(?:(?:CMAKE|LLVM|CLANG|LLDB?|MLIR|POLLY|LIBCXX\\w{0,3}|COMPILER_RT|SWIFT|BUILD|WITH|ENABLE|USE|HAVE)_|NDEBUG$)");

  /** D and a consonant, which starts no English word, though it may start an abbreviation. */
  private static final Pattern LIKELY = Pattern.compile("D[B-DF-HJ-NP-QSTVXZ][A-Z]");

  private DoubledPrefix() {}

  static List<Finding> find(TextContext report) {
    Set<String> defined = new HashSet<>();
    report.commands().forEach(command -> defined.addAll(names(command)));
    Set<String> unused = UnusedOption.cmakeVariables(report).keySet();
    var findings = new ArrayList<Finding>();
    for (Invocation command : report.commands()) {
      List<String> names = names(command);
      boolean hasSureTypo = names.stream().anyMatch(name -> SURE.matcher(name).lookingAt());
      List<String> typos =
          names.stream()
              .filter(name -> name.length() > 3 && (name.startsWith("-D") || name.startsWith("D")))
              .filter(
                  name ->
                      name.startsWith("-D")
                          || SURE.matcher(name).lookingAt()
                          || defined.contains(name.substring(1))
                          || (LIKELY.matcher(name).lookingAt()
                              && (hasSureTypo || unused.contains(name))))
              .distinct()
              .toList();
      if (!typos.isEmpty()) {
        findings.add(finding(command, typos));
      }
    }
    return findings;
  }

  private static List<String> names(Invocation command) {
    return Options.parse(command).stream()
        .map(Option::name)
        .filter(name -> name.startsWith("-D"))
        .map(name -> name.substring(2))
        .toList();
  }

  private static Finding finding(Invocation command, List<String> typos) {
    List<String> meant = typos.stream().map(name -> name.replaceFirst("^-?D", "")).toList();
    String corrected =
        Options.parse(command).stream()
            .filter(
                option ->
                    option.name().startsWith("-D") && typos.contains(option.name().substring(2)))
            .map(option -> option.text().replaceFirst("^-D\\s*-?D", "-D"))
            .distinct()
            .collect(Collectors.joining(" "));
    String written = typos.stream().map(name -> "-D" + name).collect(Collectors.joining(" "));
    return new Finding(
        "doubled-option-prefix",
        "The -D is doubled in this "
            + command.programName()
            + " command, so it never sets "
            + String.join(", ", meant)
            + ".",
        "Run it again with " + corrected + ". The results so far come from a build without that.",
        List.of(TextContext.excerpt(command, written)),
        Map.of());
  }
}
