package dev.inquest.report.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.source.Language;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a text is, which decides what may change in it, and into what. */
public sealed interface TextKind {
  /** Values are replaced by a word such as {@code REDACTED}. */
  TextKind TEXT = new Text();

  /** Values keep their length and punctuation, so that they agree with those in source. */
  TextKind SCRIPT = new Script();

  /** The content of a C string. */
  TextKind STRING = new Source(Language.C_FAMILY);

  String standIn(String original, Hidden.Kind kind);

  record Text() implements TextKind {
    @Override
    public String standIn(String original, Hidden.Kind kind) {
      // A NUL separates the words of a command, whose number must not change.
      return original.replaceAll("[^\0]+", kind.placeholder());
    }
  }

  record Script() implements TextKind {
    private static final Pattern NUMBER = Pattern.compile("(?:0[xX]\\p{XDigit}+|\\d+)[uUlL]{0,3}");

    /** A macro that was a number must still compile as one, and must not pass for the real one. */
    @Override
    public String standIn(String original, Hidden.Kind kind) {
      return NUMBER.matcher(original).matches()
          ? "1/*" + kind.placeholder() + "*/"
          : STRING.standIn(original, kind);
    }
  }

  /** Only strings and comments change. They keep their length, which is part of an array's type. */
  record Source(Language language) implements TextKind {
    private static final Pattern IN_IR = Pattern.compile("\\\\\\p{XDigit}{2}|[\\p{L}\\p{N}\\p{M}]");

    /** Escapes, the placeholders of Rust's and Swift's formats, and letters. */
    private static final Pattern IN_SOURCE =
        Pattern.compile(
            "\\\\(?:u\\{?(?<point>\\p{XDigit}{2,4})}?|(?<byte>x\\p{XDigit}{2}|[1-3][0-7]{2})|\\(\\w+\\)|.)"
                + "|\\{[a-z_]*(?::#?\\??)?}|(?<letter>[\\p{L}\\p{N}\\p{M}])");

    @Override
    public String standIn(String original, Hidden.Kind kind) {
      return language == Language.LLVM_IR
          ? IN_IR
              .matcher(original)
              .replaceAll(piece -> Matcher.quoteReplacement(inIr(piece.group())))
          : IN_SOURCE
              .matcher(original)
              .replaceAll(piece -> Matcher.quoteReplacement(inSource(piece)));
    }

    private static String inIr(String piece) {
      return !piece.startsWith("\\") ? masked(piece) : piece.charAt(1) >= '8' ? "\\78" : piece;
    }

    private static String inSource(MatchResult piece) {
      if (piece.group("point") != null) {
        return masked(Character.toString(Integer.parseInt(piece.group("point"), 16)));
      }
      return piece.group("byte") != null
          ? "x"
          : piece.group("letter") != null ? masked(piece.group()) : piece.group();
    }

    private static String masked(String letter) {
      return "x".repeat(letter.getBytes(UTF_8).length);
    }
  }
}
