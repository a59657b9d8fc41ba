package dev.inquest.ir;

/** A piece of a line. The tokens of a line, joined, are the line. */
public record IrToken(Kind kind, String text) {
  public enum Kind {
    PLAIN,
    COMMENT,
    /** Also attributes and flags. */
    KEYWORD,
    OPCODE,
    TYPE,
    NUMBER,
    STRING,
    /** {@code @name}, and {@code $name} of a comdat or a physical register. */
    GLOBAL,
    /** {@code %name}: a value, a block or a named type. */
    LOCAL,
    /** Where a block starts. */
    LABEL,
    /** {@code !12}, {@code !dbg} and {@code #3}. */
    METADATA
  }

  /** Whether the token names something that is defined in the module. */
  public boolean isReference() {
    return switch (kind) {
      case GLOBAL, LOCAL, LABEL -> true;
      case METADATA -> text.length() > 1 && Character.isDigit(text.charAt(1));
      default -> false;
    };
  }

  /** Spelled as uses spell it, so that a block's label equals the references to it. */
  public String key() {
    String key = kind == Kind.LABEL ? "%" + text : text;
    // MIR appends the IR's name to a block's number, but not everywhere.
    int name = key.startsWith("%bb.") && isDigit(key, 4) ? key.indexOf('.', 4) : -1;
    return name < 0 ? key : key.substring(0, name);
  }

  /** A global's name as the linker sees it. */
  public String symbol() {
    String name = text.substring(1);
    if (name.length() > 1 && name.startsWith("\"") && name.endsWith("\"")) {
      name = name.substring(1, name.length() - 1);
    }
    return name.startsWith("\\01") ? name.substring(3) : name;
  }

  static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  boolean isBlank() {
    return kind == Kind.PLAIN && text.isBlank();
  }
}
