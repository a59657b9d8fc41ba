package dev.inquest.workbench;

import dev.inquest.cases.PortableCase;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.text.Document;
import dev.inquest.workbench.intake.Gathering;
import dev.inquest.workbench.intake.Texts;
import dev.inquest.workbench.intake.UnpackFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns text and files into a case. The kind of each is detected from its content, and frames are
 * named with whatever symbols the workspace can reach.
 */
public final class Intake {
  private static final String PASTED = "Pasted text";

  private final Workspace workspace;
  private final boolean kept;
  private final List<String> symbolPaths;
  private @Nullable SymbolFinder shared;

  /** For cases that are kept: what is unpacked lies in the case's own folder. */
  public Intake(Workspace workspace) {
    this(workspace, true, List.of());
  }

  private Intake(Workspace workspace, boolean kept, List<String> symbolPaths) {
    this.workspace = workspace;
    this.kept = kept;
    this.symbolPaths = symbolPaths;
  }

  /** For cases that end with this process: what is unpacked is deleted then. */
  public static Intake temporary(Workspace workspace) {
    return new Intake(workspace, false, List.of());
  }

  /** Has new cases look for symbols in these files and folders too. */
  public Intake withSymbols(List<Path> paths) {
    return new Intake(
        workspace, kept, paths.stream().map(path -> path.toAbsolutePath().toString()).toList());
  }

  /** For one thread to make many cases with, loading each module's symbols only once. */
  Intake forMany(Progress progress) {
    var many = new Intake(workspace, kept, symbolPaths);
    many.shared =
        Symbolication.finder(
            workspace, Symbolication.latestFirst(symbolPaths), List.of(), progress);
    return many;
  }

  /** The text that an input's spans refer to. Of an input that is no text, its summary. */
  public static Document document(Input input) {
    return Texts.document(input);
  }

  public Case paste(String text, Progress progress) {
    return addText(blank(), text, progress);
  }

  public Case read(String name, InputStream in, Progress progress) {
    return gather(blank(), gathering -> gathering.stream(name, in), progress);
  }

  /** Makes one case of files and folders. A saved case, given by itself, opens as it was saved. */
  public Case open(List<Path> paths, Progress progress) {
    Case blank = blank();
    if (!isSavedCase(paths)) {
      return add(blank, paths, progress);
    }
    return reopen(PortableCase.open(paths.getFirst(), blank.id(), storage(blank)), progress);
  }

  /** A case as it was saved, with its frames named anew if this was given symbols. */
  public Case reopen(Case saved, Progress progress) {
    if (symbolPaths.isEmpty()) {
      return saved;
    }
    var all = Stream.concat(symbolPaths.stream(), saved.symbolPaths().stream()).toList();
    return Symbolication.run(workspace, saved.withSymbolPaths(all), progress);
  }

  /**
   * What a drop means. Binaries, symbols, sources and reproducers, loose or packed, join the open
   * case; anything that holds a failure of its own starts a new one.
   */
  public Case openOrAdd(@Nullable Case current, List<Path> paths, Progress progress) {
    if (current == null || isSavedCase(paths)) {
      return open(paths, progress);
    }
    Case blank = blank();
    Case made = gathered(blank, gathering -> gathering.paths(paths), progress);
    if (!holdsOnlySupportingFiles(made)) {
      return finished(made, progress);
    }
    // What was unpacked must lie in the folder of the case that keeps it.
    FileUtils.deleteQuietly(storage(blank).toFile());
    return add(current, paths, progress);
  }

  public Case add(Case target, List<Path> paths, Progress progress) {
    return gather(target, gathering -> gathering.paths(paths), progress);
  }

  public Case addText(Case target, String text, Progress progress) {
    return gather(target, gathering -> gathering.text(PASTED, text), progress);
  }

  /**
   * A case of what a program printed, and of its dump if it left one. The dump is moved into it.
   */
  Case ofRun(String program, String output, @Nullable Path dump, Progress progress)
      throws IOException {
    Case blank = blank();
    var files = new ArrayList<Path>();
    if (dump != null) {
      // Only its owner can read a temporary folder, and dumps hold secrets.
      Path folder = Files.createTempDirectory(Files.createDirectories(storage(blank)), "");
      files.add(
          Files.move(
              dump, folder.resolve(program + "." + FilenameUtils.getExtension(dump.toString()))));
    }
    return gather(
        blank,
        gathering -> {
          gathering.paths(files);
          gathering.text("Output", output);
        },
        progress);
  }

  private Case blank() {
    return Case.create("", List.of(), Analysis.EMPTY).withSymbolPaths(symbolPaths);
  }

  private static boolean isSavedCase(List<Path> paths) {
    return paths.size() == 1 && PortableCase.is(paths.getFirst());
  }

  private static boolean holdsOnlySupportingFiles(Case made) {
    return made.analysis().failures().isEmpty()
        && made.inputs().stream()
            .anyMatch(
                input ->
                    switch (input.kind()) {
                      case BINARY, SOURCE, SCRIPT -> true;
                      // A build tree's files are not listed.
                      case CONTAINER -> made.inputs().size() == 1;
                      default -> false;
                    });
  }

  private Case gather(Case target, Consumer<Gathering> step, Progress progress) {
    return finished(gathered(target, step, progress), progress);
  }

  private Case gathered(Case target, Consumer<Gathering> step, Progress progress) {
    var gathering = new Gathering(target, () -> storage(target), progress);
    step.accept(gathering);
    return gathering.result();
  }

  private Case finished(Case gathered, Progress progress) {
    Case result =
        shared != null && gathered.symbolPaths().equals(symbolPaths)
            ? Symbolication.run(shared, gathered, progress)
            : Symbolication.run(workspace, gathered, progress);
    progress.report("Read", 1);
    return result;
  }

  private Path storage(Case owner) {
    return kept
        ? workspace.folders().cases().resolve(owner.id()).resolve("files")
        : UnpackFolders.folder(workspace.folders(), owner.id());
  }
}
