package dev.inquest.ui.report;

import dev.inquest.report.Report;
import dev.inquest.report.redact.Hidden;
import dev.inquest.ui.controls.CodeView;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A report's text, with its headings and what stands in for hidden values marked. */
final class ReportPreview {
  private static final Pattern HEADING = Pattern.compile("#{2,3} .*|h[234]\\. .*|<h[12]>.*");

  private ReportPreview() {}

  static CodeView.Content of(Report report) {
    Pattern standIns =
        Pattern.compile(
            report.hidden().stream()
                .map(Hidden::replacement)
                .distinct()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "\\b(?=.)(?:", ")\\b")));
    return CodeView.Content.of(
        report
            .text()
            .lines()
            .map(
                line ->
                    line.strip().equals(report.title())
                        ? CodeView.Line.styled(line, "emphasis")
                        : styled(line, standIns))
            .toList());
  }

  private static CodeView.Line styled(String line, Pattern standIns) {
    if (HEADING.matcher(line).matches()) {
      return CodeView.Line.styled(line, "emphasis");
    }
    return new CodeView.Line(
        line,
        standIns
            .matcher(line)
            .results()
            .filter(match -> match.end() > match.start())
            .map(match -> new CodeView.Styled(match.start(), match.end(), "stand-in"))
            .toList());
  }
}
