package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.FileChange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jgit.lib.ObjectId;

/**
 * Which of the wanted names a file holds, at either end of its history in the range. Two versions
 * of each file tell which few files are worth reading in every version.
 */
record FileSurvey(String path, Set<String> mentions, Set<String> defines) {

  /** {@code changes} are the file's, newest first. */
  static FileSurvey of(ChangeReader reader, List<FileChange> changes, NameSet wanted) {
    FileChange newest = changes.getFirst();
    var survey = new FileSurvey(newest.path(), new HashSet<>(), new HashSet<>());
    ObjectId last = newest.deletes() ? newest.before() : newest.after();
    ObjectId first = changes.getLast().before();
    for (ObjectId version : last.equals(first) ? List.of(last) : List.of(last, first)) {
      byte[] text = reader.content(version);
      if (text != null) {
        wanted.find(text, 0, text.length, (name, at) -> survey.note(name, text, at));
      }
    }
    return survey;
  }

  private void note(String name, byte[] text, int at) {
    mentions.add(name);
    int start = Hunk.lineStart(text, at);
    String line = new String(text, start, Hunk.lineEnd(text, at) - start, ISO_8859_1);
    if (FunctionScope.defines(line, name)) {
      defines.add(name);
    }
  }
}
