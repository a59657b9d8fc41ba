package dev.inquest.issue;

import dev.inquest.model.search.Complaint;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Drafts recipes that compile C, C++, Objective-C or assembly with clang or gcc. */
final class CRecipes {
  private static final Pattern GCC_TRACKER =
      Pattern.compile(
          "Product:\\s++gcc|gcc\\.gnu\\.org/bug|ice-on-(?:in)?valid|\\[Bug [\\w+-]++/\\d");
  private static final Pattern CLANG = Pattern.compile("(?i)clang|llvm");
  private static final Pattern GCC = Pattern.compile("(?i)\\bgcc|\\bg\\+\\+");
  private static final Pattern CXX20 =
      Pattern.compile(
          "\\b(?:concept|requires|co_await|co_return|co_yield|consteval|constinit|char8_t|using"
              + " enum|export"
              + " module)\\b|<=>|<(?:coroutine|ranges|concepts|span|compare|format|bit)>|\\]\\h*+<(?:class|typename|auto|int)|\\w\\((?:const"
              + " )?auto\\b");
  private static final Pattern CXX23 =
      Pattern.compile(
          "\\(this [\\w:]|if !?consteval|\\bauto[({]|static \\w++"
              + " operator|<(?:print|expected|generator|mdspan)>");
  private static final Pattern CXX26 = Pattern.compile("\\.\\.\\.\\[|\\[\\.\\.\\.\\w|= delete\\(");
  private static final Pattern STANDARD =
      Pattern.compile("(?i)(?<![=\\w])(c\\+\\+|c)(98|03|11|14|17|20|23|26|2[abcx])\\b");
  private static final Pattern OPTIMISED = Pattern.compile("(?i)optimi[sz]|release build|vectori");
  private static final Pattern BROKEN_IR = Pattern.compile("Broken (?:module|function) found");
  private static final String STOPS_EARLY = "-[cSE]|-fsyntax-only|--precompile|--analyze|-cc1|/c";

  private final Hints hints;
  private final Project project;
  private final boolean gcc;

  CRecipes(Hints hints, Project project) {
    this.hints = hints;
    this.project = project;
    gcc = isAboutGcc(hints);
  }

  private static boolean isAboutGcc(Hints hints) {
    if (!hints.tool().isEmpty()) {
      return hints.tool().equals("gcc");
    }
    SortedIssue contents = hints.contents();
    if (contents.says(GCC_TRACKER)
        || GCC.matcher(contents.title()).find() != CLANG.matcher(contents.title()).find()) {
      return contents.says(GCC_TRACKER) || GCC.matcher(contents.title()).find();
    }
    return hints.commands().stream()
        .filter(reported -> reported.program().matches("clang.*|gcc|g\\+\\+"))
        .filter(reported -> reported.doubt() < ReportedCommands.SAID_TO_WORK)
        .findFirst()
        .map(reported -> Programs.isGcc(reported.program()))
        .orElse(contents.says(GCC) && !contents.says(CLANG));
  }

  Stream<DraftRecipe> drafts() {
    var given = new ArrayList<DraftRecipe>();
    for (ReportedCommand reported : hints.commandsFor(project.code(), this::isForThisCompiler)) {
      String program =
          switch (reported.program()) {
            case "cc" -> driver(false);
            case "c++" -> driver(true);
            case String other -> other;
          };
      CommandBinder.bind(project, reported, program)
          .filter(bound -> Programs.compilesC(program) || !bound.setup().isEmpty())
          .map(bound -> withCrossTarget(bound, reported))
          .ifPresent(given::add);
    }
    Stream<DraftRecipe> amended =
        given.stream()
            .limit(1)
            .filter(first -> Programs.compilesC(first.program()))
            .flatMap(
                first -> hints.withLooseOptions(first.doubted(2), project.code(), CRecipes::takes));
    Stream<DraftRecipe> made =
        hints
            .withLooseOptions(plain(given.isEmpty() ? 1 : 5), project.code(), CRecipes::takes)
            .flatMap(this::languages);
    return Stream.of(
            given.stream().map(this::inItsLanguage).flatMap(one -> guessed(one, 4)),
            amended.map(this::inItsLanguage),
            made.flatMap(one -> guessed(one, 0)))
        .flatMap(some -> some)
        .flatMap(CRecipes::withLocalLibrary)
        .flatMap(this::withVerifier)
        .map(this::withLinkStep);
  }

