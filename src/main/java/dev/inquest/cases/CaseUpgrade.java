package dev.inquest.cases;

import dev.inquest.bisect.VersionOne;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Brings the JSON of a stored case up to today's format. */
final class CaseUpgrade {
  private CaseUpgrade() {}

  /** In version 1 a search's answer was only text, and a probe had a verdict and a sentence. */
  static void fromVersionOne(JsonNode subject) {
    for (JsonNode node : subject.path("results")) {
      if (node instanceof ObjectNode result && result.path("summary").isString()) {
        var summary = new Conclusion.Verbatim(result.remove("summary").asString());
        result.putArray("conclusions").add(Json.MAPPER.<JsonNode>valueToTree(summary));
        int number = 0;
        for (JsonNode item : result.path("probes")) {
          if (item instanceof ObjectNode probe && probe.has("verdict") && probe.has("reason")) {
            Verdict verdict = Json.MAPPER.treeToValue(probe.remove("verdict"), Verdict.class);
            Judgement judgement = VersionOne.judgement(verdict, probe.remove("reason").asString());
            probe.put("number", ++number).set("space", result.get("space"));
            probe.set("judgement", Json.MAPPER.valueToTree(judgement));
          }
        }
      }
    }
  }
}
