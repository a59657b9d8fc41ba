package dev.inquest.triage.stack;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;
import dev.inquest.platform.Resources;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Applies {@code frames.rules} to single frames. {@link StackShape} adds what the order tells. */
public final class FrameRules {
  /** No function is this long: the name is only that of the nearest exported one. */
  private static final long IMPLAUSIBLE_OFFSET = 0x20000;

  private static final Pattern OLD_RUST_HASH = Pattern.compile("::h\\p{XDigit}{16}\\w{0,4}$");
  private static final Pattern POINTER = Pattern.compile("^(?:[<&*]|mut |const |dyn )++");
  private static final Pattern STANDARD_CRATE = Pattern.compile("(?:std|core|alloc)::");

  /** The canonical form of names seen lately. The stacks of one program share most of theirs. */
  private static final Map<String, String> NAMES = new ConcurrentHashMap<>();

  private static final int MOST_NAMES_CACHED = 4096;
  private static final int LONGEST_NAME_CACHED = 2048;

  private static final Globs FUNCTIONS = new Globs();
  private static final Globs FILES = new Globs();
  private static final Globs MODULES = new Globs();
  private static final Globs WORDS = new Globs();
  private static final Globs CHECKS = new Globs();

  static {
    var fields =
        Map.of(
            "function",
            FUNCTIONS,
            "file",
            FILES,
            "module",
            MODULES,
            "word",
            WORDS,
            "check",
            CHECKS);
    for (String line : Resources.dataLines(FrameRules.class, "frames.rules")) {
      int space = line.indexOf(' ');
      int colon = line.indexOf(": ");
      Globs field = Objects.requireNonNull(fields.get(line.substring(space + 1, colon)), line);
      FrameKind kind = FrameKind.valueOf(line.substring(0, space));
      for (String pattern : line.substring(colon + 2).split(" ", -1)) {
        field.add(pattern.replace('·', ' '), kind);
      }
    }
  }

  private FrameRules() {}

  public static FrameRole role(Frame frame) {
    return kind(frame, name(frame)).role;
  }

  /** True for a file such as {@code SmallVector.h}, whose checks fail for many unrelated bugs. */
  public static boolean isSharedSource(String path) {
    return FILES.find(plain(path)) == FrameKind.LIBRARY || CHECKS.find(plain(path)) != null;
  }

  /** Whether a source file only reports the failures of others, as rustc's {@code bug!} does. */
  public static boolean isReporter(String path) {
    return FILES.find(plain(path)) == FrameKind.HANDLING;
  }

  /** The function's name as rules and signatures spell it, or null if it has none to trust. */
  static @Nullable String name(Frame frame) {
    String function = frame.function();
    if (function == null || isFarFromName(frame)) {
      return null;
    }
    return function.equals("<signal handler called>") ? function : cached(function);
  }

  private static String cached(String function) {
    if (NAMES.size() > MOST_NAMES_CACHED) {
      NAMES.clear();
    }
    return function.length() > LONGEST_NAME_CACHED
        ? canonical(function)
        : NAMES.computeIfAbsent(function, FrameRules::canonical);
  }

  private static boolean isFarFromName(Frame frame) {
    return frame.functionOffset() != null && frame.functionOffset() >= IMPLAUSIBLE_OFFSET;
  }

  /**
   * Rust's {@code <T as Trait>::f} becomes {@code T::f}, or {@code Trait::f} if T is a standard
   * type.
   */
  private static String canonical(String function) {
    String name = Demangler.canonical(function);
    name = name.contains("::h") ? OLD_RUST_HASH.matcher(name).replaceFirst("") : name;
    int as = name.indexOf(" as ");
    int close = name.indexOf(">::", Math.max(as, 0));
    if (!name.startsWith("<") || close < 0) {
      return name;
    }
    String type = POINTER.matcher(name.substring(1, as < 0 ? close : as)).replaceFirst("");
    boolean standard = !type.contains("::") || STANDARD_CRATE.matcher(type).lookingAt();
    return (standard && as > 0 ? name.substring(as + 4, close) : type) + name.substring(close + 1);
  }

  static FrameKind kind(Frame frame, @Nullable String name) {
    if (frame.origin() == Frame.Origin.SCAN || frame.label().endsWith(Frame.CUT)) {
      return FrameKind.SCANNED;
    }
    FrameKind kind = name == null ? null : FUNCTIONS.find(name);
    if (kind == null && frame.location() != null) {
      kind = FILES.find(plain(frame.location().file()));
    }
    if (kind == null && frame.module() != null) {
      String module = plain(frame.module());
      kind = MODULES.find(module.startsWith("/") ? module : "/" + module);
    }
    if (kind == null && name != null) {
      String word = name.substring(name.lastIndexOf(':') + 1);
      boolean constructor = name.endsWith(word + "::" + word);
      kind =
          WORDS.find((constructor ? "new " : "") + word.replace("_", "").toLowerCase(Locale.ROOT));
    }
    return kind != null
        ? kind
        : name == null && frame.function() != null ? FrameKind.MISNAMED : FrameKind.OWN;
  }

  private static String plain(String path) {
    return path.replace('\\', '/').toLowerCase(Locale.ROOT);
  }
}
