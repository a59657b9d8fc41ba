package dev.inquest.issue;

import dev.inquest.model.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command that a report gives, or only some options for one.
 *
 * @param command with an empty program when there are only options
 * @param earlier the commands before it in the same transcript or test, which may make its inputs
 * @param within the code whose comments hold it
 * @param doubt how unlikely it is to be the one that fails, on the scale of {@link
 *     DraftRecipe#doubt}
 */
record ReportedCommand(
    Invocation command,
    List<Invocation> earlier,
    @Nullable Listing within,
    int doubt,
    int position) {

  boolean onlyOptions() {
    return command.program().isEmpty();
  }

  /** The program without folder, version or nickname: {@code clang++} for {@code clang++-trunk}. */
  String program() {
    return Programs.plain(command.program());
  }

  /**
   * Its doubt for one piece of code. A RUN line fits the code that holds it best, and other code
   * less well.
   */
  int doubtFor(Listing code) {
    boolean named = command.arguments().stream().anyMatch(word -> word.equals(code.name()));
    return within == null ? doubt : within.equals(code) || named ? 0 : doubt + 2;
  }

  int distanceFrom(Listing code) {
    return position >= code.position()
        ? position - code.position()
        : 4 * (code.position() - position);
  }
}
