package dev.inquest.issue;

import dev.inquest.command.Options;
import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Complaint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Drafts recipes that compile Rust with rustc, or with rustdoc, clippy-driver or cargo where the
 * report needs them.
 */
final class RustRecipes {
  private static final Pattern CLIPPY =
      Pattern.compile("Clippy version|rust-clippy/issues|clippy_(?:lints|utils)");
  private static final Pattern RUSTDOC =
      Pattern.compile("src/librustdoc|T-rustdoc|\\brustdoc(?:\\[\\w++\\])?::|could not document");
  private static final Pattern CARGO =
      Pattern.compile("(?i)\\bcargo\\b|Compiling \\S++ v\\d|playground|play\\.rust-lang");
  private static final Pattern EDITION =
      Pattern.compile(
          "(?i)edition[\\s=:\"`]{1,4}(20\\d\\d)|\\b(20\\d\\d) edition|\\bRust (20\\d\\d)\\b");
  private static final Pattern NEEDS_2018 =
      Pattern.compile("\\basync\\b|\\.await\\b|\\btry \\{|\\buse core::|\\bdyn ::");
  private static final Pattern OPTIMISED =
      Pattern.compile("(?i)--release|mode=release|release (?:build|mode|profile)|optimi[sz]ations");
  private static final Pattern USED_CRATE =
      Pattern.compile(
          "(?:extern crate|\\buse)"
              + " (?!std\\b|core\\b|alloc\\b|crate\\b|self\\b|super\\b|proc_macro\\b)([a-z_]\\w*+)");
  private static final String CARGO_BUILDS =
      "b|build|c|check|r|run|t|test|bench|doc|clippy|rustc|rustdoc";

  private final Hints hints;
  private final Project project;
  private final String program;

  RustRecipes(Hints hints, Project project) {
    this.hints = hints;
    this.project = project;
    SortedIssue contents = hints.contents();
    String title = contents.title().toLowerCase(Locale.ROOT);
    boolean traced = hints.trace() != null;
    program =
        CLIPPY.matcher(contents.output()).find() || (!traced && title.contains("clippy"))
            ? "clippy-driver"
            : RUSTDOC.matcher(contents.output()).find() || title.contains("rustdoc")
                ? "rustdoc"
                : "rustc";
  }

  Stream<DraftRecipe> drafts() {
    var bases = new ArrayList<DraftRecipe>();
    var whole = new ArrayList<DraftRecipe>();
    for (ReportedCommand reported :
        hints.commandsFor(project.code(), one -> Programs.isRust(one.program()))) {
      if (!reported.program().equals("cargo")) {
        CommandBinder.bind(project, reported, reported.program()).ifPresent(bases::add);
      } else if (subcommand(reported).matches(CARGO_BUILDS)) {
        bases.add(asCargoWould(reported));
        withCargo(reported.command(), reported.doubt()).ifPresent(whole::add);
      }
    }
    bases.add(
        plain(
            program,
            bases.stream().anyMatch(base -> base.doubt() < ReportedCommands.SAID_TO_WORK) ? 6 : 1));
    withCargo(Invocation.of("cargo", List.of("build")), 3)
        .map(one -> one.guessing("cargo build", 0))
        .ifPresent(whole::add);
    Stream<DraftRecipe> direct =
        bases.stream()
            .map(
                base ->
                    base.doubted(base.program().equals(program) || hints.trace() == null ? 0 : 3))
            .flatMap(base -> hints.withLooseOptions(base, project.code(), RustRecipes::takes))
            .map(this::withNeighbours)
            .map(RustRecipes::wrappedInMain)
            .flatMap(this::editions)
            .flatMap(this::crateTypes)
            .flatMap(this::levels)
            .flatMap(RustRecipes::withoutTarget)
            .map(RustRecipes::withEditionInSetup);
    return Stream.concat(whole.stream(), direct).map(RustRecipes::withBootstrap);
  }

