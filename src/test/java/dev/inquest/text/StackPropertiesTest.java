package dev.inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A stack is the same with one more column, a prefix, or another program's lines among its own. */
class StackPropertiesTest {
  private static final List<String> COLUMNS =
      List.of(" (sp=0x7ffd%04d)", " [cpu %d]", "\t%d", " fp=0x7ffd%04d", " (%d bytes of stack)");
  private static final List<String> PREFIXES =
      List.of(
          "deck-%d.log: ",
          "<%d> crew | ", "[W %d hull] ", "12:00:01 mast[%d]: ", "INFO (pid %d) rig - ");
  private static final List<String> FOREIGN =
      List.of(
          "worker %d is idle",
          "[%d/900] Building CXX object a.o", "GET /tides took %d ms", "warning: %d retries left");

  @Provide
  Arbitrary<Path> withStacks() {
    return Arbitraries.of(
        Cases.in("").stream().filter(file -> frameLines(Cases.text(file)).size() > 1).toList());
  }

  @Property(seed = "1", tries = 400)
  void oneMoreColumn(@ForAll("withStacks") Path file, @ForAll long seed) {
    var random = new Random(seed);
    String column = COLUMNS.get(random.nextInt(COLUMNS.size()));
    assertSameStacks(file, line -> line + column.formatted(random.nextInt(9000)), false);
  }

  @Property(seed = "1", tries = 400)
  void aPrefix(@ForAll("withStacks") Path file, @ForAll long seed) {
    var random = new Random(seed);
    String prefix = PREFIXES.get(random.nextInt(PREFIXES.size())).formatted(random.nextInt(9000));
    assertSameStacks(file, line -> prefix + line, true);
  }

  @Property(seed = "1", tries = 400)
  void foreignLines(@ForAll("withStacks") Path file, @ForAll long seed) {
    var random = new Random(seed);
    assertSameStacks(
        file,
        line ->
            random.nextInt(3) > 0
                ? line
                : line
                    + "\n"
                    + FOREIGN.get(random.nextInt(FOREIGN.size())).formatted(random.nextInt(900)),
        false);
  }

  /** Changes the last line of each frame, or every line from the first frame to the last. */
  private static void assertSameStacks(Path file, UnaryOperator<String> change, boolean between) {
    String text = Cases.text(file);
    NavigableSet<Integer> rows = frameLines(text);
    List<String> lines = new ArrayList<>(text.lines().toList());
    int first =
        lineAt(
            text,
            Cases.failures(text).stream()
                .flatMap(failure -> failure.stacks().stream())
                .flatMap(stack -> stack.frames().stream())
                .mapToLong(frame -> frame.span().start())
                .min()
                .orElseThrow());
    for (int at = first; at <= rows.last(); at++) {
      if (between || rows.contains(at)) {
        lines.set(at, change.apply(lines.get(at)));
      }
    }
    String changed = String.join("\n", lines) + "\n";
    assertThat(stacks(changed)).as("%s%n%s", file, lines.get(rows.first())).isEqualTo(stacks(text));
  }

  /** Where each frame ends. JSON has no columns, and a cut line has no end. */
  private static NavigableSet<Integer> frameLines(String text) {
    var lines = new TreeSet<Integer>();
    if (!text.contains("\"procName\"")) {
      Cases.failures(text).stream()
          .flatMap(failure -> failure.stacks().stream())
          .flatMap(stack -> stack.frames().stream())
          .filter(frame -> !frame.label().endsWith(Frame.CUT))
          .forEach(frame -> lines.add(lineAt(text, frame.span().end())));
    }
    return lines;
  }

  private static int lineAt(String text, long offset) {
    return (int) Document.of("text", text).text(0, offset).chars().filter(c -> c == '\n').count();
  }

  private static List<List<String>> stacks(String text) {
    return Cases.failures(text).stream()
        .flatMap(failure -> failure.stacks().stream())
        .map(
            stack ->
                stack.frames().stream()
                    .map(frame -> frame.label() + " " + frame.module() + " " + frame.location())
                    .toList())
        .toList();
  }
}
