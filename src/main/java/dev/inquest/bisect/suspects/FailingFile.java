package dev.inquest.bisect.suspects;

import dev.inquest.model.ForeignPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file of the commit that fails, in which frames are placed. */
final class FailingFile {
  private static final int REACH = 10;

  /** A debugger may give any line of a statement that takes several. */
  private static final int STATEMENT = 3;

  private final String path;
  private final List<String> lines;
  private final List<@Nullable String> functions = new ArrayList<>();

  /** By function: its lines of code after the first. */
  private final Map<String, List<Integer>> bodies = new HashMap<>();

  FailingFile(String path, String text) {
    this.path = path;
    lines = text.lines().toList();
    var scope = new FunctionScope();
    for (int i = 0; i < lines.size(); i++) {
      String function = scope.advance(lines.get(i));
      functions.add(function);
      if (function != null) {
        List<Integer> body = bodies.computeIfAbsent(function, _ -> new ArrayList<>());
        if (!scope.starts() && !FunctionScope.isComment(lines.get(i).strip())) {
          body.add(i);
        }
      }
    }
  }

  /**
   * A report may have no line numbers, or those of another version of the file. The frame is then
   * where its function calls the next one.
   *
   * @param certain whether this is surely the file, and not just one of the same name
   */
  CluePlace place(Clue clue, boolean certain) {
    Integer number = clue.location() == null ? null : clue.location().line();
    int index = number == null ? -1 : number - 1;
    String found = index >= 0 && index < lines.size() ? functions.get(index) : null;
    String name = clue.name();
    // An operator, or a function that a macro names, is spelled otherwise in the source.
    boolean spelledDifferently = certain && found != null && !bodies.containsKey(name);
    String function = name == null || spelledDifferently ? found : name;
    if (function == null) {
      return new CluePlace(clue, null, path, null);
    }
    List<Integer> calls = calls(function, clue.callee());
    int nearest = calls.stream().min(Comparator.comparingInt(i -> Math.abs(i - index))).orElse(-1);
    CluePlace.Line line = null;
    if (function.equals(found) && (nearest < 0 || Math.abs(nearest - index) <= STATEMENT)) {
      line = line(index, function, true);
    } else if (calls.size() == 1 || (nearest >= 0 && index >= 0)) {
      line = line(nearest, function, false);
    }
    return new CluePlace(clue, function, path, line);
  }

  private List<Integer> calls(String function, @Nullable String callee) {
    if (callee == null) {
      return List.of();
    }
    var call = Pattern.compile("\\b" + Pattern.quote(callee) + "(?: ?\\(|<|::<)").asPredicate();
    return bodies.getOrDefault(function, List.of()).stream()
        .filter(i -> lines.get(i).contains(callee) && call.test(lines.get(i)))
        .toList();
  }

  private CluePlace.Line line(int index, String function, boolean reported) {
    var near = new ArrayList<String>();
    for (int i = Math.max(0, index - REACH); i <= index + REACH && i < lines.size(); i++) {
      String text = lines.get(i).strip();
      if (function.equals(functions.get(i))
          && text.length() > 3
          && !FunctionScope.isComment(text)) {
        near.add(ChangedLine.squeeze(text));
      }
    }
    String text = lines.get(index);
    return new CluePlace.Line(
        ForeignPaths.fileName(path) + ":" + (index + 1),
        reported,
        ChangedLine.squeeze(text),
        near,
        Clue.compounds(text));
  }
}
