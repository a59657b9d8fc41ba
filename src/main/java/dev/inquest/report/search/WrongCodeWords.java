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
    return headline(undefined) + ". " + evidence(undefined);
  }

  static String headline(UndefinedBehaviour undefined) {
    return "The program "
        + (undefined.what() == null ? "probably " : "")
        + "has undefined behaviour";
  }

  static String evidence(UndefinedBehaviour undefined) {
    if (undefined.what() == null) {
      return "It runs correctly with "
          + undefined.option()
          + ", but no sanitizer here could confirm the cause.";
    }
    return "A sanitizer reports "
        + undefined.what()
        + (undefined.place() == null ? "" : ", at " + undefined.place().brief())
        + (undefined.line() == null ? "." : ": " + undefined.line());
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
