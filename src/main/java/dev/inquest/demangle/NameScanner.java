package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.Name.Scheme;
import dev.inquest.demangle.itanium.ItaniumGrammar;
import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.ManglingGrammar;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;
import dev.inquest.demangle.msvc.MsvcGrammar;
import dev.inquest.demangle.rust.RustGrammar;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over UTF-8 text from one word that looks mangled to the next. For one thread. */
final class NameScanner {
  private static final int RUST_HASH_DIGITS = 16;

  private final MangledInput in = new MangledInput();
  private final WorkLimit budget = new WorkLimit();
  private final Output out;
  private final boolean forStack;
  private final SwiftNames swift;

  /** Each is made on first use, as most runs meet only one scheme. */
  private final Map<Scheme, ManglingGrammar> grammars = new EnumMap<>(Scheme.class);

  private byte[] text = {};
  private int length;

  /** The word that was found, with its prefix and suffix. */
  int start;

  int end;

  /** Where the mangling itself starts, after any prefix. */
  private int core;

  /** Cached, since one MSVC word can hold many names, and rescanning it would be quadratic. */
  private int msvcEnd;

  private Scheme scheme = Scheme.ITANIUM;
  private boolean imported;
  private boolean block;

  NameScanner(Output out) {
    this(out, false, SwiftNames.INSTALLED);
  }

  NameScanner(Output out, boolean forStack, SwiftNames swift) {
    this.out = out;
    this.forStack = forStack;
    this.swift = swift;
  }

  void reset(byte[] bytes, int from, int to) {
    text = bytes;
    end = from;
    length = to;
    msvcEnd = 0;
  }

  /** Moves to the next word that starts as a name does. */
  boolean seek() {
    for (int at = end; at < length; at = WordBounds.next(text, at, length)) {
      if (WordBounds.mayStartName(text[at]) && startsName(at)) {
        start = at;
        if (scheme == Scheme.MSVC && core >= msvcEnd) {
          msvcEnd = WordBounds.msvcEnd(text, core, length);
        }
        end = scheme == Scheme.MSVC ? msvcEnd : WordBounds.end(text, core, length);
        return true;
      }
    }
    return false;
  }

  private boolean startsName(int at) {
    in.reset(text, at, length);
    imported = false;
    block = false;
    if (in.peek() != '_' || in.peek(1) == '_' || in.peek(1) == '$') {
      skipPrefix();
    }
    core = in.at;
    int second = in.peek(1);
    if (in.peek() == '_') {
      scheme = second == 'Z' ? Scheme.ITANIUM : Scheme.RUST_V0;
      return second == 'Z' || (second == 'R' && !block);
    }
    if (in.peek() == '$') {
      scheme = Scheme.SWIFT;
      int third = in.peek(2);
      return (second == 's' || second == 'S' || second == 'e')
          && (MangledInput.isDigit(third) || third == 's' || third == 'S');
    }
    scheme = Scheme.MSVC;
    return in.peek() == '?' || in.sees(".?A");
  }

  private void skipPrefix() {
    if (!in.take('\1')) {
      in.take("\\01"); // LLVM's mark for a name that takes no further prefix.
    }
    imported = in.take("__imp_");
    // Mach-O adds one underscore, and a block two more.
    int underscores = 0;
    while (underscores < 3 && (in.sees("__") || in.sees("_$"))) {
      in.at++;
      underscores++;
    }
    block = underscores >= 2 && in.peek() == '_';
  }

  /** Writes the full spelling of the word that was found, or nothing if it is not a name. */
  boolean demangle() {
    if (attempt(end)) {
      return true;
    }
    // Letters beyond ASCII are part of the word only if it is no name without them.
    int wider = scheme == Scheme.MSVC ? end : WordBounds.unicodeEnd(text, end, length);
    boolean demangled = wider > end && attempt(wider);
    end = demangled ? end : wider;
    return demangled;
  }

