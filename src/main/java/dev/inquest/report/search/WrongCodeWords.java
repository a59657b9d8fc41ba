package dev.inquest.report.search;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.WrongOutput;

/** The answers about a program that behaves wrongly, in words. */
final class WrongCodeWords {
  private WrongCodeWords() {}

  static String of(WrongOutput wrong) {
    return "The program "
        + wrong.actual().against(wrong.expected())
        + ", but the reference "
        + wrong.expected().against(wrong.actual())
        + ".";
  }

  static String of(UndefinedBehaviour undefined) {
    if (undefined.what() == null) {
      return "The program probably has undefined behaviour: it is right with "
          + undefined.option()
          + ". No sanitizer here could confirm that.";
    }
    String place = undefined.place() == null ? "" : ", at " + undefined.place().brief();
    String line = undefined.line() == null ? "" : ": " + undefined.line();
    return "The program has undefined behaviour, so this shows no fault of the compiler: "
        + undefined.what()
        + place
        + "."
        + (line.isEmpty() ? "" : " The line is" + line);
  }

  static String of(Miscompiled part) {
    String function = part.function() == null ? null : Demangler.shortForm(part.function());
    if (function == null) {
      return "The miscompiled file is " + part.file() + ".";
    }
    return "The miscompiled function is "
        + function
        + (part.file() == null ? "" : ", in " + part.file())
        + ".";
  }
}
