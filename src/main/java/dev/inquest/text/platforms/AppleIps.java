package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Apple's crash reports as JSON: .ips files, and the "Full Report" under a translated one. */
public final class AppleIps {
  private static final int MOST_LINES = 500_000;

  /** How many lines above {@code "procName"} the JSON object may start. */
  private static final int MOST_ABOVE = 60;

  private static final String NAME = "\"procName\"";

  public static final List<Rule> RULES =
      List.of(Rule.opens("^(?:\\{.*)?" + NAME, (cursor, _) -> read(cursor)));

  private AppleIps() {}

  private static @Nullable Fragment read(LineCursor cursor) {
    int first = 0;
    while (first > -MOST_ABOVE
        && !(first == 0 ? cursor.text().startsWith("{") : cursor.text(first).equals("{"))) {
      first--;
    }
    if (!cursor.text(first).startsWith("{")) {
      return null;
    }
    var json = new StringBuilder(cursor.text(first));
    boolean ended = first == 0 && cursor.text().endsWith("}");
    for (int at = first + 1, blanks = 0; !ended && at < MOST_LINES && blanks < 3; at++) {
      json.append('\n').append(cursor.text(at));
      blanks = cursor.line(at).isBlank() ? blanks + 1 : 0;
      ended =
          (cursor.text(at).equals("}") && !continues(cursor.text(at + 1)))
              || (at > 0 && cursor.text(at).contains(NAME));
    }
    JsonTree report = JsonTree.parse(json.toString());
    return report.get("exception").exists() || report.get("threads").exists()
        ? describe(cursor, first, report).lines(first, first + report.lastLine())
        : null;
  }

  private static boolean continues(String line) {
    return line.startsWith("}") || line.startsWith("]") || line.startsWith(",");
  }

  private static Fragment describe(LineCursor cursor, int first, JsonTree report) {
    JsonTree exception = report.get("exception");
    String signal = exception.get("signal").text();
    String type =
        exception.exists()
            ? exception.get("type").text() + (signal.isEmpty() ? "" : " (" + signal + ")")
            : null;
    Fragment event =
        Fragment.start(Kind.CRASH, "ips")
            .outcome(type)
            .detail(Failure.PROGRAM, report.get("procName").text());
    AppleCrash.codes(event, exception.get("subtype").text());
    List<String> said =
        report.get("asi").items().stream()
            .flatMap(library -> library.items().stream())
            .map(JsonTree::text)
            .toList();
    AppleCrash.information(event, said, type);
    List<JsonTree> images = report.get("usedImages").items();
    for (JsonTree image : images) {
      Long base = image.get("base").number();
      if (base != null && image.get("path").exists()) {
        AppleCrash.image(
            event,
            image.get("path").text(),
            base,
            image.get("size").number(),
            image.get("uuid").text());
      }
    }
    List<JsonTree> threads = report.get("threads").items();
    Long faulting = report.get("faultingThread").number();
    for (int index = 0; index < threads.size(); index++) {
      JsonTree thread = threads.get(index);
      boolean crashed = faulting != null ? faulting == index : thread.get("triggered").exists();
      String name = thread.get(thread.get("name").exists() ? "name" : "queue").text();
      event.stack(
          ("Thread " + index + " " + name).strip(),
          crashed,
          FrameFormat.COLUMNS,
          frames(cursor, first, thread.get("frames"), images));
    }
    return event.stack(
        "Last Exception Backtrace",
        false,
        FrameFormat.COLUMNS,
        frames(cursor, first, report.get("lastExceptionBacktrace"), images));
  }

  private static List<Frame> frames(
      LineCursor cursor, int first, JsonTree list, List<JsonTree> images) {
    var frames = new ArrayList<Frame>();
    for (JsonTree item : list.items()) {
      Long offset = item.get("imageOffset").number();
      Long index = item.get("imageIndex").number();
      Long line = item.get("sourceLine").number();
      Frame.Builder frame =
          FrameReader.named(item.get("symbol").text())
              .offset(offset)
              .functionOffset(item.get("symbolLocation").number())
              .inlined(item.get("inline").exists())
              .span(cursor.span(first + item.firstLine()));
      if (item.get("sourceFile").exists()) {
        frame.location(
            new Location(
                item.get("sourceFile").text(),
                line == null || line == 0 ? null : line.intValue(),
                null));
      }
      if (index != null && index >= 0 && index < images.size()) {
        JsonTree image = images.get(index.intValue());
        Long base = image.get("base").number();
        frame.module(image.get("path").exists() ? image.get("path").text() : null);
        frame.address(base == null || offset == null ? null : base + offset);
      }
      frames.add(frame.build());
    }
    return frames;
  }
}