  private static boolean takes(String option) {
    return option.matches(
        "-[CZOgWADF].*|--(?:edition|crate-|emit|cfg|test|target|document-|output-format).*");
  }

  private DraftRecipe plain(String tool, int doubt) {
    return DraftRecipe.of(List.of(project.main()), tool, List.of(), doubt);
  }

  private static String subcommand(ReportedCommand cargo) {
    return cargo.command().arguments().stream()
        .filter(word -> word.matches("[a-z].*"))
        .findFirst()
        .orElse("");
  }

  /** What cargo would run for a package of one crate. */
  private DraftRecipe asCargoWould(ReportedCommand cargo) {
    List<String> words = cargo.command().arguments();
    String subcommand = subcommand(cargo);
    String tool =
        subcommand.equals("clippy")
            ? "clippy-driver"
            : subcommand.endsWith("doc") ? "rustdoc" : "rustc";
    var options = new ArrayList<String>();
    if (!tool.equals("rustdoc")
        && (words.contains("--release") || words.contains("-r") || subcommand.equals("bench"))) {
      options.add("-Copt-level=3");
    }
    if (subcommand.matches("t|test|bench") || words.contains("--tests")) {
      options.add("--test");
    }
    if (words.contains("--document-private-items")) {
      options.add("--document-private-items");
    }
    var passed =
        new ArrayList<>(
            Syntax.POSIX.split(
                cargo
                    .command()
                    .environment()
                    .getOrDefault(tool.equals("rustdoc") ? "RUSTDOCFLAGS" : "RUSTFLAGS", "")));
    if (words.contains("--") && subcommand.matches("clippy|rustc|rustdoc")) {
      passed.addAll(words.subList(words.indexOf("--") + 1, words.size()));
    }
    return Hints.merged(
        plain(tool, cargo.doubtFor(project.code()) + 1)
            .plus(Arguments.of(tool, passed, _ -> false).options()),
        options);
  }

  /**
   * A cargo recipe, if the report shows a manifest. For a single crate it ranks below plain rustc,
   * which is faster.
   */
  private Optional<DraftRecipe> withCargo(Invocation command, int doubt) {
    List<CodeFile> manifests =
        project.others().stream()
            .filter(
                file ->
                    file.name().endsWith("Cargo.toml")
                        && file.text().matches("(?s).*\\[(?:package|workspace)\\].*"))
            .toList();
    if (manifests.isEmpty()) {
      return Optional.empty();
    }
    CodeFile top =
        manifests.stream().min(Comparator.comparingInt(file -> file.name().length())).orElseThrow();
    CodeFile main = project.main();
    if (manifests.size() == 1 && !main.name().matches("(?:.*/)?(?:src/.*|build\\.rs)")) {
      main =
          main.named(
              top.name()
                  .replace("Cargo.toml", project.code().hasMain() ? "src/main.rs" : "src/lib.rs"));
    }
    var files = new ArrayList<>(List.of(main));
    project.others().stream()
        .filter(
            file ->
                file.name().matches(".*\\.(?:rs|toml)")
                    && !file.name().equals(files.getFirst().name())
                    && !file.name().contains("rust-toolchain"))
        .forEach(files::add);
    var options = new ArrayList<>(command.arguments());
    options.removeIf(word -> word.startsWith("+"));
    // Only the build is judged, so nothing that it makes is run.
    if (hints.complaint() != Complaint.WRONG_CODE) {
      options.replaceAll(word -> word.matches("r|run") ? "build" : word);
      if (options.getFirst().matches("t|test|bench")) {
        options.add(1, "--no-run");
      }
    }
    // Of packages side by side, the one to build is the one that depends on the others.
    if (top.name().contains("/") && !options.contains("--manifest-path")) {
      CodeFile user =
          manifests.stream()
              .filter(file -> file.text().matches("(?s).*(?:path ?=|\\[workspace).*"))
              .findFirst()
              .orElse(top);
      options.addAll(1, List.of("--manifest-path", user.name()));
    }
    boolean several =
        manifests.size() > 1
            || files.stream()
                    .filter(file -> file.name().matches(".*(?:lib|main|build)\\.rs"))
                    .count()
                > 1;
    return Optional.of(
        DraftRecipe.of(files, "cargo", options, several ? 0 : doubt + 3)
            .withFiles(files, List.of())
            .withVariables(Arguments.variables(command)));
  }

