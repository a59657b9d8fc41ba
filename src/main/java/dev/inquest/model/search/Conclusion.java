package dev.inquest.model.search;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * One thing that a search established. Only {@code report.search} puts these into words. A case
 * stores each under its record's name.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Conclusion
    permits IssueVerdict,
        NightlyRange,
        Miscompiled,
        UndefinedBehaviour,
        WrongOutput,
        CommitConclusion,
        NeededFlags,
        PassAtFault,
        Reduced,
        Remark,
        Tried,
        VersionRange,
        Conclusion.Verbatim,
        Conclusion.Unmatched {
  /** Text that came ready-made: an error's message, or a summary that release 0.1.0 stored. */
  record Verbatim(String text) implements Conclusion {}

  /**
   * The first run failed, but not provably as the report does. The user may adopt its failure.
   *
   * @param differs whether they are known to differ; otherwise they cannot be compared
   */
  record Unmatched(Sketch reported, Sketch seen, boolean differs) implements Conclusion {}

  /** Enough of a failure to know it by: its headline, and its frames from the blamed one. */
  record Sketch(String headline, List<String> frames) {}
}
