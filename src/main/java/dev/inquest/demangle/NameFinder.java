package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.mangling.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the mangled names in any text: a log, IR, assembly or a linker's message. */
public final class NameFinder {
  private static final ThreadLocal<NameScanner> SCANNER =
      ThreadLocal.withInitial(() -> new NameScanner(new Output(), false));

  /**
   * The characters from {@code start} up to {@code end} are the name, its prefix and its suffix.
   */
  public record Match(int start, int end, Name name) {}

  private NameFinder() {}

  public static List<Match> find(CharSequence text) {
    byte[] bytes = text.toString().getBytes(UTF_8);
    NameScanner scanner = SCANNER.get();
    List<Match> matches = new ArrayList<>();
    int done = 0;
    int chars = 0;
    for (int from = 0; scanner.seek(bytes, from, bytes.length); from = scanner.end) {
      Name name = scanner.name(bytes, bytes.length);
      if (name != null) {
        int start = chars + new String(bytes, done, scanner.start - done, UTF_8).length();
        chars = start + name.mangled().length();
        done = scanner.end;
        matches.add(new Match(start, chars, name));
      }
    }
    return matches;
  }

  /** The text with each name in the given form, such as {@code Name::shortForm}. */
  public static String replace(CharSequence text, Function<Name, String> form) {
    var result = new StringBuilder();
    int done = 0;
    for (Match match : find(text)) {
      result.append(text, done, match.start()).append(form.apply(match.name()));
      done = match.end();
    }
    return result.append(text, done, text.length()).toString();
  }

  static @Nullable Name whole(String symbol) {
    return whole(symbol, SCANNER.get());
  }

  static @Nullable Name whole(String symbol, NameScanner scanner) {
    if (symbol.isEmpty() || "_?.\\\1".indexOf(symbol.charAt(0)) < 0) {
      return null;
    }
    byte[] bytes = symbol.getBytes(UTF_8);
    Name name =
        scanner.seek(bytes, 0, bytes.length) && scanner.start == 0
            ? scanner.name(bytes, bytes.length)
            : null;
    if (name == null || scanner.end == bytes.length) {
      return name;
    }
    String version = symbol.substring(name.mangled().length());
    return version.matches("@@?[\\w.]+")
        ? new Name(symbol, name.scheme(), name.full() + version)
        : null;
  }
}
