package dev.inquest.workbench.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.archive.Limits;
import dev.inquest.archive.Packing;
import dev.inquest.archive.Unpacker;
import dev.inquest.binary.Bytes;
import dev.inquest.cases.PortableCase;
import dev.inquest.dump.Dump;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Input.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;

/**
 * Reads texts, files, folders and archives into a case. A bad file does not stop the others from
 * being read.
 */
public final class Gathering {
  private final CaseDraft draft;
  private final Supplier<Path> storage;
  private final Progress progress;

  /** {@code storage} is asked for the folder to unpack into only when one is needed. */
  public Gathering(Case start, Supplier<Path> storage, Progress progress) {
    this.draft = new CaseDraft(start);
    this.storage = storage;
    this.progress = progress;
  }

  public Case result() {
    return draft.finish();
  }

  public void text(String name, String text) {
    byte[] content = text.getBytes(UTF_8);
    if (content.length <= Texts.KEPT_SIZE) {
      add(Texts.read(Document.of(draft.unusedName(name), content), null, true, progress));
    } else {
      stream(name, new ByteArrayInputStream(content));
    }
  }

  public void stream(String name, InputStream in) {
    try {
      byte[] head = in.readNBytes(Texts.KEPT_SIZE / 2);
      if (head.length < Texts.KEPT_SIZE / 2 && Content.of(Bytes.of(head)) == Content.TEXT) {
        add(Texts.read(Document.of(draft.unusedName(name), head), null, true, progress));
      } else {
        Path copy = newFolder().resolve("input");
        Files.copy(new SequenceInputStream(new ByteArrayInputStream(head), in), copy);
        file(name, copy, true);
      }
    } catch (IOException e) {
      throw UserError.cannot("read " + name, e);
    }
  }

  public void paths(List<Path> given) {
    for (Path path : given) {
      try {
        path(path.toAbsolutePath().normalize(), given.size() == 1);
      } catch (IOException e) {
        if (given.size() == 1 || !Files.exists(path)) {
          throw UserError.cannot("read " + path, e);
        }
        unusable(nameOf(path), path, UserError.cannot("be read", e));
      } catch (UserError e) {
        if (given.size() == 1) {
          throw new UserError("Cannot open " + path + ": " + e.getMessage(), e);
        }
        unusable(nameOf(path), path, e);
      }
    }
  }

  private void path(Path path, boolean alone) throws IOException {
    if (Files.isDirectory(path)) {
      folder(path);
    } else if (Files.isRegularFile(path)) {
      List<Path> partners = CrashScriptPairs.partners(path);
      file(nameOf(path), path, alone && partners.isEmpty());
      for (Path partner : partners) {
        member(nameOf(partner), partner);
      }
    } else {
      try (var pipe = Files.newInputStream(path)) {
        stream(nameOf(path), pipe);
      }
    }
  }

  private void folder(Path folder) throws IOException {
    var listing = FolderListing.of(folder);
    String summary =
        listing.tree()
            ? "Large folder; searched for symbols, and for crashes at its top level"
            : "Folder with " + Texts.count(listing.files().size(), "file");
    draft.add(container(nameOf(folder), folder, 0, summary), Analysis.EMPTY);
    draft.searchForSymbols(folder);
    members(nameOf(folder), folder, listing.files(), listing.tree());
  }

  private void archive(String name, Path file, Bytes bytes) throws IOException {
    Path folder = newFolder();
    var unpacked =
        Unpacker.unpack(file, folder, Limits.forArchiveOf(bytes.size()), Dump::matches, progress);
    var summary = new ArrayList<String>();
    summary.add(
        "Unpacked "
            + Texts.count(unpacked.files().size(), "file")
            + " ("
            + Packing.of(bytes).orElseThrow().label()
            + ")");
    summary.addAll(unpacked.problems().subList(0, Math.min(5, unpacked.problems().size())));
    draft.add(container(name, file, bytes.size(), String.join("; ", summary)), Analysis.EMPTY);
    draft.searchForSymbols(folder);
    members(name, folder, unpacked.files(), unpacked.files().size() > FolderListing.MOST_FILES);
  }

