package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import java.util.ArrayList;
import java.util.List;

/** Apple's crash reports as JSON: .ips files, and the "Full Report" under a translated one. */
public final class AppleIps implements Dialect {
  private static final int MOST_LINES = 500_000;

  /** Where the search for an object's end last stopped, so that no line is searched twice. */
  private long searchedTo = -1;

  @Override
  public List<String> anchors() {
    return List.of("\"faultingThread\"", "\"imageOffset\"", "\"usedImages\"", "\"procName\"");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    if (!text.startsWith("{") || text.startsWith("{{") || cursor.line(0).start() <= searchedTo) {
      return;
    }
    if (text.contains("\"procName\"") || (text.equals("{") && isReport(cursor))) {
      var json = new StringBuilder(text);
      int lines = 1;
      for (int blanks = 0; !text.endsWith("}") && lines < MOST_LINES && blanks < 3; lines++) {
        json.append('\n').append(cursor.text(lines));
        blanks = cursor.line(lines).isBlank() ? blanks + 1 : 0;
        searchedTo = Math.max(searchedTo, cursor.line(lines).start());
        if (cursor.text(lines).equals("}") && !goesOn(cursor.text(lines + 1))) {
          lines++;
          break;
        }
      }
      JsonTree report = JsonTree.parse(json.toString());
      if (report.get("exception").exists() || report.get("threads").exists()) {
        Event event = cursor.begin(Kind.CRASH, "ips");
        for (int at = 1; at < Math.min(lines, report.lastLine() + 1); at++) {
          cursor.take(event, at);
        }
        describe(cursor, event, report);
      }
    }
  }

  private static boolean goesOn(String line) {
    return line.startsWith("}") || line.startsWith("]") || line.startsWith(",");
  }

  private static boolean isReport(Cursor cursor) {
    for (int below = 1; below < 60 && !cursor.text(below).equals("{"); below++) {
      if (cursor.text(below).startsWith("\"procName\"")) {
        return true;
      }
    }
    return false;
  }

  private static void describe(Cursor cursor, Event event, JsonTree report) {
    JsonTree exception = report.get("exception");
    String signal = exception.get("signal").text();
    if (exception.exists()) {
      AppleCrash.exception(
          event, exception.get("type").text() + (signal.isEmpty() ? "" : " (" + signal + ")"));
    }
    AppleCrash.codes(event, exception.get("subtype").text());
    event.detail(Failure.PROGRAM, report.get("procName").text());
    for (JsonTree library : report.get("asi").items()) {
      library.items().forEach(line -> AppleCrash.information(event, line.text()));
    }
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
      event.addStack(
          ("Thread " + index + " " + name).strip(),
          crashed,
          Layout.COLUMNS,
          frames(cursor, thread.get("frames"), images));
    }
    event.addStack(
        "Last Exception Backtrace",
        false,
        Layout.COLUMNS,
        frames(cursor, report.get("lastExceptionBacktrace"), images));
  }

  private static List<Frame> frames(Cursor cursor, JsonTree list, List<JsonTree> images) {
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
              .span(cursor.span(item.firstLine()));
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
