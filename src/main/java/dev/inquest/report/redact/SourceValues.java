package dev.inquest.report.redact;

import dev.inquest.report.redact.PrivateSpan.Reach;
import dev.inquest.source.Language;
import dev.inquest.source.SourceLexer;
import dev.inquest.source.SourceLexer.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** A source as tokens: which parts of it are not code, and which literals have a private name. */
final class SourceValues {
  /** How many tokens may lie between a name and the last literal that is given to it. */
  private static final int REACH = 200;

  private static final Set<String> SCOPES =
      Set.of("namespace", "mod", "impl", "struct", "class", "enum", "union");
  private static final Set<String> NO_VALUES = Set.of("extern", "asm", "__asm__", "__attribute__");

  /**
   * @param text of a string, what is between its quotes, which starts at {@code start}
   * @param part differs for each directive or line of IR, and for the code between two directives
   * @param owner the index of the token before the innermost open bracket, or -1
   */
  private record Token(Kind kind, String text, int start, int part, int owner) {
    boolean is(String code) {
      return kind != Kind.STRING && text.equals(code);
    }

    boolean isName() {
      return kind == Kind.IDENTIFIER || kind == Kind.NAME;
    }
  }

  private static final Token END = new Token(Kind.PUNCTUATION, ";", 0, -1, -1);

  private final String source;
  private final Language language;
  private final List<Token> code = new ArrayList<>();
  private final BitSet prose = new BitSet();
  private final Map<String, Label> labels = new HashMap<>();
  private final ArrayDeque<Integer> owners = new ArrayDeque<>();
  private int part;
  private boolean inDirective;

  SourceValues(String source, Language given) {
    this.source = source;
    language = given == Language.OTHER ? Language.C_FAMILY : given;
    var lexer = new SourceLexer(language);
    Lines.each(source, (line, start) -> read(line, start, lexer.all(line)));
  }

  private void read(String line, int start, List<SourceLexer.Token> tokens) {
    boolean directive = language == Language.C_FAMILY && line.stripLeading().startsWith("#");
    // A statement of Swift ends with its line, unless that ends in the middle of it.
    boolean complete = language == Language.SWIFT && !"=([,+".contains(at(code.size() - 1).text());
    part += directive || complete || language == Language.LLVM_IR ? 1 : 0;
    inDirective |= directive;
    for (SourceLexer.Token token : tokens) {
      int from = token.start() + token.opening();
      int to = token.end() - token.closing();
      if (token.kind() == Kind.STRING || token.kind() == Kind.COMMENT) {
        prose.set(start + from, start + to);
      }
      if (token.kind() != Kind.COMMENT) {
        add(token.kind(), line.substring(from, to), start + from);
      }
    }
    if (inDirective && !line.endsWith("\\")) {
      inDirective = false;
      part++;
    }
  }

  private void add(Kind kind, String text, int start) {
    var token = new Token(kind, text, start, part, owners.isEmpty() ? -1 : owners.peek());
    if (token.is("(") || token.is("{")) {
      owners.push(code.size() - 1);
    } else if (token.is(")") || token.is("}")) {
      owners.poll();
    }
    code.add(token);
  }

  /**
   * The names that the code uses. That excludes the value in {@code #define PASSWORD hunter2x9}.
   */
  Set<String> identifiers() {
    var names = new HashSet<String>();
    for (int i = 0; i < code.size(); i++) {
      if (at(i).isName() && !isBareSecret(i)) {
        names.add(at(i).text());
      }
    }
    return names;
  }

  /** The parts of the matches that lie in strings and comments. */
  List<PrivateSpan> outsideCode(List<PrivateSpan> matches) {
    var parts = new ArrayList<PrivateSpan>();
    for (PrivateSpan match : matches) {
      for (int from = prose.nextSetBit(match.start()); from >= 0 && from < match.end(); ) {
        int to = Math.min(prose.nextClearBit(from), match.end());
        parts.add(new PrivateSpan(from, to, match.kind(), match.reach()));
        from = prose.nextSetBit(to);
      }
    }
    return parts;
  }

