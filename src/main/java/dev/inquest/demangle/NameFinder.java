package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.mangling.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the mangled names in any text: a log, IR, assembly or a linker's message. */
public final class NameFinder {
  /** For short texts only, as a scanner retains the last text that it scanned. */
  private static final ThreadLocal<NameScanner> SCANNER =
      ThreadLocal.withInitial(() -> new NameScanner(new Output()));

  private static final ThreadLocal<NameScanner> STACK_SCANNER =
      ThreadLocal.withInitial(() -> new NameScanner(new Output(), true, new SwiftNames(List.of())));

  /**
   * The characters from {@code start} up to {@code end} are the name, its prefix and its suffix.
   */
  public record Match(int start, int end, Name name) {}

  private NameFinder() {}

  public static List<Match> find(CharSequence text) {
    byte[] bytes = text.toString().getBytes(UTF_8);
    return find(bytes, bytes.length < 1 << 16 ? SCANNER.get() : new NameScanner(new Output()));
  }

  static List<Match> find(byte[] bytes, NameScanner scanner) {
    List<Match> matches = new ArrayList<>();
    int done = 0;
    int chars = 0;
    scanner.reset(bytes, 0, bytes.length);
    while (scanner.seek()) {
      Name name = scanner.name();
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

  /** The name that the whole text is, or null. */
  static @Nullable Name whole(String symbol, boolean forStack) {
    if (symbol.isEmpty() || !WordBounds.mayStartName(symbol.charAt(0))) {
      return null;
    }
    byte[] bytes = symbol.getBytes(UTF_8);
    NameScanner scanner = (forStack ? STACK_SCANNER : SCANNER).get();
    scanner.reset(bytes, 0, bytes.length);
    Name name = scanner.seek() && scanner.start == 0 ? scanner.name() : null;
    if (name == null || scanner.end == bytes.length) {
      return name;
    }
    String version = symbol.substring(name.mangled().length());
    return version.matches("@@?[\\w.]+")
        ? new Name(symbol, name.scheme(), name.full() + version)
        : null;
  }
}
