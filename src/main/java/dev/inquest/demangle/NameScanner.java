package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.Name.Scheme;
import dev.inquest.demangle.mangling.Budget;
import dev.inquest.demangle.mangling.Grammar;
import dev.inquest.demangle.mangling.Input;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.rust.RustGrammar;
import org.jspecify.annotations.Nullable;

/** Walks over UTF-8 text from one word that looks mangled to the next. For one thread. */
final class NameScanner {
  private final Input in = new Input();
  private final Budget budget = new Budget();
  private final Output out;
  private final Grammar rust;
  int start;
  int end;

  NameScanner(Output out) {
    this.out = out;
    rust = new RustGrammar(in, out, budget);
  }

  boolean seek(byte[] text, int from, int to) {
    for (start = from; start + 1 < to; start++) {
      if (text[start] == '_' && text[start + 1] == 'R') {
        end = start;
        while (end < to && (Character.isLetterOrDigit(text[end]) || text[end] == '_')) {
          end++;
        }
        return true;
      }
    }
    return false;
  }

  @Nullable Name name(byte[] text) {
    in.reset(text, start, end);
    budget.reset();
    out.truncate(0);
    out.beginName();
    try {
      rust.demangle();
      return in.atEnd()
          ? new Name(new String(text, start, end - start, UTF_8), Scheme.RUST_V0, out.cut(0))
          : null;
    } catch (Refusal _) {
      return null;
    }
  }
}
