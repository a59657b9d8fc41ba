package dev.inquest.workbench;

import dev.inquest.history.SampleRepository;
import dev.inquest.model.Case;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Real failures that ship with Inquest, for trying it without a crash of one's own. */
public enum Sample {
  ISSUE(
      "An issue to triage",
      "Does it still crash, and since which release? Try its code on each clang that you have, and"
          + " copy the comment",
      "issue.md"),
  CLANG(
      "clang breaks its own IR",
      "Mangled names, IR and a command that you can investigate",
      "clang-crash.txt",
      "manifest.cpp"),
  MINIDUMP(
      "Windows minidump",
      "Threads and source lines, from the dump and its PDB",
      "shop.dmp",
      "shop.exe",
      "shop.pdb",
      "shop.cpp",
      "win_main.cpp"),
  RUSTC("rustc internal error", "A panic with its backtrace and query stack", "rustc-ice.txt"),
  ASAN(
      "Use after free",
      "AddressSanitizer's three stacks, with the library frames folded",
      "asan.txt"),
  LINK("Link error", "Two undefined symbols, and a mistyped CMake option", "link-error.txt"),
  REGRESSION(
      "Regression to bisect",
      "A failed assertion, with its repository of 64 commits",
      "regression.txt");

  private final String title;
  private final String description;
  private final String files;

  Sample(String title, String description, String... files) {
    this.title = title;
    this.description = description;
    this.files = String.join("/", files);
  }

  public String title() {
    return title;
  }

  public String description() {
    return description;
  }

  /** Writes the sample's files into Inquest's own folder, the report or dump first. */
  public List<Path> unpack(Workspace workspace) {
    var paths = new ArrayList<Path>();
    for (String name : files.split("/")) {
      Path file = workspace.folders().data().resolve("samples").resolve(name);
      try (var in = resource(name)) {
        if (!Files.exists(file)) {
          AtomicFiles.write(file, in::transferTo);
        }
      } catch (IOException e) {
        throw UserError.cannot("write the sample to " + file, e);
      }
      paths.add(file);
    }
    return paths;
  }

  /** Reads each sample's report and keeps nothing. Returns how many failures they hold. */
  public static int rehearse(Progress progress) throws IOException {
    int failures = 0;
    for (Sample sample : values()) {
      String name = sample.files.split("/")[0];
      if (name.endsWith(".txt") || name.endsWith(".md")) {
        try (InputStream in = resource(name)) {
          failures += Triage.read(Document.of(name, in.readAllBytes()), progress).failures().size();
        }
      }
    }
    return failures;
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(Sample.class.getResourceAsStream("samples/" + name));
  }

  public Case open(Workspace workspace, Progress progress) {
    List<Path> paths = unpack(workspace);
    Case opened = new Intake(workspace).open(paths, progress).withTitle("Sample: " + title);
    if (this != REGRESSION) {
      return opened;
    }
    Path repository = paths.getFirst().resolveSibling("till.git");
    SampleRepository.create(repository);
    return opened.withRepository(repository.toString());
  }
}
