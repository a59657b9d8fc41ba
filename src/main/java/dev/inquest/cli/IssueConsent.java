package dev.inquest.cli;

import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import dev.inquest.report.page.Printable;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Optional;

/** Shows the commands that were found in an issue, and asks before they run. */
final class IssueConsent {
  private final Terminal terminal;

  IssueConsent(Terminal terminal) {
    this.terminal = terminal;
  }

  /**
   * Prints the first command. With {@code whole}, also its code and the others, on standard output.
   */
  void show(String name, Issue issue, boolean whole) {
    PrintStream out = whole ? terminal.out() : terminal.err();
    if (issue.recipes().isEmpty()) {
      out.println(Printable.line(name + ": no code"));
      return;
    }
    IssueRecipe first = issue.recipes().getFirst();
    out.println(Printable.line(name + ": " + line(first)));
    if (whole) {
      first
          .files()
          .forEach(
              file -> out.print(Printable.text("==> " + file.name() + " <==\n" + file.text())));
      out.println(issue.recipes().size() > 1 ? "If that does not fail:" : "");
      issue.recipes().stream()
          .skip(1)
          .forEach(
              recipe ->
                  out.println(
                      Printable.line(
                          "  "
                              + line(recipe)
                              + (recipe.hasCodeOf(first) ? "" : " (on other code)"))));
    }
  }

  private static String line(IssueRecipe recipe) {
    return recipe.line()
        + (recipe.guesses().isEmpty() ? "" : "  # guessed: " + String.join("; ", recipe.guesses()));
  }

  boolean mayRun() throws IOException {
    if (!terminal.interactive()) {
      throw new UserError(
          "That came from the issue. Read it (--dry-run shows all), then add --yes to run it.");
    }
    return terminal.confirm(
        "That came from the issue. Run it, and the other commands that --dry-run shows?");
  }

  /** {@code --yes} alone never lets a stranger's code out of the sandbox. */
  boolean withoutSandbox(boolean agreed, String option) throws IOException {
    Optional<String> why = Sandbox.whyNone();
    if (why.isEmpty() || agreed) {
      return agreed;
    }
    String risk =
        "There is no sandbox: "
            + why.get()
            + " Without one, an issue's code can read your files, and cargo can run it.";
    if (!terminal.interactive() || !terminal.confirm(risk + "  Continue?")) {
      throw new UserError(risk + " To accept that, add " + option + ".");
    }
    return true;
  }
}
