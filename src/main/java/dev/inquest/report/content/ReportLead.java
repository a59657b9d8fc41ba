package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Remark.Kind;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Inline;
import dev.inquest.report.search.Summary;
import dev.inquest.triage.Headline;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few lines at the top of a report: what failed, where, and what is known of the cause. */
final class ReportLead {
  private static final int LONGEST_VALUE = 600;
  private static final int MOST_LISTED = 5;

  private static final Pattern RUSTS_OWN_TREE =
      Pattern.compile("^/rustc(?:-dev)?/\\p{XDigit}{40}/");

  private static final Set<Kind> PROGRAM_CHECKS =
      EnumSet.of(Kind.SAFE_RUST, Kind.NOT_SANITIZED, Kind.SANITIZERS_QUIET, Kind.MAY_BE_ROUNDING);

  private final List<Block.Item> items = new ArrayList<>();

  private ReportLead() {}

  static List<Block> of(Material material) {
    var answer = new ReportLead();
    Optional<WrongOutput> wrong = Outputs.of(material);
    UndefinedBehaviour undefined = material.undefinedBehaviour().orElse(null);
    if (undefined != null) {
      answer.add("Verdict", words(Summary.headline(undefined) + "."));
      answer.items.addAll(evidence(undefined));
    } else if (material.failure() != null) {
      if (material.isOfDump()) {
        // The diagnosis is in the title and in the output.
        answer.add("Failure", code(Headline.of(material.failure()).title()));
      } else if (wrong.isEmpty()) {
        answer.add(
            "Failure",
            code(
                Titles.hasMessage(material.failure())
                    ? material.message()
                    : Titles.plain(material)));
      }
      answer.failure(
          material.failure(),
          material
              .result(Space.PASSES)
              .flatMap(r -> r.conclusion(PassAtFault.class))
              .map(PassAtFault::pass)
              .orElse(null));
    }
    if (material.failure() != null) {
      answer.tools(material.failure(), material.subject().analysis().failures());
    }
    material.result(Space.PASSES).ifPresent(answer::pass);
    material.result(Space.COMMITS).ifPresent(answer::commits);
    material.result(Space.TOOLCHAINS).ifPresent(r -> answer.add("Versions", r));
    material.result(Space.FLAGS).ifPresent(answer::flags);
    answer.program(material.subject());
    var blocks = new ArrayList<Block>(wrong.map(Outputs::blocks).orElse(List.of()));
    blocks.add(
        answer.items.isEmpty()
            ? Block.Paragraph.of(words("No failure was found in this case."))
            : new Block.Bullets(answer.items));
    return blocks;
  }

  private void program(Case subject) {
    String checks =
        subject.results().stream()
            .flatMap(result -> result.conclusions().stream())
            .filter(
                conclusion ->
                    conclusion instanceof Remark remark && PROGRAM_CHECKS.contains(remark.kind()))
            .distinct()
            .map(Summary::of)
            .collect(Collectors.joining(" "));
    if (!checks.isEmpty()) {
      add("The program", words(checks));
    }
  }

  /** A sanitizer's message and the source are quoted as code, which no markup can garble. */
  static List<Block.Item> evidence(UndefinedBehaviour undefined) {
    var items = new ArrayList<Block.Item>();
    if (undefined.what() == null) {
      items.add(Block.Item.of("Evidence", words(Summary.evidence(undefined))));
    } else {
      items.add(Block.Item.of("Sanitizer", code(undefined.what())));
    }
    if (undefined.place() != null) {
      String line = Objects.requireNonNullElse(undefined.line(), "");
      items.add(
          Block.Item.of(
              "At",
              code(undefined.place().brief()),
              words(line.isEmpty() ? "" : ": "),
              code(line)));
    }
    items.add(Block.Item.of("Shown by", code(CommandLines.display(undefined.command()))));
    return items;
  }