  /** With line ends in place of the lines that hold only code, which no rule need read. */
  String linesWithProse() {
    char[] text = source.toCharArray();
    Lines.each(
        source,
        (line, start) -> {
          if (prose.get(start, start + line.length()).isEmpty()) {
            Arrays.fill(text, start, start + line.length(), '\n');
          }
        });
    return new String(text);
  }

  /** Gives each string's and comment's content, line by line. */
  void eachProse(ObjIntConsumer<String> action) {
    for (int from = prose.nextSetBit(0);
        from >= 0;
        from = prose.nextSetBit(prose.nextClearBit(from))) {
      action.accept(source.substring(from, prose.nextClearBit(from)), from);
    }
  }

  /**
   * {@code known} are secrets found in other files; a reducer or compiler may have dropped their
   * names here.
   */
  void findLiterals(Set<String> known, List<PrivateSpan> found) {
    if (language == Language.LLVM_IR) {
      labelConstants();
    } else {
      labelHolders();
    }
    for (int i = 0; i < code.size(); i++) {
      Token token = at(i);
      if (token.kind() == Kind.STRING && known.contains(token.text().replace("\\00", ""))) {
        hide(i, Label.SECRET, found);
      } else if (isBareSecret(i)) {
        found.add(
            new PrivateSpan(
                token.start(),
                token.start() + token.text().length(),
                Hidden.Kind.SECRET,
                Reach.EVERYWHERE));
      } else if (label(i) != Label.NONE && !SCOPES.contains(at(i - 1).text())) {
        hideValuesOf(i, found);
      }
    }
  }

  /**
   * A string is a name where it is a key: {@code {"password", "x"}}, {@code env["TOKEN"] = "x"}.
   */
  private Label label(int i) {
    Token token = at(i);
    boolean key =
        token.kind() == Kind.STRING
            && token.text().matches("[\\w.-]{1,60}")
            && (at(i + 1).is(",") || at(i + 1).is(":") || at(i + 1).is("]"));
    return token.isName() || key
        ? labels.computeIfAbsent(token.text(), Label::inSource)
        : Label.NONE;
  }

  private boolean isBareSecret(int i) {
    return at(i - 2).is("#define")
        && at(i).isName()
        && at(i).part() == at(i - 2).part()
        && at(i + 1).part() != at(i).part()
        && label(i - 1) == Label.SECRET
        && ValueSpelling.looksRandom(at(i).text())
        && !ValueSpelling.readsAsCode(at(i).text());
  }

  /**
   * Marks a function or struct that has a password parameter or field, so that the literals in
   * {@code login("bob", "x")} are hidden too.
   */
  private void labelHolders() {
    for (int i = 0; i < code.size(); i++) {
      int owner = at(i).owner();
      if (at(owner).isName() && at(i).isName() && label(i) == Label.SECRET) {
        boolean field = at(owner - 1).is("struct") || at(owner - 1).is("class");
        boolean parameter =
            at(owner + 1).is("(")
                && (at(i + 1).is(":")
                    || at(i - 1).isName()
                    || ((at(i - 1).is("*") || at(i - 1).is("&"))
                        && at(i - 2).kind() != Kind.PUNCTUATION));
        if (field || parameter) {
          labels.put(at(owner).text(), Label.SECRET);
        }
      }
    }
  }

  /** IR keeps a literal in a constant of its own, which the line with the name refers to. */
  private void labelConstants() {
    var secretParts = new HashSet<Integer>();
    for (int i = 0; i < code.size(); i++) {
      if (at(i).isName() && label(i) == Label.SECRET) {
        secretParts.add(at(i).part());
      }
    }
    code.stream()
        .filter(token -> token.text().startsWith("@.str") && secretParts.contains(token.part()))
        .forEach(token -> labels.put(token.text(), Label.SECRET));
  }