  /** With the modules that it declares, and the report's other crates that it uses, built first. */
  private DraftRecipe withNeighbours(DraftRecipe draft) {
    var files = new ArrayList<>(draft.files());
    var setup = new ArrayList<>(draft.setup());
    var externs = new ArrayList<String>();
    String text = draft.main().text();
    var used =
        USED_CRATE
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    for (CodeFile other : project.others()) {
      if (other.language() != FileType.RUST || files.contains(other)) {
        continue;
      }
      String folder = other.name().replaceFirst("(?:/?src)?/?[^/]*+$", "").replaceFirst(".*/", "");
      String name =
          (other.stem().matches("lib|mod") && !folder.isEmpty() ? folder : other.stem())
              .replace('-', '_');
      if (files.stream().anyMatch(file -> file.text().contains("mod " + name + ";"))) {
        String beside = draft.main().name().replaceFirst("[^/]*+$", "");
        files.add(
            (other.name().startsWith(beside) && !beside.isEmpty()) || other.stem().equals("mod")
                ? other
                : other.named(beside + name + ".rs"));
      } else if (draft.setup().isEmpty()) {
        // A lib.rs beside a main.rs has its package's name, which only the main.rs shows.
        Optional<String> crate =
            used.contains(name) || text.contains(name + "::")
                ? Optional.of(name)
                : used.stream().filter(_ -> name.equals("lib")).findFirst();
        crate.ifPresent(
            found -> {
              boolean macro = other.text().contains("#[proc_macro");
              files.add(other);
              var words =
                  new ArrayList<>(
                      List.of(
                          "--crate-type=" + (macro ? "proc-macro" : "lib"),
                          "--crate-name=" + found,
                          other.name()));
              words.addAll(macro ? List.of("--extern", "proc_macro") : List.of());
              setup.add(Invocation.of("rustc", words));
              externs.addAll(List.of("--extern", found));
            });
      }
    }
    DraftRecipe whole = draft.withFiles(files, draft.inputs()).withSetup(setup);
    return externs.isEmpty() ? whole : whole.plus("-L", ".").plus(externs).doubted(-1);
  }

  private static DraftRecipe withEditionInSetup(DraftRecipe draft) {
    List<String> edition =
        Options.parse(Invocation.of("rustc", draft.options())).stream()
            .filter(option -> option.name().equals("--edition"))
            .flatMap(option -> option.words().stream())
            .toList();
    return draft.withSetup(
        draft.setup().stream()
            .map(
                step ->
                    String.join(" ", step.arguments()).contains("--edition")
                        ? step
                        : Invocation.of(
                            step.program(),
                            Stream.concat(edition.stream(), step.arguments().stream()).toList()))
            .toList());
  }

  /** Statements alone go into a main function, as they do in documentation. */
  private static DraftRecipe wrappedInMain(DraftRecipe draft) {
    CodeFile main = draft.main();
    return main.text().matches("(?s)(?:.*\\n)?let .*")
            && !main.text().contains("fn main")
            && !main.text().matches("(?s).*\\bfn .*\\nlet .*")
        ? draft
            .withMain(main.withText("fn main() {\n" + main.text().indent(4) + "}\n"))
            .guessing("a main function around the code", 0)
        : draft;
  }