  /** clang can be told the target that its name gave it. The local gcc has only one. */
  private DraftRecipe withCrossTarget(DraftRecipe draft, ReportedCommand reported) {
    String target = Programs.crossTarget(reported.command().program()).orElse(null);
    if (target == null || draft.has("--?target.*")) {
      return draft;
    }
    return gcc
        ? draft.guessing("this machine's target, not " + target, 0)
        : draft.withOptions(
            Stream.concat(Stream.of("--target=" + target), draft.options().stream()).toList());
  }

  /** Adds a variant that runs the IR verifier, which a release build of clang skips. */
  private Stream<DraftRecipe> withVerifier(DraftRecipe draft) {
    return draft.program().startsWith("clang")
            && !draft.has("-cc1")
            && BROKEN_IR.matcher(hints.contents().output()).find()
        ? Stream.of(draft, draft.guessingOptions(1, "-fverify-intermediate-code"))
        : Stream.of(draft);
  }

  /** Adds a variant without {@code -stdlib=}, as libc++ is seldom installed for every version. */
  private static Stream<DraftRecipe> withLocalLibrary(DraftRecipe draft) {
    List<String> rest =
        draft.options().stream().filter(word -> !word.startsWith("-stdlib=")).toList();
    return draft.has("-stdlib=.*")
        ? Stream.of(draft, draft.withOptions(rest).guessing("this machine's C++ library", 1))
        : Stream.of(draft);
  }

  private boolean isForThisCompiler(ReportedCommand reported) {
    String program = reported.program();
    return program.equals("cc")
        || program.equals("c++")
        || (!program.isEmpty() && !Programs.isRust(program) && Programs.isGcc(program) == gcc);
  }

  private static boolean takes(String option) {
    return option.matches("-(?:[OgfmWDx]|std=|-?target|Xclang|emit-llvm).*|-[a-z]+-.*")
        && !option.matches("-m(?:triple|attr)=.*");
  }

  private String driver(boolean cxx) {
    return gcc ? cxx ? "g++" : "gcc" : cxx ? "clang++" : "clang";
  }

  /** With no command: the main file, and for a program that is to run, the sources beside it. */
  private DraftRecipe plain(int doubt) {
    var sources = new ArrayList<>(List.of(project.main()));
    if ((hints.complaint() == Complaint.WRONG_CODE || hints.tool().equals("lld"))
        && project.code().name() != null) {
      project.others().stream()
          .filter(file -> file.name().matches(".*\\.(?:c|cc|cpp|cxx)"))
          .filter(file -> !project.code().hasMain() || !file.text().contains(" main("))
          .forEach(sources::add);
    }
    List<CodeFile> files = project.withHeaders(sources);
    DraftRecipe plain =
        DraftRecipe.of(files, driver(project.main().language() == FileType.CXX), List.of(), doubt)
            .withFiles(files, sources.stream().map(CodeFile::name).toList());
    boolean named = !hints.tool().isEmpty() || hints.contents().says(gcc ? GCC : CLANG);
    return named ? plain : plain.guessing("the compiler, " + driver(false), 0);
  }

  /** Code that is not named, and that both languages could take, is tried as both. */
  private Stream<DraftRecipe> languages(DraftRecipe draft) {
    CodeFile main = draft.main();
    if (project.code().name() != null || !main.name().matches(".*\\.c(?:pp)?")) {
      return Stream.of(draft);
    }
    boolean cxx = FileType.needsCxx(main.text()) || draft.has("-std=.*\\+\\+.*");
    if (cxx || draft.has("-std=.*")) {
      return Stream.of(as(draft, cxx));
    }
    boolean first = main.language() == FileType.CXX;
    DraftRecipe likely = as(draft, first);
    return Stream.of(
        project.code().labelled()
            ? likely
            : likely.guessing("the language, " + main.language().title(), 0),
        as(draft, !first).guessing("the language, " + (first ? "C" : "C++"), 1));
  }

  private DraftRecipe as(DraftRecipe draft, boolean cxx) {
    CodeFile main = draft.main();
    FileType language = cxx ? FileType.CXX : FileType.C;
    var file =
        new CodeFile(
            main.name().replaceFirst("[^.]*+$", language.extension()),
            language,
            main.text(),
            main.span());
    return draft
        .withMain(file)
        .withProgram(draft.program().equals("clang-cl") ? "clang-cl" : driver(cxx));
  }

  /** Where the command names no file, its driver and options tell the language. */
  private DraftRecipe inItsLanguage(DraftRecipe draft) {
    if (!draft.main().name().matches("repro\\.c(?:pp)?") || !draft.setup().isEmpty()) {
      return draft;
    }
    String options = String.join(" ", draft.options());
    boolean saidC = options.matches(".*(?:-x ?c|-std=(?:c|gnu)\\d\\w)(?: .*)?");
    boolean saidCxx = draft.program().endsWith("++") || options.contains("++");
    return as(
        draft,
        !saidC
            && (saidCxx
                || draft.main().language() == FileType.CXX
                || FileType.needsCxx(draft.main().text())));
  }

