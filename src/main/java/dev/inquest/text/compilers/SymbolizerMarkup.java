package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;

/** LLVM's symbolizer markup: modules and their mappings, then bare addresses. */
public final class SymbolizerMarkup {
  private static final String PART = "markup";
  private static final Regex MODULE = Regex.of("\\{\\{\\{module:(\\w++):(.*):elf:(\\h++)\\}\\}\\}");
  private static final Regex MAPPING =
      Regex.of(
          "\\{\\{\\{mmap:((?:0x)?\\h++):((?:0x)?\\h++):load:(\\w++):\\w*+:((?:0x)?\\h++)\\}\\}\\}");
  private static final Regex FRAME =
      Regex.of("\\{\\{\\{bt:(\\d++):((?:0x)?\\h++)(?::(ra|pc))?\\}\\}\\}");

  public static final List<Rule> RULES =
      List.of(Rule.opens("\\{\\{\\{(reset\\}|module:|bt:\\d)", SymbolizerMarkup::read));

  private SymbolizerMarkup() {}

  private static Fragment read(LineCursor cursor, MatchResult first) {
    Event event = first.group(1).startsWith("reset") ? null : cursor.recent(PART, Reach.NEAR);
    Fragment markup = Fragment.notice(Kind.CRASH, PART).into(event);
    var modules = new TreeMap<String, LoadedModule>();
    var frames = new ArrayList<Frame>();
    for (int at = 0, misses = 0; misses < Reach.ADJACENT.lines; at++) {
      String text = cursor.text(at);
      MatchResult m = FRAME.in(text);
      if (!frames.isEmpty() && (m == null ? text.contains("{{{") : m.group(1).equals("0"))) {
        break;
      } else if (m != null) {
        frames.add(
            Frame.builder()
                .address(Numbers.hex(m.group(2)))
                .returnAddress(!"pc".equals(m.group(3)))
                .span(cursor.span(at))
                .build());
      } else if ((m = MODULE.in(text)) != null) {
        modules.put(
            m.group(1),
            new LoadedModule(
                m.group(2), null, null, m.group(3).toLowerCase(Locale.ROOT), null, null));
      } else if ((m = MAPPING.in(text)) != null) {
        map(modules, m);
      }
      misses = m == null ? misses + 1 : 0;
      markup.line(m == null ? 0 : at);
    }
    modules.values().forEach(markup::module);
    boolean further = event != null && event.hasStack();
    return markup.stack(further ? "Further stack" : "", !further, FrameFormat.MARKED, frames);
  }

  private static void map(Map<String, LoadedModule> modules, MatchResult mapping) {
    Long address = Numbers.hex(mapping.group(1));
    Long size = Numbers.hex(mapping.group(2));
    Long relative = Numbers.hex(mapping.group(4));
    LoadedModule known = modules.get(mapping.group(3));
    if (address != null && size != null && relative != null && known != null) {
      long extent = Math.max(known.size() == null ? 0 : known.size(), relative + size);
      modules.put(
          mapping.group(3),
          new LoadedModule(known.path(), address - relative, extent, known.codeId(), null, null));
    }
  }
}
