package dev.inquest.text.programs;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Location;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Failed assertions, as each C library and some runtimes word them. */
public final class Assertions implements Dialect {
  private static final String FILE = "(?<file>(?:[A-Za-z]:)?[^\\s:]++)";
  private static final String AT =
      "(?:^|(?<=\\s)|ERROR:)(?:(?<program>[^\\s:]++): )?" + FILE + ":(?<line>\\d++):";

  private static final List<Shape> WORDINGS =
      List.of(
          // glibc, libstdc++ and bionic
          Shape.of(
              AT + " (?:(?<function>.*): )?(?<message>[Aa]ssertion [`'\"]?.*['`\"] failed\\.?)"),
          // macOS, the BSDs and Swift's own
          Shape.of(
              "(?<message>Assertion failed: .*), function (?<function>.+?)(?:, file| at)"
                  + " (?<file>.+?)(?:, line |:)(?<line>\\d++)"),
          // Windows and Solaris
          Shape.of("(?<message>Assertion failed: .*), file (?<file>.+), line (?<line>\\d++)"),
          // musl
          Shape.of(
              "(?<message>Assertion failed: .*) \\((?<file>\\S+): (?<function>\\S+):"
                  + " (?<line>\\d++)\\)$"),
          // systemd
          Shape.of(
              "(?<message>Assertion '.*' failed) at "
                  + FILE
                  + ":(?<line>\\d++), function (?<function>\\w++)"),
          // GLib
          Shape.of(
              AT
                  + "(?<function>\\S+): (?<message>assertion failed(?::| \\().*|code should not be"
                  + " reached)"),
          // libc++ and Open vSwitch
          Shape.of(
              "(?:^|[\\s|])(?<file>[^\\s:|]++):(?<line>\\d++): (?:libc\\+\\+ Hardening"
                  + " )?(?<message>assertion (?!failed).* failed(?:: .*| in \\w++\\(\\)|$))"),
          // Swift's runtime, now and before 5.4
          Shape.of(
              "^(?<file>\\S+\\.swift):(?<line>\\d++): (?<message>(?:Fatal error|Precondition"
                  + " failed|Assertion failed).*)"),
          Shape.of(
              "^(?<message>(?:[Ff]atal error|Precondition failed).*): file (?<file>.+\\.swift),"
                  + " line (?<line>\\d++)"),
          // Mozilla
          Shape.of(
              "(?<message>(?:Assertion failure: .*(?=, at )|Hit MOZ_CRASH\\(.*\\))),? at"
                  + " (?<file>\\S+):(?<line>\\d++)"),
          // Any of them, with the place cut off
          Shape.of(
              "(?:^|^(?<function>.*\\)(?: const)?): |\\): | const: |\\]: |\\[\\.\\.\\.\\]"
                  + " )(?<message>Assertion `.*' failed\\.?)`?$"));

  private static final Shape QUOTED = Shape.of("[\\]:#] ++(Assertion `.*' failed)\\.?$");
  private static final Shape FIELD = Shape.of("^(File|Line|Expression): (.+)");
  private static final Shape PLACE = Shape.of("^(.+?), Line (\\d++)");
  private static final Shape DIAGNOSTIC = Shape.of("static assertion|: (?:error|note|warning): ");

  private record Assertion(
      String message,
      @Nullable Location location,
      @Nullable String program,
      @Nullable String function) {}

  @Override
  public List<String> anchors() {
    return List.of("ssertion `", "ssertion '", "ssertion \"", "ssertion fail", "Fatal error: ");
  }

  @Override
  public void read(Cursor cursor) {
    if (cursor.text().endsWith("ssertion failed!") || cursor.text().endsWith("Assertion Failed!")) {
      readBox(cursor);
      return;
    }
    Assertion assertion = parse(cursor.text());
    String quoted = assertion == null ? QUOTED.group(cursor.text()) : null;
    if (assertion != null) {
      fill(cursor.cause(Kind.CRASH, assertion.message()), assertion);
    } else if (quoted != null && !DIAGNOSTIC.isIn(cursor.text())) {
      cursor.minor().message = quoted + ".";
    }
  }

  /** The fields of the message box that Windows shows, which MinGW also prints. */
  private static void readBox(Cursor cursor) {
    var fields = new HashMap<String, String>();
    int last = 0;
    for (; last < 10 && !fields.containsKey("Expression"); last++) {
      MatchResult field = FIELD.in(cursor.text(last + 1));
      if (field != null) {
        fields.put(field.group(1), field.group(2));
      }
    }
    if (fields.containsKey("Expression")) {
      Event event = cursor.cause(Kind.CRASH, "Assertion failed: " + fields.get("Expression"));
      MatchResult place = PLACE.in(fields.get("File") + ", Line " + fields.get("Line"));
      event.location =
          place == null ? null : Numbers.location(place.group(1), place.group(2), null);
      for (int at = 1; at <= last; at++) {
        cursor.take(event, at);
      }
    }
  }

  /** Reads an assertion that a report quotes. Returns false if the text is none. */
  public static boolean describe(Event event, String text) {
    Assertion assertion = parse(text);
    if (assertion != null) {
      fill(event, assertion);
    }
    return assertion != null;
  }

  private static void fill(Event event, Assertion assertion) {
    event.message = assertion.message();
    event.location = assertion.location();
    event.detail(Failure.PROGRAM, assertion.program());
    event.detail("In function", assertion.function());
  }

  private static @Nullable Assertion parse(String text) {

    for (Shape wording : WORDINGS) {
      MatchResult m = wording.in(text);
      if (m != null && !DIAGNOSTIC.isIn(text)) {
        String file = optional(m, "file");
        String program = optional(m, "program");
        return new Assertion(
            m.group("message"),
            file == null ? null : Numbers.location(file, m.group("line"), null),
            program == null ? null : ForeignPaths.fileName(program),
            optional(m, "function"));
      }
    }
    return null;
  }

  private static @Nullable String optional(MatchResult match, String group) {
    return match.namedGroups().containsKey(group) ? match.group(group) : null;
  }
}
