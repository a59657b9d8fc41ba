package dev.inquest.ir;

import dev.inquest.model.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Leaves debug metadata out of lines, and follows it to the source. */
public final class DebugInfo {
  /** Scopes and inlining nest far less deeply; a damaged module may loop. */
  private static final int DEEPEST = 64;

  private static final Pattern ATTACHMENT =
      Pattern.compile(",? (?:!dbg|!DIAssignID|!heapallocsite|debug-location) !\\d++");
  private static final Pattern LOCATION =
      Pattern.compile("(?:!dbg|debug-location) (!\\d++)|#dbg_\\w++\\(.*(!\\d++)\\)");
  private static final Pattern FIELD = Pattern.compile("\\b(\\w++): (\"[^\"]*+\"|!?\\d++)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|5[Cc])");

  private DebugInfo() {}

  public static String without(String line) {
    return line.indexOf('!') < 0 ? line : ATTACHMENT.matcher(line).replaceAll("");
  }

  /** Where a line's instruction or function came from, then each call that it was inlined at. */
  public static List<Location> source(IrModule module, int line) {
    Matcher attached = LOCATION.matcher(module.line(line));
    var chain = new ArrayList<Location>();
    Optional<String> node =
        attached.find()
            ? node(module, attached.group(attached.group(1) == null ? 2 : 1))
            : Optional.empty();
    for (int depth = 0; node.isPresent() && depth < DEEPEST; depth++) {
      String text = node.get();
      file(module, text)
          .ifPresent(
              file ->
                  chain.add(
                      new Location(
                          file,
                          number(text, "line").orElse(null),
                          number(text, "column").orElse(null))));
      node = field(text, "inlinedAt").flatMap(at -> node(module, at));
    }
    return chain;
  }

  private static Optional<String> file(IrModule module, String start) {
    Optional<String> node = Optional.of(start);
    for (int depth = 0; node.isPresent() && depth < DEEPEST; depth++) {
      String text = node.get();
      if (text.contains("!DIFile(")) {
        return field(text, "filename").map(name -> path(field(text, "directory").orElse(""), name));
      }
      node = field(text, "file").or(() -> field(text, "scope")).flatMap(next -> node(module, next));
    }
    return Optional.empty();
  }

  private static String path(String directory, String name) {
    boolean absolute = name.matches("(?:[/\\\\]|[A-Za-z]:).*+");
    return absolute || directory.isEmpty() ? name : directory + "/" + name;
  }

  private static Optional<String> node(IrModule module, String reference) {
    return module.definition(reference).stream().mapToObj(module::line).findFirst();
  }

  /** Line 0 means that the code has no line of its own. */
  private static Optional<Integer> number(String node, String name) {
    return field(node, name).filter(value -> value.matches("[1-9]\\d{0,8}")).map(Integer::valueOf);
  }

  private static Optional<String> field(String node, String name) {
    return FIELD
        .matcher(node)
        .results()
        .filter(field -> field.group(1).equals(name))
        .map(field -> ESCAPE.matcher(field.group(2).replace("\"", "")).replaceAll("\\\\"))
        .findFirst();
  }
}
