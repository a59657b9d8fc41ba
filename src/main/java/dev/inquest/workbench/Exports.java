package dev.inquest.workbench;

import dev.inquest.cases.Bug;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Folders;
import dev.inquest.platform.LocalUser;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.Composer;
import dev.inquest.report.Report;
import dev.inquest.report.ReportJson;
import dev.inquest.report.ReportSection;
import dev.inquest.report.content.Material;
import dev.inquest.report.share.Bundle;
import dev.inquest.report.share.Disclosure;
import dev.inquest.report.share.Omitted;
import dev.inquest.report.share.Reproducer;
import dev.inquest.report.share.ReproducerFinder;
import dev.inquest.report.share.SharedCase;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every way in which a case leaves Inquest. Nothing is sent anywhere: the user does that.
 *
 * @param folders where the case's runs are; without them, no redacted reproducer is run again
 */
public record Exports(Case subject, Choices choices, @Nullable Folders folders) {
  public Exports {
    subject = subject.withResults(IssueVerdict.standing(subject.results()));
  }

  public Exports(Case subject, Choices choices) {
    this(subject, choices, null);
  }

  /** Of the failures with this one's signature, the index of the one with the most names. */
  public static int clearestLike(Analysis analysis, int index) {
    List<Failure> failures = analysis.failures();
    int best = index;
    for (int i = 0; i < failures.size(); i++) {
      if (failures.get(i).signature().equals(failures.get(index).signature())
          && Bug.CLARITY.compare(failures.get(i), failures.get(best)) > 0) {
        best = i;
      }
    }
    return best;
  }

  public Tracker suitedTracker() {
    List<Failure> failures = subject.analysis().failures();
    return Trackers.suiting(failures.isEmpty() ? null : failures.get(choices.failure()));
  }

  /** The user's own files whose content may be in what the searches made. Ask before sharing it. */
  public static List<String> outsideFiles(Case subject) {
    return Disclosure.outsideFiles(subject);
  }

  /** The sections that can be switched off, whether or not they are. */
  public Set<ReportSection> sections() {
    return Omissions.available(subject, choices.failure());
  }

  public Report report(Tracker tracker) {
    return Composer.compose(tracker, Material.of(excerpts(Disclosure.FOR_REPORT)));
  }

  public void writeJson(OutputStream out) {
    ReportJson.write(Material.of(excerpts(Disclosure.FOR_REPORT)), out);
  }

  /** Returns a sentence for each file that had to be left out. */
  public List<String> writeZip(OutputStream out) throws IOException {
    Disclosure disclosure = excerpts(Disclosure.FOR_ARCHIVE);
    Material material = Material.of(disclosure);
    Tracker tracker = suitedTracker().extension().equals("md") ? suitedTracker() : Trackers.GITHUB;
    Bundle.write(disclosure, material.asRead(), Composer.compose(tracker, material).text(), out);
    return notices(disclosure);
  }

  /** The {@code .inquest} file. Returns a sentence for each thing that is left out. */
  public List<String> writeCase(OutputStream out) throws IOException {
    Disclosure disclosure = disclose(choices, Disclosure.FOR_ARCHIVE);
    SharedCase.write(disclosure, out);
    var reproducers = new ReproducerFinder(disclosure, null);
    reproducers.smallest().or(reproducers::original).ifPresent(disclosure::afterRedaction);
    List<String> notices = notices(disclosure);
    if (!choices.has(Extra.WHOLE_TEXT)
        && disclosure.original().inputs().stream()
            .anyMatch(input -> input.kind() == Input.Kind.TEXT)) {
      notices.add("Logs are cut down to their failures, commands and findings.");
    }
    return notices;
  }

  private static List<String> notices(Disclosure disclosure) {
    var notices = new ArrayList<>(disclosure.leftOut());
    if (!disclosure.warning().isEmpty()) {
      notices.add(disclosure.warning());
    }
    return notices;
  }

  /** For every export but a shared case, which alone may hold whole logs. */
  private Disclosure excerpts(long largest) {
    return disclose(choices.with(Extra.WHOLE_TEXT, false), largest);
  }

  private Disclosure disclose(Choices chosen, long largest) {
    Omitted omitted = Omissions.apply(subject, chosen);
    return new Disclosure(
        subject,
        omitted,
        chosen,
        LocalUser.current(),
        Intake::document,
        folders == null ? Reproducer.Rerun.NEVER : new Reruns(folders),
        largest);
  }
}