  private void failure(Failure failure, @Nullable Pass atFault) {
    if (failure.location() != null) {
      add(
          "Raised at",
          code(RUSTS_OWN_TREE.matcher(failure.location().toString()).replaceFirst("")));
    }
    Frame blamed = failure.blamedFrame();
    if (blamed != null && blamed.function() != null) {
      blame(blamed);
    }
    if (failure.pass() != null && (atFault == null || !atFault.name().equals(failure.pass()))) {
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
    var runs = new ArrayList<Inline>();
    tools.stream()
        .filter(Environment::isKnown)
        .limit(MOST_LISTED)
        .forEach(
            tool -> {
              runs.add(words(runs.isEmpty() ? "" : "; "));
              runs.addAll(Environment.describe(tool));
            });
    if (!runs.isEmpty()) {
      add("Seen with", runs);
    }
  }

  private void blame(Frame frame) {
    var runs = new ArrayList<Inline>();
    runs.add(code(Demangler.shortForm(frame.label())));
    if (frame.location() != null) {
      runs.addAll(List.of(words(" at "), code(frame.location().brief())));
    }
    if (frame.naming() == Frame.Naming.UNCHECKED_SYMBOLS) {
      runs.add(words(" (from symbols that could not be matched to the binary)"));
    }
    add("Blamed frame", runs);
  }

  private void pass(SearchResult result) {
    add(result.outcome() == Outcome.FOUND ? "Cause" : "Passes", result);
  }

  private void commits(SearchResult result) {
    List<Commit> commits = result.commits();
    if (result.outcome() == Outcome.FOUND && commits.size() == 1) {
      boolean fix =
          result.conclusion(CommitConclusion.Culprit.class).filter(c -> c.fix()).isPresent();
      String label = fix ? "Fixing commit" : "Culprit commit";
      commit(result.isProvisional() ? label + " (provisional)" : label, commits.getFirst());
      String proof =
          Summary.forMaintainers(result, one -> !one.equals(result.conclusions().getFirst()));
      if (!proof.isEmpty()) {
        add("Bisection", words(proof));
      }
    } else {
      add("Bisection", result);
      if (commits.size() <= MOST_LISTED) {
        commits.forEach(commit -> commit("Suspect commit", commit));
      }
    }
    result.conclusion(CommitConclusion.Searched.class).ifPresent(this::range);
  }

  private void range(CommitConclusion.Searched how) {
    var runs = new ArrayList<Inline>();
    if (how.good() != null) {
      runs.addAll(List.of(words("good "), Inline.hash(how.good()), words(", ")));
    }
    runs.addAll(List.of(words("bad "), Inline.hash(how.bad())));
    add("Range", runs);
  }

  /** Without "#", as GitHub would then add a cross-reference to that pull request. */
  private void commit(String label, Commit commit) {
    String request =
        commit.pullRequest() == null ? "" : ", from pull request " + commit.pullRequest();
    add(label, Inline.hash(commit.hash()), words(" "), code(commit.subject()), words(request));
  }

  private void flags(SearchResult result) {
    if (result.outcome() == Outcome.FOUND && !result.needed().isEmpty()) {
      add("Needs", code(Syntax.POSIX.join(result.needed())));
    }
  }

  private void add(String label, SearchResult result) {
    String text = Summary.forMaintainers(result, ReportLead::isNews);
    if (!text.isEmpty()) {
      add(label, words(text));
    }
  }

  /** Some have a bullet of their own, and a stack already shows that it is the front end. */
  private static boolean isNews(Conclusion conclusion) {
    return switch (conclusion) {
      case Remark remark -> !PROGRAM_CHECKS.contains(remark.kind());
      case PassAtFault fault -> !fault.equals(PassAtFault.in(PassAtFault.Stage.FRONT_END, null));
      case WrongOutput _, UndefinedBehaviour _ -> false;
      default -> true;
    };
  }

  private void add(String label, Inline... runs) {
    add(label, List.of(runs));
  }

  private void add(String label, List<Inline> runs) {
    items.add(new Block.Item(label, runs.stream().map(run -> run.clipped(LONGEST_VALUE)).toList()));
  }
}
