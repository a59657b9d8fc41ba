package dev.inquest.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Upgrades what release 0.1.0 stored of a probe: its outcome and detail were one sentence. */
public final class VersionOne {
  private record Opening(Pattern words, Outcome outcome) {
    Opening(String regex, Outcome outcome) {
      this(Pattern.compile("^(?:" + regex + ")"), outcome);
    }
  }

  private static final List<Opening> OPENINGS =
      List.of(
          new Opening("passe[sd] ?", Outcome.PASSED),
          new Opening("(?:same failure|fails|the IR is broken): ", Outcome.FAILED),
          new Opening("another failure: ", Outcome.OTHER_FAILURE),
          new Opening(
              "(?:perhaps|cannot tell whether it is) the same failure: ", Outcome.CANNOT_TELL),
          new Opening("rejects the input: ", Outcome.ERROR),
          new Opening("the build failed, ", Outcome.BUILD_BROKEN),
          new Opening("timed out ", Outcome.TIMED_OUT),
          new Opening("killed, probably for lack of memory", Outcome.KILLED),
          new Opening("could not start, ", Outcome.CANNOT_START));

  private VersionOne() {}

  /** From a case, which kept only the verdict. */
  public static Judgement judgement(Verdict verdict, String reason) {
    for (Opening opening : OPENINGS) {
      Matcher words = opening.words.matcher(reason);
      if (words.find() && Judgement.of(opening.outcome).verdict() == verdict) {
        return Judgement.of(opening.outcome, reason.substring(words.end()));
      }
    }
    return Judgement.of(Judgement.byHand(verdict).outcome(), reason);
  }

  /** Changes a journal's judgement in place, if it is an old one. */
  static void upgrade(JsonNode judgement) {
    if (judgement instanceof ObjectNode old && old.has("reason")) {
      String reason = old.remove("reason").asString();
      Verdict verdict =
          Judgement.of(Json.MAPPER.treeToValue(old.get("outcome"), Outcome.class)).verdict();
      old.put("detail", judgement(verdict, reason).detail());
      if (verdict == Verdict.BAD && reason.startsWith("hangs: ")) {
        old.set("failure", Json.MAPPER.valueToTree(Failure.builder(Failure.Kind.HANG).build()));
      }
    }
  }
}
