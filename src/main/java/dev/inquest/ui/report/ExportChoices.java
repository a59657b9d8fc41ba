package dev.inquest.ui.report;

import dev.inquest.model.Case;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.ReportSection;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Exports;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user has chosen for the open case's exports. Each case starts from the safe choices. */
final class ExportChoices {
  private final Shell shell;
  private final Set<ReportSection> omitted = new HashSet<>(Choices.SAFE.omitted());
  private @Nullable Tracker tracker;
  private @Nullable String caseId;
  private final Set<Extra> extras = EnumSet.noneOf(Extra.class);
  private List<String> askedAbout = List.of();
  private boolean outsideAllowed;
  private Runnable listener = () -> {};

  ExportChoices(Shell shell) {
    this.shell = shell;
    // Panes are notified before this listener, so each getter also checks the case.
    shell.session().onChange((_, _) -> followCase());
  }

  private void followCase() {
    String open = shell.session().view().caseId();
    if (!Objects.equals(open, caseId)) {
      caseId = open;
      omitted.clear();
      omitted.addAll(Choices.SAFE.omitted());
      tracker = null;
      extras.clear();
      askedAbout = List.of();
    }
  }

  void onChange(Runnable changed) {
    listener = changed;
  }

  /** The open case's exports, as chosen now. Any thread may use them. */
  Exports exports(boolean dumps) {
    followCase();
    View view = shell.session().view();
    int failure = Exports.clearestLike(view.analysis(), view.selection().failure());
    boolean outside = outsideAllowed && !mustAsk();
    return new Exports(
        subject(),
        new Choices(failure, omitted, extras)
            .with(Extra.OUTSIDE_FILES, outside)
            .with(Extra.DUMPS, dumps),
        shell.workspace().folders());
  }

  Case subject() {
    return Objects.requireNonNull(shell.session().view().current());
  }

  Tracker tracker() {
    followCase();
    View view = shell.session().view();
    return tracker != null
        ? tracker
        : view.verdict().isPresent() ? Trackers.COMMENT : Trackers.suiting(view.failure());
  }

  /** Whether the compiler has read files of the user's that they have not been asked about. */
  boolean mustAsk() {
    return !askedAbout.containsAll(Exports.outsideFiles(subject()));
  }

  void setTracker(Tracker chosen) {
    tracker = chosen;
    listener.run();
  }

  void setShown(ReportSection section, boolean shown) {
    if (shown) {
      omitted.remove(section);
    } else {
      omitted.add(section);
    }
    listener.run();
  }

  void set(Extra extra, boolean chosen) {
    if (chosen) {
      extras.add(extra);
    } else {
      extras.remove(extra);
    }
    listener.run();
  }

  void answerAboutOutsideFiles(List<String> files, boolean allowed) {
    askedAbout = files;
    outsideAllowed = allowed;
    listener.run();
  }
}