  private boolean attempt(int wordEnd) {
    int mark = out.size();
    in.reset(text, core, wordEnd);
    budget.reset();
    out.beginName();
    try {
      if (imported) {
        out.add(scheme == Scheme.MSVC ? "__declspec(dllimport) " : "import thunk for ");
      }
      if (block) {
        block();
      } else if (scheme == Scheme.SWIFT) {
        swift();
      } else {
        grammar().demangle();
      }
      if (!in.atEnd()) {
        suffix();
      }
      end = in.at;
      return true;
    } catch (Refusal _) {
      out.truncate(mark);
      return false;
    } finally {
      out.endName();
    }
  }

  private ManglingGrammar grammar() {
    ManglingGrammar grammar = grammars.get(scheme);
    if (grammar == null) {
      grammar =
          switch (scheme) {
            case ITANIUM -> new ItaniumGrammar(in, out, budget, forStack);
            case RUST_V0 -> new RustGrammar(in, out, budget);
            default -> new MsvcGrammar(in, out, budget, forStack);
          };
      grammars.put(scheme, grammar);
    }
    return grammar;
  }

  private void block() {
    out.add("invocation function for block in ");
    grammar().demangle();
    if (!in.take("_block_invoke")) {
      throw new Refusal();
    }
    if (in.take('_') || in.seesDigit()) {
      in.decimal();
    }
  }

  private void swift() {
    String name = swiftName();
    String spelling = swift.spell(name, this::upcomingSwiftNames);
    if (spelling.equals(name)) {
      throw new Refusal();
    }
    out.addUnicode(spelling);
    in.at += name.length();
  }

  private String swiftName() {
    return new String(text, core, WordBounds.lettersEnd(text, core + 1, length) - core, UTF_8);
  }

  private List<String> upcomingSwiftNames() {
    List<String> names = new ArrayList<>();
    var ahead = new NameScanner(out);
    ahead.reset(text, start, length);
    while (ahead.seek()) {
      if (ahead.scheme == Scheme.SWIFT) {
        names.add(ahead.swiftName());
      }
    }
    return names;
  }

  private void suffix() {
    int from = in.at;
    if (in.peek() == '.' || in.peek() == '$') {
      in.at = WordBounds.end(text, from, in.end);
      boolean dotted = text[from] == '.' && in.at > from;
      out.add(dotted ? " (" : "").add(text, from, in.at).add(dotted ? ")" : "");
    } else if (scheme != Scheme.MSVC || continuesAsMangling()) {
      throw new Refusal(); // Only an MSVC name may stop before the end of its word.
    }
  }

  /**
   * True if the unread rest looks like part of a damaged name, not a suffix such as
   * {@code @IMGREL}.
   */
  private boolean continuesAsMangling() {
    if (in.peek() != '@') {
      return WordBounds.isLetter(in.peek()) || (in.peek() == '?' && in.peek(1) != 0);
    }
    int word = WordBounds.lettersEnd(text, in.at + 1, length) - in.at;
    return word <= 3 || !Character.isLetter(in.peek(1)) || in.peek(word) == '@';
  }

  /** The word that was found as a name, or null if it is none. */
  @Nullable Name name() {
    int mark = out.size();
    if (!demangle()) {
      return null;
    }
    String mangled = new String(text, start, end - start, UTF_8);
    String full = out.cut(mark);
    boolean legacy = scheme == Scheme.ITANIUM && hasRustHash(mangled);
    return mangled.equals(full)
        ? null
        : new Name(mangled, legacy ? Scheme.RUST_LEGACY : scheme, full);
  }

  private static boolean hasRustHash(String mangled) {
    int hash = mangled.lastIndexOf("17h");
    int close = hash + "17h".length() + RUST_HASH_DIGITS;
    return hash > 0
        && mangled.startsWith("E", close)
        && (mangled.length() == close + 1 || mangled.charAt(close + 1) == '.');
  }
}
