package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.Name.Scheme;
import dev.inquest.demangle.itanium.ItaniumGrammar;
import dev.inquest.demangle.mangling.Budget;
import dev.inquest.demangle.mangling.Grammar;
import dev.inquest.demangle.mangling.Input;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.msvc.MsvcGrammar;
import dev.inquest.demangle.rust.RustGrammar;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over UTF-8 text from one word that looks mangled to the next. For one thread. */
final class NameScanner {
  private static final String IMPORT = "__imp_";
  private static final String BLOCK = "_block_invoke";

  private final Input in = new Input();
  private final Budget budget = new Budget();
  private final Output out;
  private final boolean forStack;

  /** Each is made on first use, as most runs meet only one scheme. */
  private final Map<Scheme, Grammar> grammars = new EnumMap<>(Scheme.class);

  /** The word that was found, with its prefix and suffix. */
  int start;

  int end;

  /** Where the mangling itself starts: at {@code _Z}, {@code _R}, {@code ?} or {@code .?}. */
  private int core;

  private Scheme scheme = Scheme.ITANIUM;
  private boolean imported;

  NameScanner(Output out, boolean forStack) {
    this.out = out;
    this.forStack = forStack;
  }

  /** Moves to the next word that starts as a name does. */
  boolean seek(byte[] text, int from, int to) {
    for (int at = from; at < to; ) {
      int c = text[at];
      if ((c == '_' || c == '?' || c == '.' || c == '\\' || c == 1) && startsName(text, at, to)) {
        start = at;
        end = scheme == Scheme.MSVC ? Words.msvcEnd(text, core, to) : Words.end(text, core, to);
        return true;
      }
      at = Words.next(text, at, to);
    }
    return false;
  }

  private boolean startsName(byte[] text, int at, int to) {
    in.reset(text, at, to);
    if (!in.take('\1')) {
      in.take("\\01"); // LLVM's mark for a name that takes no further prefix.
    }
    imported = in.take(IMPORT);
    // Mach-O adds one underscore, and a block two.
    for (int extra = 0; extra < 3 && in.peek() == '_' && in.peek(1) == '_'; extra++) {
      in.at++;
    }
    core = in.at;
    int second = in.peek(1);
    if (in.peek() == '_' && (second == 'Z' || second == 'R')) {
      scheme = second == 'Z' ? Scheme.ITANIUM : Scheme.RUST_V0;
      return true;
    }
    scheme = Scheme.MSVC;
    return in.peek() == '?' || in.sees(".?A");
  }

  /** Writes the full spelling of the word that was found, or nothing if it is not a name. */
  boolean demangle(byte[] text, int to) {
    if (attempt(text, end)) {
      return true;
    }
    // Letters beyond ASCII are part of the word only if it is no name without them.
    int wider = scheme == Scheme.MSVC ? end : Words.unicodeEnd(text, end, to);
    return wider > end && attempt(text, wider);
  }

  private boolean attempt(byte[] text, int wordEnd) {
    int mark = out.size();
    in.reset(text, core, wordEnd);
    budget.reset();
    out.beginName();
    try {
      if (imported) {
        out.add(scheme == Scheme.MSVC ? "__declspec(dllimport) " : "import thunk for ");
      }
      boolean block =
          scheme == Scheme.ITANIUM && core - start >= 2 && text[core - 2] == '_' && !imported;
      if (block) {
        out.add("invocation function for block in ");
      }
      grammar().demangle();
      if (block) {
        blockNumber();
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

  private void blockNumber() {
    if (!in.take(BLOCK)) {
      throw new Refusal();
    }
    if (in.take('_') || in.seesDigit()) {
      in.decimal();
    }
  }

  private void suffix() {
    int from = in.at;
    if (in.peek() == '.' || (in.peek() == '$' && scheme != Scheme.ITANIUM)) {
      in.at = Words.end(in.bytes, from, in.end);
    } else if (scheme != Scheme.MSVC || goesOn()) {
      throw new Refusal(); // Only MSVC's words hold punctuation that may belong to the text.
    }
    if (in.at > from) {
      out.add(" (").add(in.bytes, from, in.at).add(')');
    }
  }

  /** Whether the rest of the word is the remains of a damaged name, unlike {@code @IMGREL}. */
  private boolean goesOn() {
    if (in.peek() != '@') {
      return Words.isLetter(in.peek()) || (in.peek() == '?' && in.peek(1) != 0);
    }
    int length = Words.next(in.bytes, in.at + 1, in.end) - in.at;
    return length <= 3 || !Character.isLetter(in.peek(1)) || in.peek(length) == '@';
  }

  private Grammar grammar() {
    Grammar grammar = grammars.get(scheme);
    if (grammar == null) {
      grammar =
          scheme == Scheme.ITANIUM
              ? new ItaniumGrammar(in, out, budget)
              : scheme == Scheme.MSVC
                  ? new MsvcGrammar(in, out, budget, forStack)
                  : new RustGrammar(in, out, budget);
      grammars.put(scheme, grammar);
    }
    return grammar;
  }

  /** The word that was found as a name, or null if it is none. */
  @Nullable Name name(byte[] text, int to) {
    int mark = out.size();
    if (!demangle(text, to)) {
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
    return hash > 0
        && mangled.startsWith("E", hash + 19)
        && (mangled.length() == hash + 20 || mangled.charAt(hash + 20) == '.');
  }
}
