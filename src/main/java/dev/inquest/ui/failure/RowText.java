package dev.inquest.ui.failure;

import dev.inquest.demangle.NameFinder;
import dev.inquest.model.Frame;
import dev.inquest.ui.shell.NameStyle;
import java.util.ArrayList;

/** A row in words. */
final class RowText {
  private RowText() {}

  static String main(FrameListRow row, NameStyle names) {
    return switch (row) {
      case FrameListRow.Expander expander -> expander.title();
      case FrameListRow.OfFrame of -> names.spell(of.frame());
      case FrameListRow.OfSymbol of -> names.spell(of.symbol().raw());
      case FrameListRow.OfContext of ->
          NameFinder.replace(of.excerpt().text(), name -> names.spell(name.mangled()))
              .replaceAll("^>>>\\s*|(\\s)+", "$1")
              .replace('\n', ' ');
      case FrameListRow.Fact fact -> fact.name() + ": " + fact.value().replace('\n', ' ');
    };
  }

  /** Where a frame is: its line, else its module unless its name already says that. */
  static String place(Frame frame) {
    if (frame.location() != null) {
      return frame.location().brief();
    }
    String module = frame.moduleName();
    return module == null || (frame.function() == null && frame.offset() != null) ? "" : module;
  }

  static String forCopying(FrameListRow row, NameStyle names) {
    if (row instanceof FrameListRow.OfFrame of) {
      Frame frame = of.frame();
      return ("#"
              + of.number()
              + " "
              + names.spell(frame)
              + " "
              + (frame.location() == null ? place(frame) : frame.location()))
          .strip();
    }
    return main(row, names);
  }

  /** All that is known of it, for a tooltip. */
  static String whole(FrameListRow row) {
    var lines = new ArrayList<String>();
    lines.add(main(row, NameStyle.FULL));
    if (row instanceof FrameListRow.OfFrame of) {
      Frame frame = of.frame();
      if (frame.location() != null) {
        lines.add(frame.location().toString());
      }
      if (frame.module() != null) {
        lines.add(
            frame.module()
                + (frame.offset() == null ? "" : "+0x" + Long.toHexString(frame.offset())));
      }
      lines.add(
          switch (frame.origin()) {
            case REPORTED -> "";
            case REGISTERS -> "From the thread's registers";
            case UNWIND_TABLE -> "Found by unwind tables";
            case FRAME_POINTER -> "Found by the frame pointer";
            case SCAN -> "A guess: found by scanning the stack";
          });
      if (frame.naming() == Frame.Naming.UNCHECKED_SYMBOLS) {
        lines.add("Named from a file that could not be proved to be this build");
      }
    }
    lines.removeIf(String::isEmpty);
    return String.join("\n", lines);
  }
}
