package dev.inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;
import dev.inquest.triage.Triage;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says in one line what a failure holds, so that a test can give all of it. */
final class Reads {
  private Reads() {}

  /** Each summary is {@code kind tool: message @place in pass {symbols} [stack] [stack]}. */
  static void reads(String text, String... summaries) {
    assertThat(Cases.failures(text).stream().map(Reads::summary)).containsExactly(summaries);
  }

  /** The one failure of the text, with a star before the blamed frame. */
  static void blames(String text, String summary) {
    reads(text, summary.replace("[*", "[").replace(", *", ", "));
    Failure failure = Triage.of(Cases.failures(text).getFirst());
    Frame blamed = failure.blamedFrame();
    assertThat(summary)
        .containsPattern(
            blamed == null
                ? "^(?!.*(?:\\[|, )\\*)"
                : "\\*" + Pattern.quote(blamed.label()) + "[,\\]]");
  }

  private static String summary(Failure failure) {
    var text = new StringBuilder(failure.kind().id());
    text.append(failure.tool() == null ? "" : " " + failure.tool().name());
    text.append(failure.message() == null ? "" : ": " + failure.message());
    text.append(failure.location() == null ? "" : " @" + failure.location().brief());
    text.append(failure.pass() == null ? "" : " in " + failure.pass());
    if (!failure.symbols().isEmpty()) {
      text.append(
          failure.symbols().stream()
              .map(Symbol::demangled)
              .collect(Collectors.joining("; ", " {", "}")));
    }
    failure.stacks().forEach(stack -> text.append(' ').append(labels(stack.frames())));
    return text.toString();
  }

  private static List<String> labels(List<Frame> frames) {
    return frames.stream().map(Frame::label).toList();
  }
}
