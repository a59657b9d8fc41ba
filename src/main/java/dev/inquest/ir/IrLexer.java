package dev.inquest.ir;

import dev.inquest.ir.IrToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts one line of IR or MIR into tokens. No construct needs the lines around it. */
final class IrLexer {
  private static final Set<String> OPCODES =
      words(
          "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret"
              + " unreachable fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl"
              + " lshr ashr and or xor extractelement insertelement shufflevector extractvalue"
              + " insertvalue alloca load store fence cmpxchg atomicrmw getelementptr trunc zext"
              + " sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr"
              + " bitcast addrspacecast icmp fcmp phi select freeze call va_arg landingpad catchpad"
              + " cleanuppad define declare");
  private static final Set<String> TYPES =
      words(
          "void ptr half bfloat float double fp128 x86_fp80 ppc_fp128 x86_amx label token"
              + " metadata");
  private static final Set<String> CONSTANTS =
      words("true false null none undef poison zeroinitializer");

  private final String line;
  private final List<IrToken> tokens = new ArrayList<>();
  private int plainFrom;
  private int at;
  private boolean first = true;

  private IrLexer(String line) {
    this.line = line;
  }

  static List<IrToken> tokens(String line) {
    var lexer = new IrLexer(line);
    while (lexer.at < line.length()) {
      lexer.next();
    }
    lexer.add(Kind.PLAIN, line.length());
    return lexer.tokens;
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  private void next() {
    char c = line.charAt(at);
    if (c == ';' || (c == '#' && (peek(at + 1) == ' ' || at + 1 == line.length()))) {
      add(Kind.COMMENT, line.length());
    } else if (c == '"') {
      int end = afterString(at);
      add(first && peek(end) == ':' ? Kind.LABEL : Kind.STRING, end);
    } else if ((c == '%' || c == '@' || c == '$') && (isNamePart(at + 1) || peek(at + 1) == '"')) {
      add(
          c == '%' ? Kind.LOCAL : Kind.GLOBAL,
          peek(at + 1) == '"' ? afterString(at + 1) : afterName(at + 1));
    } else if ((c == '!' || c == '#') && isNamePart(at + 1)) {
      add(Kind.METADATA, afterName(at + 1));
    } else if (isNamePart(at)) {
      word();
    } else {
      first &= Character.isWhitespace(c);
      at++;
    }
  }

  private void word() {
    int end = afterName(at);
    String word = line.substring(at, end);
    boolean numeric = IrToken.isDigit(word, word.startsWith("-") ? 1 : 0);
    if (first && isLabel(word, end)) {
      add(Kind.LABEL, end);
    } else if (numeric || CONSTANTS.contains(word)) {
      // Machine code dumps put a slot number, such as 16B, before each line.
      boolean slot = first && word.endsWith("B");
      add(Kind.NUMBER, peek(end) == '+' && word.endsWith("e") ? afterName(end + 1) : end);
      first = slot;
    } else if (TYPES.contains(word) || isSizedType(word)) {
      add(Kind.TYPE, end);
    } else if (OPCODES.contains(word)
        || (Character.isUpperCase(word.charAt(0)) && followsOnlyResults())) {
      add(Kind.OPCODE, end);
    } else {
      add(Character.isLetter(word.charAt(0)) ? Kind.KEYWORD : Kind.PLAIN, end);
    }
  }

  /** MIR's own keys, such as {@code liveins:}, look like labels but have a value or an indent. */
  private boolean isLabel(String word, int end) {
    if (word.startsWith("bb.") && IrToken.isDigit(word, 3)) {
      return true;
    }
    if (peek(end) != ':' || word.equals("liveins") || word.equals("successors")) {
      return false;
    }
    String rest = line.substring(end + 1).strip();
    return rest.isEmpty() || rest.startsWith(";");
  }

  private static boolean isSizedType(String word) {
    return "isp".indexOf(word.charAt(0)) >= 0
        && word.length() > 1
        && word.chars().skip(1).allMatch(Character::isDigit);
  }

  /** A machine instruction's opcode is its first capitalised word. */
  private boolean followsOnlyResults() {
    return tokens.size() < 32
        && tokens.stream()
            .noneMatch(token -> token.kind() == Kind.OPCODE || token.kind() == Kind.METADATA);
  }

  private void add(Kind kind, int end) {
    int start = kind == Kind.PLAIN ? end : at;
    if (start > plainFrom) {
      tokens.add(new IrToken(Kind.PLAIN, line.substring(plainFrom, start)));
    }
    if (end > start) {
      tokens.add(new IrToken(kind, line.substring(start, end)));
    }
    at = end;
    plainFrom = end;
    first = false;
  }

  /** Quotes are never escaped: IR writes them as {@code \22}. */
  private int afterString(int quote) {
    int close = line.indexOf('"', quote + 1);
    return close < 0 ? line.length() : close + 1;
  }

  private int afterName(int from) {
    int end = from;
    while (isNamePart(end)) {
      end++;
    }
    return end;
  }

  private boolean isNamePart(int index) {
    char c = peek(index);
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.'
        || c == '-'
        || c == '$';
  }

  private char peek(int index) {
    return index < line.length() ? line.charAt(index) : '\n';
  }
}
