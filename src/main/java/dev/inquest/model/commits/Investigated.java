package dev.inquest.model.commits;

import dev.inquest.model.SearchResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the searches on a compiler's input found, as far as it points to commits. It holds texts and
 * no paths, so that a stopped run ranks the same when it is resumed.
 *
 * @param pass the pass at fault; may be empty
 * @param flags the options that the failure needs, the target among them
 * @param input the start of the reduced input; may be empty
 */
public record Investigated(String pass, List<String> flags, String input) {
  public static final Investigated NOTHING = new Investigated("", List.of(), "");

  /** More than this is not reduced, and its words say little. */
  private static final int LONGEST_INPUT = 16 << 10;

  /** From a case's results, oldest first. The last search of each kind counts. */
  public static Investigated of(List<SearchResult> results) {
    String pass = "";
    List<String> flags = List.of();
    String input = "";
    for (SearchResult result : results) {
      if (result.outcome() != SearchResult.Outcome.FOUND) {
        continue;
      }
      if (result.space() == SearchResult.Space.PASSES && result.culprit() != null) {
        pass = result.culprit().replaceFirst(" on .*", "");
      } else if (result.space() == SearchResult.Space.FLAGS) {
        flags = result.needed();
      } else if (result.space() == SearchResult.Space.INPUT && result.reduced() != null) {
        input = start(Path.of(result.reduced()));
      }
    }
    return new Investigated(pass, flags, input);
  }

  private static String start(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(LONGEST_INPUT), StandardCharsets.UTF_8);
    } catch (IOException _) {
      return ""; // The run's folder may have been deleted since, which only costs a hint.
    }
  }
}