  private Stream<DraftRecipe> editions(DraftRecipe draft) {
    if (draft.has("--edition.*")) {
      return Stream.of(draft);
    }
    SortedIssue contents = hints.contents();
    String manifests =
        project.others().stream()
            .filter(file -> file.name().endsWith(".toml"))
            .map(CodeFile::text)
            .collect(Collectors.joining());
    Optional<String> stated =
        EDITION
            .matcher(manifests + contents.prose() + contents.output())
            .results()
            .map(match -> match.group().replaceAll("\\D", ""))
            .filter(year -> year.matches("2015|2018|2021|2024"))
            .findFirst();
    // cargo has long defaulted to 2021, but 2018 comes first because versions before 1.56 can be
    // tried with it.
    List<String> order =
        contents.says(CARGO) || NEEDS_2018.matcher(draft.main().text()).find()
            ? List.of("2018", "2021", "2024", "2015")
            : List.of("2015", "2021", "2018", "2024");
    var all = new ArrayList<DraftRecipe>();
    stated.ifPresent(year -> all.add(draft.plus("--edition=" + year)));
    for (String year : order) {
      DraftRecipe one = year.equals("2015") ? draft : draft.plus("--edition=" + year);
      all.add(one.guessing("edition " + year, all.size()));
    }
    return all.stream();
  }

  private Stream<DraftRecipe> crateTypes(DraftRecipe draft) {
    String text = draft.main().text();
    if (draft.has("--crate-type.*|--test")
        || text.contains("#![crate_type")
        || draft.program().equals("rustdoc")) {
      return Stream.of(draft);
    }
    DraftRecipe library =
        text.contains("#[proc_macro")
            ? draft.plus("--extern", "proc_macro").guessingOptions(0, "--crate-type=proc-macro")
            : draft.guessingOptions(0, "--crate-type=lib");
    var all =
        new ArrayList<>(
            text.contains("fn main") ? List.of(draft) : List.of(library, draft.doubted(3)));
    if (text.contains("#[test]")) {
      all.add(draft.guessingOptions(1, "--test"));
    }
    return all.stream();
  }

  private Stream<DraftRecipe> levels(DraftRecipe draft) {
    if (draft.has("-O|(?:-C)?opt.level=.*") || !draft.program().equals("rustc")) {
      return Stream.of(draft);
    }
    boolean optimised =
        hints.complaint() == Complaint.WRONG_CODE || hints.contents().says(OPTIMISED);
    var all =
        new ArrayList<>(
            List.of(
                draft.doubted(optimised ? 1 : 0),
                draft.guessingOptions(optimised ? 0 : 2, "-Copt-level=3")));
    if (!draft.has("-g|(?:-C)?debuginfo=.*") && hints.complaint() == Complaint.CRASH) {
      all.add(draft.guessingOptions(3, "-g", "-Cincremental=incremental"));
    }
    return all.stream();
  }

  /** The standard library of another target is seldom installed. */
  private static Stream<DraftRecipe> withoutTarget(DraftRecipe draft) {
    List<String> rest =
        Options.parse(Invocation.of("rustc", draft.options())).stream()
            .filter(option -> !option.name().equals("--target"))
            .flatMap(option -> option.words().stream())
            .toList();
    return draft.has("--target.*")
        ? Stream.of(draft, draft.withOptions(rest).guessing("this machine's target", 1))
        : Stream.of(draft);
  }

  /**
   * Sets RUSTC_BOOTSTRAP if the code or options need a nightly, so that releases can be tried too.
   */
  private static DraftRecipe withBootstrap(DraftRecipe draft) {
    boolean unstable =
        draft.has("-Z.*")
            || draft.environment().values().stream().anyMatch(flags -> flags.contains("-Z"))
            || draft.files().stream()
                .anyMatch(
                    file ->
                        file.text().contains("#![feature")
                            || file.text().contains("cargo-features"));
    return unstable ? draft.withVariables(Map.of("RUSTC_BOOTSTRAP", "1")) : draft;
  }
}
