package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.Family;
import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Change;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the words of each {@code @file} in its place, so that they are checked like the rest. */
final class ResponseFiles {
  private static final int MOST_FILES = 100;
  private static final long LARGEST = 4 << 20;

  private final LocalPaths paths;
  private final @Nullable Syntax syntax;
  private final List<Change> changes;
  private int opened;

  /** With no {@code syntax}, each line is one word, as rustc has it. */
  ResponseFiles(LocalPaths paths, @Nullable Syntax syntax, List<Change> changes) {
    this.paths = paths;
    this.syntax = syntax;
    this.changes = changes;
  }

  /** A program reads them by its own rules, whatever they hold. */
  static @Nullable Syntax syntaxOf(Invocation command, Compiler compiler, Host host) {
    boolean windows =
        Family.of(command) == Family.CL
            || command.arguments().contains("--rsp-quoting=windows")
            || (host == Host.WINDOWS && !compiler.compilesC());
    return compiler.isRust() ? null : windows ? Syntax.WINDOWS : Syntax.POSIX;
  }

  List<String> expand(List<String> words) {
    var all = new ArrayList<String>();
    for (String word : words) {
      Optional<Path> file =
          word.startsWith("@") ? paths.findFile(word.substring(1)) : Optional.empty();
      if (file.isPresent()) {
        List<String> inside = read(file.get());
        changes.add(
            Change.edit(
                word, "its " + inside.size() + " arguments", "they are checked like the rest"));
        all.addAll(expand(inside));
      } else {
        all.add(word);
      }
    }
    return all;
  }

  private List<String> read(Path file) {
    if (++opened > MOST_FILES) {
      throw new UserError(
          "The command opens more than "
              + MOST_FILES
              + " response files. Does "
              + file
              + " name itself?");
    }
    if (file.toFile().length() > LARGEST || !Files.isReadable(file)) {
      throw new UserError("The response file " + file + " cannot be read, or is larger than 4 MiB");
    }
    Document document = Document.open(file.toString(), file);
    String text = document.text(0, document.size());
    return syntax == null
        ? text.lines().filter(line -> !line.isEmpty()).toList()
        : syntax.split(text);
  }
}
