package dev.inquest.report.plain;

import dev.inquest.command.CommandLines;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.Headline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A failure without its stacks: a headline, then a label and a value on each line. */
public final class FailureText {
  private static final int LABEL_WIDTH = 14;
  private static final int GLANCE_WIDTH = 200;
  private static final int GLANCE_LINES = 6;

  private final Detail detail;
  private final List<String> lines = new ArrayList<>();

  private FailureText(Detail detail) {
    this.detail = detail;
  }

  public static List<String> lines(Failure failure, Headline headline, Detail detail) {
    var text = new FailureText(detail);
    text.lines.add(Printable.line(headline.title()) + "  [" + failure.kind().id() + "]");
    text.facts(failure);
    return text.lines;
  }

  private void facts(Failure failure) {
    Optional<String> diagnosis =
        failure.kind() == Failure.Kind.SANITIZER ? Optional.empty() : Headline.diagnosis(failure);
    add("Diagnosis", diagnosis.map(StringUtils::capitalize).orElse(null));
    add("Message", failure.message());
    add("Location", failure.location() == null ? null : failure.location().toString());
    add("Pass", failure.pass());
    symbols(failure, Symbol.Role.SUBJECT, "Compiling");
    symbols(failure, Symbol.Role.UNDEFINED, "Undefined");
    symbols(failure, Symbol.Role.DUPLICATE, "Duplicate");
    add("IR", failure.ir().stream().map(Excerpt::text).toList());
    if (detail != Detail.GLANCE) {
      add("Context", failure.context().stream().map(Excerpt::text).toList());
    }
    Tool tool = failure.tool();
    if (tool != null) {
      add("Tool", tool.nameAndVersion());
      add("Commit", tool.commit());
      add("Target", tool.target());
    }
    failure.details().forEach(this::add);
    if (detail != Detail.REPORT) {
      add("Command", failure.command() == null ? null : CommandLines.display(failure.command()));
      add("Signature", failure.signature());
    }
  }

  private void symbols(Failure failure, Symbol.Role role, String label) {
    boolean shorten = detail == Detail.GLANCE && role == Symbol.Role.SUBJECT;
    add(
        label,
        failure.symbols().stream()
            .filter(symbol -> symbol.role() == role)
            .map(symbol -> shorten ? Demangler.shortForm(symbol.demangled()) : symbol.demangled())
            .toList());
  }

  private void add(String label, @Nullable String value) {
    add(label, value == null ? List.of() : List.of(value));
  }

  /** Every line repeats the label, so that a value with line breaks cannot forge another field. */
  private void add(String label, List<String> values) {
    String start =
        "  " + Printable.line(label) + " ".repeat(Math.max(0, LABEL_WIDTH - label.length()) + 2);
    List<String> all =
        values.stream()
            .flatMap(value -> Printable.text(value).lines())
            .filter(line -> !line.isBlank())
            .toList();
    boolean glance = detail == Detail.GLANCE;
    int shown = glance && all.size() > GLANCE_LINES + 1 ? GLANCE_LINES : all.size();
    for (String line : all.subList(0, shown)) {
      lines.add(start + (glance ? Printable.clip(line.strip(), GLANCE_WIDTH) : line.strip()));
    }
    if (shown < all.size()) {
      lines.add(start + "... " + (all.size() - shown) + " more lines");
    }
  }
}
