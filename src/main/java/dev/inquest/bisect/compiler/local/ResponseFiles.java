package dev.inquest.bisect.compiler.local;

import dev.inquest.command.Syntax;
import dev.inquest.model.search.Change;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts the words of each {@code @file} in its place, so that they are checked like the rest. */
final class ResponseFiles {
  private static final int MOST_FILES = 100;
  private static final long LARGEST = 4 << 20;

  private final LocalPaths paths;
  private final boolean wordPerLine;
  private final List<Change> changes;
  private int opened;

  ResponseFiles(LocalPaths paths, boolean wordPerLine, List<Change> changes) {
    this.paths = paths;
    this.wordPerLine = wordPerLine;
    this.changes = changes;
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
    return wordPerLine
        ? text.lines().filter(line -> !line.isEmpty()).toList()
        : Syntax.guess(text).split(text);
  }
}
