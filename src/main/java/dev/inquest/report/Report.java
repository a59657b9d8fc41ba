package dev.inquest.report;

import dev.inquest.report.redact.Hidden;
import dev.inquest.report.tracker.Ask;
import dev.inquest.report.tracker.Tracker;
import java.util.List;
import java.util.Map;

/**
 * A report, ready for its tracker.
 *
 * @param body what goes under the title
 * @param text the title and the body as one file
 * @param fields for a tracker with a form, each field's name and text, in order
 * @param cut what was cut to fit the tracker, in a sentence; empty when nothing was
 * @param warning to show before it is posted; may be empty
 * @param checklist what the tracker asks for, and whether the case has it
 * @param searchWords for finding duplicates
 */
public record Report(
    Tracker tracker,
    String title,
    String body,
    String text,
    Map<String, String> fields,
    String cut,
    String warning,
    Map<Ask, Boolean> checklist,
    String searchWords,
    List<Hidden> hidden) {}