  /** {@code doubt} is added to each guess, since a whole command seldom leaves anything out. */
  private Stream<DraftRecipe> guessed(DraftRecipe draft, int doubt) {
    if (!Programs.compilesC(draft.program()) || draft.program().equals("clang-cl")) {
      return Stream.of(draft);
    }
    return standards(draft, doubt)
        .flatMap(one -> levels(one, doubt))
        .flatMap(one -> targets(one, doubt));
  }

  private Stream<DraftRecipe> standards(DraftRecipe draft, int doubt) {
    if (draft.has("--?std.*")) {
      return Stream.of(draft);
    }
    String text = draft.main().text();
    boolean cxx = draft.main().language() == FileType.CXX;
    var likely = new LinkedHashSet<String>();
    STANDARD
        .matcher(hints.contents().prose())
        .results()
        .filter(said -> said.group(1).endsWith("+") == cxx)
        .limit(1)
        .forEach(said -> likely.add(said.group().toLowerCase(Locale.ROOT)));
    if (cxx) {
      Stream.of(Map.entry(CXX26, "c++26"), Map.entry(CXX23, "c++23"), Map.entry(CXX20, "c++20"))
          .filter(row -> row.getKey().matcher(text).find())
          .limit(1)
          .forEach(row -> likely.add(row.getValue()));
    }
    var all = new ArrayList<DraftRecipe>();
    likely.forEach(standard -> all.add(draft.guessingOptions(doubt, standard(standard))));
    all.add(draft.doubted(likely.isEmpty() || doubt > 0 ? 0 : 1));
    for (String standard : cxx ? List.of("c++20", "c++23") : List.of("c23")) {
      all.add(draft.guessingOptions(doubt + all.size() + (cxx ? 0 : 2), standard(standard)));
    }
    return all.stream();
  }

  /**
   * The {@code -std} option with the draft name (c++2b for c++23), which old and new versions both
   * accept.
   */
  private static String standard(String name) {
    return "-std=" + name.replace("c++23", "c++2b").replace("c++26", "c++2c").replace("c23", "c2x");
  }

  private Stream<DraftRecipe> levels(DraftRecipe draft, int doubt) {
    if (draft.has("-O.*|-fsyntax-only")) {
      return Stream.of(draft);
    }
    boolean wrong = hints.complaint() == Complaint.WRONG_CODE;
    boolean optimised = wrong || hints.contents().says(OPTIMISED);
    return Stream.of(
        draft.doubted(doubt > 0 && !wrong ? 0 : wrong ? 6 : optimised ? 1 : 0),
        draft.guessingOptions(doubt + (optimised ? 0 : 1), "-O2"),
        draft.guessingOptions(doubt + 2, "-O3"),
        draft.guessingOptions(doubt + 3, "-O1"),
        wrong
            ? draft.guessingOptions(doubt + 3, "-Os")
            : draft.guessingOptions(doubt + 3, "-O2", "-g"));
  }

  /**
   * Tries the host target first: most bugs occur on every target, and the host's headers are
   * installed.
   */
  private Stream<DraftRecipe> targets(DraftRecipe draft, int doubt) {
    Stream<String> other =
        gcc || draft.has("--?target.*|-triple.*|-cc1") ? Stream.of() : hints.target().stream();
    return Stream.concat(
        Stream.of(draft),
        other.map(target -> draft.guessingOptions(1 + doubt / 4, "--target=" + target)));
  }

  /**
   * Adds {@code -c}, as a crash reproducer seldom links; or removes it, if the program is to be
   * run.
   */
  private DraftRecipe withLinkStep(DraftRecipe draft) {
    if (!Programs.compilesC(draft.program())) {
      return draft;
    } else if (hints.complaint() == Complaint.WRONG_CODE && project.code().hasMain()) {
      DraftRecipe linked =
          draft.withOptions(
              draft.options().stream().filter(word -> !word.matches("-[cS]")).toList());
      return draft.has("-O0") ? linked.doubted(6) : linked;
    }
    boolean inLinker =
        draft.has("-flto.*|-fuse-ld=.*")
            || hints.tool().equals("lld")
            || draft.inputs().stream().anyMatch(name -> name.endsWith(".o"));
    return inLinker || draft.has(STOPS_EARLY) || hints.complaint() == Complaint.WRONG_CODE
        ? draft
        : draft.plus("-c");
  }
}
