package dev.inquest.ui.shell;

import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * A tab: where it goes, and when it is there.
 *
 * @param present whether the tab is shown at all; {@link Panes#reveal} shows it regardless
 * @param leads whether a case opens on this tab
 * @param count a number beside the title, unless it is 0
 */
public record PaneSpec(
    Id id,
    Supplier<Pane> factory,
    Predicate<View> present,
    Predicate<View> leads,
    ToIntFunction<View> count) {
  /** Beside the frames, or below them. */
  public enum Area {
    DETAIL,
    TOOL
  }

  /** Every tab, in order. A tall one is given most of the window while it is selected. */
  public enum Id {
    SOURCE("Source", Area.DETAIL, false),
    MACHINE("Machine", Area.DETAIL, false),
    IR("IR", Area.DETAIL, false),
    COMMAND("Command", Area.DETAIL, false),
    NAME("Name", Area.DETAIL, false),
    ORIGINAL("Original", Area.DETAIL, false),
    ISSUE("Issue", Area.TOOL, true),
    FINDINGS("Findings", Area.TOOL, false),
    THREADS("Threads", Area.TOOL, false),
    MEMORY("Memory", Area.TOOL, false),
    MODULES("Modules", Area.TOOL, false),
    FILES("Files", Area.TOOL, false),
    SIMILAR("Similar", Area.TOOL, false),
    INVESTIGATION("Investigation", Area.TOOL, true),
    BISECTION("Bisection", Area.TOOL, true),
    REPORT("Report", Area.TOOL, true),
    NOTES("Notes", Area.TOOL, false);

    final String title;
    final Area area;
    final boolean tall;

    Id(String title, Area area, boolean tall) {
      this.title = title;
      this.area = area;
      this.tall = tall;
    }
  }

  public static PaneSpec of(Id id, Supplier<Pane> factory) {
    return new PaneSpec(id, factory, _ -> true, _ -> false, _ -> 0);
  }

  public PaneSpec presentWhen(Predicate<View> condition) {
    return new PaneSpec(id, factory, condition, leads, count);
  }

  public PaneSpec leadingWhen(Predicate<View> condition) {
    return new PaneSpec(id, factory, present, condition, count);
  }

  public PaneSpec counting(ToIntFunction<View> number) {
    return new PaneSpec(id, factory, present, leads, number);
  }
}
