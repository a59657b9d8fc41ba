package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;

/** The names of operators and of the functions that the compiler writes itself. */
final class Operators {
  /** The codes are a digit or a capital, after none, one or two underscores. */
  private static final String CODES = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private static final String[] PLAIN =
      ";; new; delete;=;>>;<<;!;==;!=;[];;->;*;++;--;-;+;&;->*;/;%;<;<=;>;>=;,;();~;^;|;&&;||;*=;+=;-="
          .split(";");

  private Operators() {}

  static String read(MangledInput in) {
    if (in.take("__")) {
      return afterTwoUnderscores(in.next());
    }
    if (in.take('_')) {
      return afterOneUnderscore(in.next());
    }
    int index = CODES.indexOf(in.next());
    if (index < 0) {
      throw new Refusal();
    }
    return "operator" + PLAIN[index];
  }

  private static String afterOneUnderscore(int code) {
    return switch (code) {
      case '0' -> "operator/=";
      case '1' -> "operator%=";
      case '2' -> "operator>>=";
      case '3' -> "operator<<=";
      case '4' -> "operator&=";
      case '5' -> "operator|=";
      case '6' -> "operator^=";
      case 'D' -> "`vbase dtor'";
      case 'E' -> "`vector deleting dtor'";
      case 'F' -> "`default ctor closure'";
      case 'G' -> "`scalar deleting dtor'";
      case 'H' -> "`vector ctor iterator'";
      case 'I' -> "`vector dtor iterator'";
      case 'J' -> "`vector vbase ctor iterator'";
      case 'K' -> "`virtual displacement map'";
      case 'L' -> "`eh vector ctor iterator'";
      case 'M' -> "`eh vector dtor iterator'";
      case 'N' -> "`eh vector vbase ctor iterator'";
      case 'O' -> "`copy ctor closure'";
      case 'T' -> "`local vftable ctor closure'";
      case 'U' -> "operator new[]";
      case 'V' -> "operator delete[]";
      case 'X' -> "`placement delete closure'";
      case 'Y' -> "`placement delete[] closure'";
      default -> throw new Refusal();
    };
  }

  private static String afterTwoUnderscores(int code) {
    return switch (code) {
      case 'A' -> "`managed vector ctor iterator'";
      case 'B' -> "`managed vector dtor iterator'";
      case 'C' -> "`EH vector copy ctor iterator'";
      case 'D' -> "`EH vector vbase copy ctor iterator'";
      case 'G' -> "`vector copy ctor iterator'";
      case 'H' -> "`vector vbase copy constructor iterator'";
      case 'I' -> "`managed vector vbase copy constructor iterator'";
      case 'L' -> "operator co_await";
      case 'M' -> "operator<=>";
      default -> throw new Refusal();
    };
  }
}