  /** Of {@code many} files, only those that hold a failure are listed. */
  private void members(String container, Path root, List<Path> files, boolean many) {
    draft.listOnlyFailures(many);
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      String name = FilenameUtils.separatorsToUnix(root.relativize(file).toString());
      progress.report("Reading " + name, (double) i / files.size());
      member(container + "/" + name, file);
    }
    draft.listOnlyFailures(false);
  }

  private void member(String name, Path file) {
    try {
      file(name, file, false);
    } catch (IOException e) {
      unusable(name, file, UserError.cannot("be read", e));
    } catch (UserError e) {
      unusable(name, file, e);
    }
  }

  private void file(String wanted, Path file, boolean alone) throws IOException {
    progress.checkCancelled();
    Bytes bytes = Bytes.map(file);
    if (draft.holds(file, bytes.size())) {
      return;
    }
    String name = draft.unusedName(wanted);
    var input = new Input(name, Kind.UNKNOWN, file.toString(), null, bytes.size(), "");
    Content content = Content.of(bytes);
    if (draft.listsOnlyFailures() && content != Content.TEXT && content != Content.DUMP) {
      return;
    }
    switch (content) {
      case TEXT -> add(Texts.read(Document.open(name, file), file, alone, progress));
      case ARCHIVE -> {
        if (PortableCase.is(file)) {
          note(input, Kind.UNKNOWN, "A saved case; open it by itself");
        } else {
          archive(name, file, bytes);
        }
      }
      case DUMP -> dump(input, file, Dump.of(bytes));
      case BINARY -> {
        note(input, Kind.BINARY, "Binary or symbol file; used to name frames");
        draft.searchForSymbols(file);
      }
      case BITCODE -> bitcode(input, file);
      case FOREIGN_DUMP ->
          note(input, Kind.UNKNOWN, "A Windows kernel dump or a macOS core; neither can be read");
      case UNKNOWN ->
          note(
              input,
              Kind.UNKNOWN,
              "Not text, a dump, an archive, a binary or LLVM bitcode. Text must be UTF-8, or"
                  + " UTF-16 with a byte order mark");
    }
  }

  /** Its stacks are walked later, once all that came with it is known. */
  private void dump(Input input, Path file, Dump dump) {
    Failure failure = dump.failure().toBuilder().span(new Span(input.name(), 0, 0)).build();
    var commands = failure.command() == null ? List.<Invocation>of() : List.of(failure.command());
    draft.add(
        input.readAs(Kind.DUMP, dump.summary()),
        new Analysis(List.of(failure), commands, List.of()));
    Neighbours.of(file, failure.modules()).forEach(draft::searchForSymbols);
    dump.likelyFiles().forEach(draft::searchForSymbols);
  }

  private void bitcode(Input input, Path file) throws IOException {
    Path text = newFolder().resolve(FilenameUtils.getBaseName(nameOf(file)) + ".ll");
    try {
      Bitcode.disassemble(file, text, progress);
      var read = Texts.read(Document.open(input.name(), text), text, false, progress);
      note(read.input(), Kind.IR, "LLVM bitcode, read with llvm-dis");
    } catch (UserError e) {
      note(input, Kind.UNKNOWN, "LLVM bitcode, not read: " + e.getMessage());
    }
  }

  private void add(Texts.Read read) {
    draft.add(read.input(), read.analysis());
  }

  private void note(Input input, Kind kind, String summary) {
    draft.add(input.readAs(kind, summary), Analysis.EMPTY);
  }

  private void unusable(String name, Path file, UserError error) {
    String summary = "Not opened: " + error.getMessage();
    draft.add(
        new Input(draft.unusedName(name), Kind.UNKNOWN, file.toString(), null, 0, summary),
        Analysis.EMPTY);
  }

  private Input container(String name, Path path, long size, String summary) {
    return new Input(draft.unusedName(name), Kind.CONTAINER, path.toString(), null, size, summary);
  }

  /** Only its owner can read a temporary folder, and dumps hold secrets. */
  private Path newFolder() {
    Path parent = storage.get();
    try {
      return Files.createTempDirectory(Files.createDirectories(parent), "");
    } catch (IOException e) {
      throw UserError.cannot("write in " + parent, e);
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName() == null ? path : path.getFileName());
  }
}
