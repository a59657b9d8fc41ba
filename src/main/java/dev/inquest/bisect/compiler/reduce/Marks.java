package dev.inquest.bisect.compiler.reduce;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Span;
import dev.inquest.text.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A signature as fixed strings, which a shell can look for far faster than Java can start. */
final class Marks {
  private static final int SHORTEST = 4;

  /** What changes as an input shrinks: numbers, names, types and whatever is quoted. */
  private static final Pattern VARYING =
      Pattern.compile(
          "`[^`]*`|(?<!\\w)'[^']*'|\"[^\"]*\"|<[^>]*>|\\([^)]*\\)|\\S*[\\d%@/\\\\]\\S*");

  private static final Pattern ADDRESS =
      Pattern.compile("^\\s*#?\\d+:?\\s|\\[0x\\p{XDigit}+]|(?<![+\\w])0x\\p{XDigit}{6,}");

  private Marks() {}

  /** Strings that {@code output}, from which {@code failure} was read, holds by that failure. */
  static List<String> of(Failure failure, String output) {
    var marks = new ArrayList<String>();
    String message =
        failure.message() == null ? "" : failure.message().lines().findFirst().orElse("");
    pieces(VARYING, message).limit(3).forEach(marks::add);
    if (failure.location() != null) {
      marks.add(failure.location().file() + ":" + failure.location().line());
    }
    String pass = failure.pass();
    if (pass != null) {
      // Other lines name passes too, such as those of -opt-bisect-limit.
      Stream.of("pass '" + pass + "'", "pass \"" + pass, "pass: " + pass, "[" + pass + "]")
          .filter(output::contains)
          .findFirst()
          .ifPresent(marks::add);
    }
    frame(failure, output).ifPresent(marks::add);
    // The verifier says the same of an input that is broken already, but then ends otherwise.
    Stream.of("Broken module found", "Broken function found").forEach(marks::add);
    return marks.stream().filter(output::contains).distinct().toList();
  }

  /** The frame that is to blame, less the addresses that differ from run to run. */
  private static Optional<String> frame(Failure failure, String output) {
    Frame blamed = failure.blamedFrame();
    Span span = blamed == null ? null : blamed.span();
    if (span == null) {
      return Optional.empty();
    }
    String line = Document.of("output", output).text(span).lines().findFirst().orElse("");
    return pieces(ADDRESS, line).max(Comparator.comparingInt(String::length));
  }

  private static Stream<String> pieces(Pattern separator, String text) {
    return separator
        .splitAsStream(text)
        .map(String::strip)
        .filter(piece -> piece.length() >= SHORTEST);
  }
}
