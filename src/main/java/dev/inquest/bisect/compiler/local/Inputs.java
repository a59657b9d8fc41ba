package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.search.Change;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that a command compiles, and names their copies. */
final class Inputs {
  private static final Pattern LINKED =
      Pattern.compile("(?i).*\\.(?:o|obj|lo|a|lib|res|dll|dylib|tbd|rlib|so[.\\d]*)");
  private static final Pattern RUNNABLE =
      Pattern.compile("(?i).*\\.(?:exe|com|bat|cmd|dll|json|cfg)|[^.]*");
  private static final Pattern RUST_NEIGHBOURS =
      Pattern.compile("\\bmod\\s++[\\w#]++\\s*+;|\\binclude(?:_str|_bytes)?!");

  final List<Source> sources = new ArrayList<>();
  @Nullable String problem;

  private final Request request;
  private final LocalPaths paths;
  private final List<Change> changes;

  Inputs(Request request, LocalPaths paths, List<Change> changes) {
    this.request = request;
    this.paths = paths;
    this.changes = changes;
  }

  static boolean isForTheLinker(String word) {
    return LINKED.matcher(word).matches();
  }

  void find(List<String> named) {
    Path given = request.input();
    if (given != null) {
      if (Files.isRegularFile(given)) {
        add(String.join(" ", named), given.toAbsolutePath().normalize());
      } else {
        lack(given.toString(), "There is no file " + given);
      }
      return;
    }
    var missing = new ArrayList<String>();
    for (String word : named) {
      paths.findFile(word).ifPresentOrElse(file -> add(word, file), () -> missing.add(word));
    }
    if (!sources.isEmpty()) {
      missing.forEach(word -> changes.add(Change.edit(word, "", "it is not on this machine")));
    } else if (missing.isEmpty() || missing.getFirst().equals("-")) {
      lack("input", "The command names no input file");
    } else {
      lack(missing.getLast(), "The input " + missing.getLast() + " is not on this machine");
    }
  }

  /** True if a line of the first input matches, whatever the file's encoding. */
  boolean mention(Pattern pattern) {
    return problem == null && mentions(Path.of(sources.getFirst().path()), pattern);
  }

  Optional<Path> folder() {
    return Optional.ofNullable(Path.of(sources.getFirst().path()).getParent());
  }

  boolean hasName(String name) {
    return sources.stream().anyMatch(source -> source.word().equalsIgnoreCase(name));
  }

  private void add(String written, Path file) {
    Compiler compiler = request.toolchain().compiler();
    if (compiler.isRust() && mentions(file, RUST_NEIGHBOURS)) {
      sources.add(new Source(file.toString(), file.toString()));
      changes.add(
          Change.edit(written, file.toString(), "a crate of several files is read where it lies"));
      return;
    }
    String name = LocalPaths.plainName(file.toString());
    if (RUNNABLE.matcher(name).matches()) {
      name += compiler.isRust() ? ".rs" : compiler.readsIr() ? ".ll" : ".c";
    }
    while (hasName(name)) {
      name = "other-" + name;
    }
    sources.add(new Source(name, file.toString()));
    if (!written.equals(name)) {
      changes.add(Change.edit(written, name, "each probe works on a copy of " + file));
    }
  }

  private void lack(String word, String why) {
    problem = why;
    sources.add(new Source(LocalPaths.plainName(ForeignPaths.fileName(word)), ""));
  }

  private static boolean mentions(Path file, Pattern pattern) {
    try (var lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
      return lines.anyMatch(pattern.asPredicate());
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }
}
