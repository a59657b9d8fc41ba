package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import org.jspecify.annotations.Nullable;

/** Reads types. */
final class TypeReader {
  /** By their letter, from a to z. */
  private static final @Nullable Word[] BUILT_IN =
      words(
          "signed char,bool,char,double,long double,float,__float128,unsigned char,int,"
              + "unsigned int,,long,unsigned long,__int128,unsigned __int128,,,,short,"
              + "unsigned short,,void,wchar_t,long long,unsigned long long,...");

  /** By the letter after D. */
  private static final @Nullable Word[] EXTENDED =
      words(
          "auto,,decltype(auto),decimal64,decimal128,decimal32,,half,char32_t,,,,,std::nullptr_t,"
              + ",,,,char16_t,,char8_t");

  private static final String[] QUALIFIERS = {
    "", " const", " volatile", " const volatile",
    " restrict", " const restrict", " volatile restrict", " const volatile restrict"
  };

  private static final String PROTOCOL = "objcproto";

  private final ItaniumGrammar g;
  private final MangledInput in;

  TypeReader(ItaniumGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  Node type() {
    int c = in.peek();
    Word builtIn = c >= 'a' && c <= 'z' ? BUILT_IN[c - 'a'] : null;
    if (builtIn != null) {
      in.at++;
      return builtIn;
    }
    g.budget.enter();
    Node type;
    if (c == 'S' && in.peek(1) != 't') {
      type = substituted();
    } else if (c == 'D') {
      type = extended();
    } else {
      type =
          g.substitutable(
              switch (c) {
                case 'P', 'R', 'O' -> pointer(in.next());
                case 'K', 'V', 'r', 'U' -> qualified();
                case 'T' -> parameter();
                case 'F', 'A', 'M', 'C', 'G', 'u' -> uncommon(c);
                default -> g.names.name(null);
              });
    }
    g.budget.leave();
    return type;
  }

  private Node substituted() {
    int start = in.at;
    Node type = g.names.substitution();
    if (type instanceof NameReader.ModuleName) {
      in.at = start;
      return g.substitutable(g.names.name(null));
    }
    return takesArguments() ? g.substitutable(g.names.instance(type, null)) : type;
  }

  private boolean takesArguments() {
    return in.peek() == 'I' && !g.templates.argumentsBelongToOperator;
  }

  private Node pointer(int kind) {
    if (kind == 'P' && in.peek() == 'U') {
      int start = in.at;
      Node target = type();
      String mangled = in.since(start);
      if (mangled.endsWith("11objc_object") && target instanceof Protocol protocol) {
        return Phrase.of("id<#>", protocol.name);
      }
      return new Declarators.Pointer(target, kind);
    }
    return new Declarators.Pointer(type(), kind);
  }

  private Node parameter() {
    int next = in.peek(1);
    if (next == 's' || next == 'u' || next == 'e') {
      in.at += 2;
      return Phrase.of(
          next == 's' ? "struct #" : next == 'u' ? "union #" : "enum #", g.names.name(null));
    }
    Node type = g.templates.parameter();
    return takesArguments() ? g.names.instance(g.substitutable(type), null) : type;
  }

  String qualifiers() {
    return QUALIFIERS[(in.take('r') ? 4 : 0) | (in.take('V') ? 2 : 0) | (in.take('K') ? 1 : 0)];
  }

  private Node qualified() {
    if (in.peek() == 'U') {
      return MangledInput.isDigit(in.peek(1)) ? vendorQualified() : g.names.name(null);
    }
    String qualifiers = qualifiers();
    if (in.peek() == 'F' || (in.peek() == 'D' && "oOwx".indexOf(in.peek(1)) >= 0)) {
      return function(qualifiers);
    }
    return new Declarators.Qualified(type(), qualifiers);
  }

  private Node vendorQualified() {
    if (!in.take('U')) {
      String qualifiers = qualifiers();
      return qualifiers.isEmpty() ? type() : new Declarators.Qualified(type(), qualifiers);
    }
    g.budget.enter();
    Word name = g.names.identifier();
    Node qualifier = in.peek() == 'I' ? g.names.instance(name, null) : name;
    Node type = vendorQualified();
    g.budget.leave();
    String text = name.text();
    return text.startsWith(PROTOCOL)
        ? new Protocol(type, new Word(text.substring(PROTOCOL.length()).replaceFirst("^\\d+", "")))
        : Phrase.of("# #", type, qualifier);
  }

  private Node uncommon(int c) {
    if (c == 'F') {
      return function("");
    }
    in.at++;
    return switch (c) {
      case 'A' -> new Declarators.Array(dimension(), type());
      case 'M' -> new Declarators.MemberPointer(type(), type());
      case 'C' -> Phrase.of("# complex", type());
      case 'G' -> Phrase.of("# imaginary", type());
      default -> {
        Node name = g.names.identifier();
        yield in.take('I')
            ? Phrase.of("#(#)", name, new Lists.Items(g.templates.argumentsUpToEnd()))
            : name;
      }
    };
  }

  private Node dimension() {
    Node size = in.seesDigit() || in.peek() == '_' ? g.digits() : g.expressions.expression();
    in.expect('_');
    return size;
  }

  private Node function(String cv) {
    Node exceptions = Word.EMPTY;
    if (in.take("Do")) {
      exceptions = Phrase.of(" noexcept");
    } else if (in.take("DO")) {
      exceptions = Phrase.of(" noexcept(#)", g.expressions.expression());
      in.expect('E');
    } else if (in.take("Dw")) {
      exceptions = Phrase.of(" throw(#)", new Lists.Items(typesUpTo('E')));
    }
    in.take("Dx"); // transaction_safe
    in.expect('F');
    in.take('Y'); // extern "C"
    Node result = type();
    int mark = g.pending.size;
    while (in.peek() != 'E' && !in.sees("RE") && !in.sees("OE")) {
      if (!in.take('v')) {
        g.pending.push(type());
      }
    }
    String qualifiers = in.take('R') ? cv + " &" : in.take('O') ? cv + " &&" : cv;
    in.at++;
    return new Declarators.Function(result, null, g.pending.popFrom(mark), qualifiers, exceptions);
  }

  Node[] typesUpTo(char end) {
    int mark = g.pending.size;
    while (!in.take(end)) {
      g.pending.push(type());
    }
    return g.pending.popFrom(mark);
  }

  Node decltype() {
    in.at += 2;
    Node type = Phrase.of("decltype(#)", g.expressions.expression());
    in.expect('E');
    return type;
  }

  /** The types that start with D. */
  private Node extended() {
    int c = in.peek(1);
    if (c == 't' || c == 'T') {
      return g.substitutable(decltype());
    }
    if (c == 'o' || c == 'O' || c == 'w' || c == 'x') {
      return g.substitutable(function(""));
    }
    in.skip(2);
    Word builtIn = c >= 'a' && c <= 'z' ? EXTENDED[c - 'a'] : null;
    if (builtIn != null) {
      return builtIn;
    }
    return switch (c) {
      case 'p' -> g.substitutable(new Lists.Expansion(type()));
      case 'v' -> g.substitutable(vector());
      case 'B' -> g.substitutable(Phrase.of("_BitInt(#)", dimension()));
      case 'U' -> g.substitutable(Phrase.of("unsigned _BitInt(#)", dimension()));
      case 'k' -> Phrase.of("# auto", g.names.name(null));
      case 'K' -> Phrase.of("# decltype(auto)", g.names.name(null));
      case 'F' -> in.take("16b") ? new Word("std::bfloat16_t") : sizedFloat();
      case 'A', 'R' -> fixedPoint("", c);
      case 'S' -> {
        in.expect('D');
        yield fixedPoint("_Sat ", in.next());
      }
      default -> throw new Refusal();
    };
  }

  private Node sizedFloat() {
    Node bits = g.digits();
    if (in.take('x')) {
      return Phrase.of("_Float#x", bits);
    }
    in.expect('_');
    return Phrase.of("_Float#", bits);
  }

  private Node vector() {
    Node size = dimension();
    return Phrase.of("# vector[#]", in.take('p') ? new Word("pixel") : type(), size);
  }

  private Node fixedPoint(String saturated, int kind) {
    String size =
        switch (in.next()) {
          case 's' -> "short ";
          case 't' -> "unsigned short ";
          case 'i' -> "";
          case 'j' -> "unsigned ";
          case 'l' -> "long ";
          case 'm' -> "unsigned long ";
          default -> throw new Refusal();
        };
    return new Word(saturated + size + (kind == 'A' ? "_Accum" : "_Fract"));
  }

  private static @Nullable Word[] words(String list) {
    @Nullable Word[] words = new Word[26];
    String[] names = list.split(",");
    for (int i = 0; i < names.length; i++) {
      words[i] = names[i].isEmpty() ? null : new Word(names[i]);
    }
    return words;
  }

  /** An Objective-C type with a protocol that it conforms to. */
  private static final class Protocol extends Node {
    private final Node type;
    private final Node name;

    Protocol(Node type, Node name) {
      this.type = type;
      this.name = name;
    }

    @Override
    void left(Printer p) {
      p.print(Phrase.of("#<#>", type, name));
    }
  }
}
