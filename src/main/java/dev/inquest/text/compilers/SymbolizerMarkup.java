package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;

/** LLVM's symbolizer markup: modules and their mappings, then bare addresses. */
public final class SymbolizerMarkup implements Dialect {
  private static final String PART = "markup";
  private static final Shape RESET = Shape.of("\\{\\{\\{reset\\}\\}\\}");
  private static final Shape MODULE = Shape.of("\\{\\{\\{module:(\\w++):(.*):elf:(\\h++)\\}\\}\\}");
  private static final Shape MAPPING =
      Shape.of(
          "\\{\\{\\{mmap:((?:0x)?\\h++):((?:0x)?\\h++):load:(\\w++):\\w*+:((?:0x)?\\h++)\\}\\}\\}");
  private static final Shape FRAME =
      Shape.of("\\{\\{\\{bt:(\\d++):((?:0x)?\\h++)(?::(ra|pc))?\\}\\}\\}");

  private final Map<String, LoadedModule> modules = new HashMap<>();

  @Override
  public List<String> anchors() {
    return List.of("{{{bt:0", "{{{module:");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    if (!text.contains("{{{")) {
      return;
    }
    MatchResult m;
    if (RESET.isIn(text)) {
      modules.clear();
      cursor.notice(Kind.CRASH, PART);
    } else if ((m = MODULE.in(text)) != null) {
      String id = m.group(3).toLowerCase(Locale.ROOT);
      modules.put(m.group(1), new LoadedModule(m.group(2), null, null, id, null, null));
      cursor.take(event(cursor));
    } else if ((m = MAPPING.in(text)) != null) {
      map(m);
      cursor.take(event(cursor));
    } else if (FRAME.isIn(text)) {
      readFrames(cursor, event(cursor));
    }
  }

  private static Event event(Cursor cursor) {
    Event event = cursor.recent(PART, Cursor.NEAR);
    return event != null ? event : cursor.notice(Kind.CRASH, PART);
  }

  private void map(MatchResult mapping) {
    Long address = Numbers.hex(mapping.group(1));
    Long size = Numbers.hex(mapping.group(2));
    Long relative = Numbers.hex(mapping.group(4));
    if (address != null && size != null && relative != null) {
      modules.computeIfPresent(
          mapping.group(3),
          (_, known) ->
              new LoadedModule(
                  known.path(),
                  address - relative,
                  Math.max(known.size() == null ? 0 : known.size(), relative + size),
                  known.codeId(),
                  null,
                  null));
    }
  }

  private void readFrames(Cursor cursor, Event event) {
    var frames = new ArrayList<Frame>();
    for (int at = 0, misses = 0; misses < 3; at++) {
      MatchResult frame = FRAME.in(cursor.text(at));
      if (frame != null && !frames.isEmpty() && frame.group(1).equals("0")) {
        break;
      }
      misses = frame == null ? misses + 1 : 0;
      if (frame != null) {
        frames.add(
            Frame.builder()
                .address(Numbers.hex(frame.group(2)))
                .returnAddress(!"pc".equals(frame.group(3)))
                .span(cursor.span(at))
                .build());
        cursor.take(event, at);
      }
    }
    modules.keySet().stream().sorted().map(modules::get).forEach(event::module);
    event.addStack(
        event.hasStack() ? "Further stack" : "", !event.hasStack(), Layout.MARKED, frames);
  }
}
