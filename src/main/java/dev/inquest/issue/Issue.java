package dev.inquest.issue;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.model.Span;
import dev.inquest.model.search.Complaint;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a bug report gives for reproducing it. Reading one runs nothing.
 *
 * @param traces the compiler's failures that it quotes, for a crash
 * @param version of the reporter's compiler, as far as it is given: {@code 19} or {@code 1.75.0}
 * @param files each piece of code in it, with names that are unique
 * @param recipes the likeliest first; none if it holds no code
 * @param setsCodeApart whether whole code stands in a fence, as it does not in a mere log
 * @param links to code that is kept elsewhere, as on Compiler Explorer or in an attachment
 */
public record Issue(
    String title,
    Complaint complaint,
    List<Failure> traces,
    @Nullable String version,
    List<CodeFile> files,
    List<IssueRecipe> recipes,
    boolean setsCodeApart,
    List<String> links) {

  /** Far above what any tracker takes in one thread. */
  public static final long SIZE_LIMIT = 16 << 20;

  private static final int MOST_LISTINGS = 12;
  private static final int MOST_RECIPES = 32;
  private static final Pattern VERSION =
      Pattern.compile(
          "(?i)\\b(?:rustc?|clang(?:\\+\\+)?|llvm|gcc|g\\+\\+|llc|opt|release|version)(?:"
              + " version)?(?: is|:)?[ -]"
              + "(1\\.\\d\\d++(?:\\.\\d)?|(?:[3-9]|[12]\\d)(?:\\.\\d++){0,2})\\b");
  private static final Pattern LINK =
      Pattern.compile(
          "https://(?:[\\w.]*(?:godbolt\\.org|compiler-explorer\\.com)|play\\.rust-lang\\.org|gist\\.github\\.com"
              + "|github\\.com/(?:user-attachments|[\\w.-]++/[\\w.-]++)/files)/[^\\s)>\\]]++");
  private static final Pattern DIED =
      Pattern.compile(
          "command failed (?:with|due to)|unable to execute command|^Segmentation fault");
  private static final Pattern ABOUT_RUST = Pattern.compile("(?i)\\b(?:rustc?|cargo)\\b");
  private static final Pattern COMPILERS_OWN =
      Pattern.compile(
          "(?:clang|llvm|lld|gcc|compiler|library)/(?:lib|include|tools|cp|rustc_\\w+|core|std)/.*");

  public static Issue read(Document document) {
    return read(
        document,
        document.size() > SIZE_LIMIT ? Analysis.EMPTY : Triage.read(document, Progress.NONE));
  }

  /** With the failures and commands that were already found in it. */
  public static Issue read(Document document, Analysis analysis) {
    if (document.size() > SIZE_LIMIT) {
      throw new UserError(
          document.name()
              + " is larger than "
              + (SIZE_LIMIT >> 20)
              + " MiB, the limit for an issue. Cut it down to the report.");
    }
    if (!isText(document)) {
      throw new UserError(document.name() + " is not text. For a dump or an archive, use analyze.");
    }
    SortedIssue contents = IssueSorter.sort(document);
    List<Failure> traces =
        analysis.failures().stream()
            .filter(failure -> failure.kind() == Failure.Kind.COMPILER_CRASH)
            .toList();
    Failure trace = traces.isEmpty() ? null : traces.getFirst();
    Complaint complaint = Complaints.of(contents, trace);
    // With no code there is nothing to run a command on, and a build log is full of them.
    List<ReportedCommand> commands =
        contents.listings().isEmpty()
            ? List.of()
            : ReportedCommands.of(contents, traces, analysis.commands());
    var hints = Hints.of(contents, commands, complaint, trace);
    List<Project> projects =
        contents.listings().stream()
            .filter(code -> code.name() == null || !COMPILERS_OWN.matcher(code.name()).matches())
            .sorted(Comparator.comparingInt(Listing::doubt))
            .limit(MOST_LISTINGS)
            .map(code -> new Project(code, languageOf(code, hints), contents.listings()))
            .toList();
    return new Issue(
        contents.title(),
        complaint,
        complaint == Complaint.CRASH
            ? traces.stream().filter(Issue::identifiesCrash).toList()
            : List.of(),
        version(contents, trace),
        files(projects),
        recipes(hints, projects),
        projects.stream().map(Project::code).anyMatch(code -> code.fenced() && !code.isFragment()),
        LINK.matcher(contents.prose())
            .results()
            .map(MatchResult::group)
            .distinct()
            .limit(5)
            .toList());
  }

  public static boolean isText(Document document) {
    return document.text(0, Math.min(document.size(), 4096)).chars().filter(c -> c == 0).count()
        < 8;
  }

  /** The first of its traces. */
  public @Nullable Failure trace() {
    return traces.isEmpty() ? null : traces.getFirst();
  }

  /** False if the trace says only that the compiler died, so that it cannot identify the crash. */
  private static boolean identifiesCrash(Failure trace) {
    return !trace.frames().isEmpty()
        || trace.pass() != null
        || trace.location() != null
        || (trace.message() != null && !DIED.matcher(trace.message()).find());
  }

  private static FileType languageOf(Listing code, Hints hints) {
    if (code.language() != null) {
      return code.language();
    }
    boolean rust =
        hints.tool().isEmpty()
            ? hints.contents().says(ABOUT_RUST)
            : hints.tool().matches("rust.*|clippy.*");
    return rust ? FileType.RUST : FileType.needsCxx(code.text()) ? FileType.CXX : FileType.C;
  }

  private static List<IssueRecipe> recipes(Hints hints, List<Project> projects) {
    var ranked = new ArrayList<DraftRecipe>();
    var best = new ArrayList<DraftRecipe>();
    for (Project project : projects) {
      int doubt = project.code().doubt() + languageDoubt(project, hints);
      List<DraftRecipe> own = distinct(drafts(hints, project).map(one -> one.doubted(doubt)));
      ranked.addAll(own);
      own.stream().limit(2).forEach(best::add);
    }
    // A crate or module that other code is built on is seldom the one that fails.
    Set<Span> builtOn =
        best.stream()
            .filter(one -> !one.setup().isEmpty())
            .flatMap(one -> one.files().stream().skip(1))
            .map(CodeFile::span)
            .collect(Collectors.toSet());
    for (List<DraftRecipe> some : List.of(ranked, best)) {
      some.replaceAll(
          one ->
              one.setup().isEmpty()
                      && builtOn.contains(one.main().span())
                      && !one.program().equals("cargo")
                  ? one.doubted(3)
                  : one);
    }
    // The best two recipes of every piece of code are kept, even if another piece fills the limit.
    Stream<DraftRecipe> kept = Stream.concat(distinct(ranked.stream()).stream(), best.stream());
    Set<Span> fragments =
        projects.stream()
            .map(Project::code)
            .filter(Listing::isFragment)
            .map(Listing::span)
            .collect(Collectors.toSet());
    return sorted(kept).map(one -> one.recipe(!fragments.contains(one.main().span()))).toList();
  }

  private static Stream<DraftRecipe> drafts(Hints hints, Project project) {
    return switch (project.main().language()) {
      case C, CXX, OBJECTIVE_C, ASSEMBLY -> new CRecipes(hints, project).drafts();

      case IR, MIR ->
          project.main().text().matches("(?s).*(?:define|declare|body:|global|constant).*")
              ? new IrRecipes(hints, project).drafts()
              : Stream.of();
      case RUST -> new RustRecipes(hints, project).drafts();
      case OTHER -> Stream.of();
    };
  }

  /**
   * The doubt to add if the code's language does not fit the tool that crashed; less if the trace
   * names its file.
   */
  private static int languageDoubt(Project project, Hints hints) {
    FileType language = project.main().language();
    String name = project.code().name();
    boolean suits =
        switch (hints.tool()) {
          case "opt", "llc" -> language.isIr();
          case "rustc", "clippy" -> language == FileType.RUST;
          case "clang", "gcc" -> language.isCFamily();
          default -> true;
        };
    boolean inTrace = name != null && hints.contents().output().contains(name);
    boolean cannotRun = hints.complaint() == Complaint.WRONG_CODE && !project.code().hasMain();
    return (suits ? 0 : 3) + (inTrace ? -1 : 0) + (cannotRun ? 3 : 0);
  }

  private static List<DraftRecipe> distinct(Stream<DraftRecipe> drafts) {
    return sorted(drafts).limit(MOST_RECIPES).toList();
  }

  private static Stream<DraftRecipe> sorted(Stream<DraftRecipe> drafts) {
    var seen = new HashSet<List<Object>>();
    return drafts.sorted(Comparator.comparingInt(DraftRecipe::doubt)).toList().stream()
        .filter(one -> seen.add(List.of(Set.copyOf(one.files()), one.setup(), one.meaning())));
  }

  private static List<CodeFile> files(List<Project> projects) {
    var names = new HashSet<String>();
    var files = new ArrayList<CodeFile>();
    for (Project project :
        projects.stream().sorted(Comparator.comparingInt(one -> one.code().position())).toList()) {
      CodeFile file = project.main();
      for (int copy = 2; !names.add(file.name()); copy++) {
        file = file.named(project.main().name().replaceFirst("(\\.[^.]*)?$", "-" + copy + "$1"));
      }
      files.add(file);
    }
    return files;
  }

  private static @Nullable String version(SortedIssue contents, @Nullable Failure trace) {
    if (trace != null && trace.tool() != null && trace.tool().version() != null) {
      return trace.tool().version();
    }
    return VERSION
        .matcher(contents.output() + contents.prose())
        .results()
        .map(match -> match.group(1))
        .findFirst()
        .orElse(null);
  }
}