  /** Follows an initialiser, an assignment, a comparison or a call to its end. */
  private void hideValuesOf(int name, List<PrivateSpan> found) {
    Label label = label(name);
    int reach = label.kind() == Hidden.Kind.SECRET ? REACH : 7;
    var open = new ArrayDeque<String>();
    boolean assigned = false;
    for (int i = name + 1; i <= name + reach && at(i).part() == at(name).part(); i++) {
      Token token = at(i);
      if (token.kind() == Kind.STRING) {
        if (language != Language.LLVM_IR || at(i - 1).is("c")) {
          hide(i, label, found);
        }
        continue;
      }
      boolean outermost = open.isEmpty();
      boolean ends =
          switch (token.text()) {
            case ";" -> !"[".equals(open.peek());
            case "," -> outermost && !continuesAfterComma(name, i);
            case "{" ->
                outermost
                    && (assigned
                        ? at(i - 1).kind() == Kind.STRING
                        : i > name + 2 && !at(i - 1).is("]"));
            case ")", "}" -> outermost || (open.size() == 1 && !assigned);
            case "]" -> outermost && at(name).kind() != Kind.STRING;
            default -> NO_VALUES.contains(token.text());
          };
      if (ends) {
        hideReturned(
            i,
            at(i - 1).is("(") || at(i - 1).is("void") || at(i - 1).is("self") ? label : Label.NONE,
            found);
        return;
      }
      switch (token.text()) {
        case "(", "[", "{" -> open.push(token.text());
        case ")", "]", "}" -> open.poll();
        default -> assigned |= outermost && token.is("=");
      }
    }
  }

  /** Whether what follows the comma is for the name too: {@code strcpy(password, "x")}. */
  private boolean continuesAfterComma(int name, int comma) {
    boolean argument = at(name).owner() >= 0 && at(at(name).owner() + 1).is("(");
    return (argument && label(name) == Label.SECRET)
        || (comma == name + 1
            && label(name) != Label.PERHAPS_SECRET
            && at(comma + 1).kind() == Kind.STRING);
  }

  /** {@code const char *password() { return "x"; }}, from the end of its parameters. */
  private void hideReturned(int from, Label label, List<PrivateSpan> found) {
    for (int i = from; label == Label.SECRET && i < from + 10 && !at(i).is(";"); i++) {
      int value = at(i + 1).is("return") ? i + 2 : i + 1;
      if (at(i).is("{") && at(value).kind() == Kind.STRING) {
        hide(value, label, found);
      }
    }
  }

  private void hide(int i, Label label, List<PrivateSpan> found) {
    Token literal = at(i);
    String value =
        language == Language.LLVM_IR ? literal.text().replaceFirst("\\\\00$", "") : literal.text();
    // getenv("API_KEY") and a prompt only name a secret.
    boolean asks =
        value.endsWith(": ") || (value.matches("[A-Z_]+") && Label.of(value, true) != Label.NONE);
    boolean isPrivate =
        switch (label) {
          case PERHAPS_SECRET -> ValueSpelling.looksRandom(value) || value.matches("[A-Za-z]{10,}");
          case USER, HOST -> !ValueSpelling.isTechnical(value);
          case LIKELY_SECRET -> value.length() > 1;
          default -> true;
        };
    // One character is a secret only as an element of an array.
    boolean character =
        source.startsWith("'", literal.start() - 1) && !at(i + 1).is(",") && !at(i + 1).is("}");
    if (isPrivate
        && !character
        && !asks
        && !ValueSpelling.isHarmless(value.replaceAll("^\\d+$", "number"))) {
      Reach reach = label.kind() == Hidden.Kind.SECRET ? Reach.EVERYWHERE : Reach.HERE;
      found.add(
          new PrivateSpan(literal.start(), literal.start() + value.length(), label.kind(), reach));
    }
  }

  private Token at(int index) {
    return index < 0 || index >= code.size() ? END : code.get(index);
  }
}
