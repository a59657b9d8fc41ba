package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import dev.inquest.report.page.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Optional;

/** Shows what an issue would have run, and gets the user's word for it. */
final class IssueConsent {
  private final Terminal terminal;
  private final BufferedReader answers;

  IssueConsent(Terminal terminal) {
    this.terminal = terminal;
    answers = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
  }

  /**
   * The first command; and if {@code whole}, on standard output, its code and every other command.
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
    return asks("That came from the issue. Run it, and the further guesses that --dry-run shows?");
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
    if (!terminal.interactive() || !asks(risk + " Go on?")) {
      throw new UserError(risk + " To accept that, add " + option + ".");
    }
    return true;
  }

  private boolean asks(String question) throws IOException {
    terminal.err().println(question + " [y/N]");
    String answer = answers.readLine();
    return answer != null && answer.strip().matches("(?i)y(?:es)?");
  }
}
