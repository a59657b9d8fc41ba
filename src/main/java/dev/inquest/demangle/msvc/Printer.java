package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.WorkLimit;
import java.util.List;

/** Prints pieces, with more or less of each function's declaration. */
final class Printer {
  enum Detail {
    ALL,
    /** Within the result of a function that is pointed to, as llvm-undname has it. */
    NO_CONVENTION,
    /** No access, storage, result or calling convention, as llvm-symbolizer has it. */
    STACK
  }

  final Output out;
  final WorkLimit budget;
  Detail detail = Detail.ALL;

  /** Where the text that is being printed starts. */
  private int start;

  Printer(Output out, WorkLimit budget) {
    this.out = out;
    this.budget = budget;
  }

  void printRoot(Piece piece, Detail wanted) {
    start = out.size();
    detail = wanted;
    print(piece);
  }

  /** The whole spelling, for a piece that is remembered or quoted as text. */
  Piece.Text spell(Piece piece) {
    printRoot(piece, Detail.ALL);
    budget.spend(out.size() - start);
    return new Piece.Text(out.cutBytes(start));
  }

  void print(Piece piece) {
    budget.enter();
    piece.print(this);
    budget.leave();
  }

  void printAll(List<? extends Piece> items, String separator) {
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        out.add(separator);
      }
      print(items.get(i));
    }
  }

  void left(Type type) {
    budget.enter();
    type.left(this);
    budget.leave();
  }

  /** Keeps the next word apart from a word or template that was just printed. */
  void space() {
    int last = out.size() > start ? out.last() : 0;
    if (last == '>' || (last > 0 && Character.isLetterOrDigit(last))) {
      out.add(' ');
    }
  }
}
