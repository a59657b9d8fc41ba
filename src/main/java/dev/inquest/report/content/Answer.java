package dev.inquest.report.content;

import static dev.inquest.report.page.Run.code;
import static dev.inquest.report.page.Run.words;

import dev.inquest.command.Syntax;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Run;
import dev.inquest.report.plain.FailureText;
import dev.inquest.report.search.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The few lines at the top of a report: what failed, where, and what is known of the cause. */
final class Answer {
  private static final int LONGEST_VALUE = 400;
  private static final int MOST_LISTED = 5;

  private final List<Block.Item> items = new ArrayList<>();

  private Answer() {}

  static List<Block> of(Material material) {
    var answer = new Answer();
    if (material.failure() != null) {
      answer.add("Failure", code(material.message()));
      answer.failure(material.failure());
      answer.tools(material.failure(), material.subject().analysis().failures());
    }
    material.result(Space.PASSES).ifPresent(answer::pass);
    material.result(Space.COMMITS).ifPresent(answer::commits);
    material.result(Space.TOOLCHAINS).ifPresent(r -> answer.add("Versions", words(Summary.of(r))));
    material.result(Space.FLAGS).ifPresent(answer::flags);
    return answer.items.isEmpty()
        ? List.of(Block.Paragraph.of(words("No failure was found in this case.")))
        : List.of(new Block.Bullets(answer.items));
  }

  private void failure(Failure failure) {
    if (failure.location() != null) {
      add("Raised at", code(failure.location().toString()));
    }
    Frame blamed = failure.blamedFrame();
    if (blamed != null) {
      blame(blamed);
    }
    if (failure.pass() != null) {
      add("Running", code(failure.pass()));
    }
    failure.symbols().stream()
        .filter(symbol -> symbol.role() == Symbol.Role.SUBJECT)
        .findFirst()
        .ifPresent(symbol -> add("Compiling", code(Demangler.shortForm(symbol.demangled()))));
  }

  /** Another report of the bug in the same thread may give a version that this one lacks. */
  private void tools(Failure failure, List<Failure> all) {
    List<Tool> tools =
        Stream.concat(Stream.of(failure), all.stream())
            .filter(other -> other.signature().equals(failure.signature()))
            .map(Failure::tool)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    var runs = new ArrayList<Run>();
    tools.stream()
        .filter(tool -> tool.version() != null || tool.commit() != null || tool.target() != null)
        .limit(MOST_LISTED)
        .forEach(tool -> describe(tool, runs));
    if (!runs.isEmpty()) {
      add("Seen with", runs);
    }
  }

  private void blame(Frame frame) {
    var runs = new ArrayList<Run>();
    runs.add(
        code(frame.function() == null ? frame.label() : Demangler.shortForm(frame.function())));
    if (frame.location() != null) {
      runs.addAll(List.of(words(" at "), code(frame.location().brief())));
    }
    if (frame.function() == null) {
      runs.add(words(" (no symbols)"));
    } else if (frame.naming() == Frame.Naming.UNCHECKED_SYMBOLS) {
      runs.add(words(" (from symbols that could not be matched to the binary)"));
    }
    add("Blamed frame", runs);
  }

  private static void describe(Tool tool, List<Run> runs) {
    runs.add(words((runs.isEmpty() ? "" : "; ") + FailureText.nameAndVersion(tool)));
    if (tool.commit() != null) {
      runs.addAll(List.of(words(" at "), Run.hash(tool.commit())));
    }
    if (tool.target() != null) {
      runs.addAll(List.of(words(" for "), code(tool.target())));
    }
  }

  private void pass(SearchResult result) {
    add("Cause", words(Summary.of(result)));
  }

  private void commits(SearchResult result) {
    List<Commit> commits = result.commits();
    if (result.outcome() == Outcome.FOUND && commits.size() == 1) {
      commit("Culprit commit", commits.getFirst());
      return;
    }
    add("Bisection", words(Summary.of(result)));
    if (commits.size() <= MOST_LISTED) {
      commits.forEach(commit -> commit("Suspect commit", commit));
    }
  }

  /** A pull request's number with its sign would leave a note on that pull request. */
  private void commit(String label, Commit commit) {
    String request =
        commit.pullRequest() == null ? "" : ", from pull request " + commit.pullRequest();
    add(label, Run.hash(commit.hash()), words(" "), code(commit.subject()), words(request));
  }

  private void flags(SearchResult result) {
    if (result.outcome() == Outcome.FOUND && !result.needed().isEmpty()) {
      add("Needs", code(Syntax.POSIX.join(result.needed())));
    } else {
      add("Flags", words(Summary.of(result)));
    }
  }

  private void add(String label, Run... runs) {
    add(label, List.of(runs));
  }

  private void add(String label, List<Run> runs) {
    items.add(new Block.Item(label, runs.stream().map(run -> run.clipped(LONGEST_VALUE)).toList()));
  }
}
