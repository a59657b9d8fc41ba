package dev.inquest.ui.shell;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Span;
import dev.inquest.model.Symbol;
import dev.inquest.workbench.Exports;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out all that belongs to one chosen thing. */
final class Selections {
  private Selections() {}

  /** The first failure, or a later report of the same bug that has more names. */
  static Selection first(Analysis analysis) {
    return analysis.failures().isEmpty()
        ? Selection.NONE
        : ofFailure(analysis, Exports.clearestLike(analysis, 0));
  }

  /** The failure's answer: its blamed frame, else its first symbol, else its text. */
  static Selection ofFailure(Analysis analysis, int index) {
    if (index >= analysis.failures().size()) {
      return Selection.NONE;
    }
    Failure failure = analysis.failures().get(index);
    if (failure.blame() != null) {
      return ofFrame(analysis, index, 0, failure.blame());
    }
    Symbol first = failure.symbols().isEmpty() ? null : failure.symbols().getFirst();
    Span span =
        first != null && first.role() != Symbol.Role.SUBJECT ? first.span() : failure.span();
    return new Selection(
        index, 0, -1, span, first == null ? null : first.raw(), failure.location());
  }

  static Selection ofFrame(Analysis analysis, int failure, int stack, int index) {
    Frame frame = analysis.failures().get(failure).stacks().get(stack).frames().get(index);
    return new Selection(
        failure, stack, index, frame.span(), Selection.nameOf(frame), frame.location());
  }

  /** The frame, symbol or failure that was read from this text. */
  static Selection at(Analysis analysis, Span span, Selection current) {
    List<Failure> failures = analysis.failures();
    int owner = current.failure();
    for (int f = 0; f < failures.size(); f++) {
      Failure failure = failures.get(f);
      for (int s = 0; s < failure.stacks().size(); s++) {
        List<Frame> frames = failure.stacks().get(s).frames();
        for (int i = 0; i < frames.size(); i++) {
          if (overlap(frames.get(i).span(), span)) {
            return ofFrame(analysis, f, s, i);
          }
        }
      }
      for (Symbol symbol : failure.symbols()) {
        if (overlap(symbol.span(), span)) {
          return new Selection(f, 0, -1, span, symbol.raw(), failure.location());
        }
      }
      if (overlap(failure.span(), span)) {
        owner = f;
      }
    }
    return new Selection(
        owner, 0, -1, span, null, owner < failures.size() ? failures.get(owner).location() : null);
  }

  /** The same place after the analysis has changed, as when symbols add inlined frames. */
  static Selection carriedOver(View before, Analysis after) {
    Selection old = before.selection();
    boolean untouched = old.equals(ofFailure(before.analysis(), old.failure()));
    if (untouched || old.failure() >= after.failures().size()) {
      return ofFailure(after, old.failure() < after.failures().size() ? old.failure() : 0);
    }
    Frame frame = before.frame();
    if (frame == null) {
      return old;
    }
    var stacks = after.failures().get(old.failure()).stacks();
    List<Frame> frames = old.stack() < stacks.size() ? stacks.get(old.stack()).frames() : List.of();
    for (int i = 0; i < frames.size(); i++) {
      Frame other = frames.get(i);
      boolean same =
          frame.span() != null
              ? frame.span().equals(other.span())
              : frame.address() != null && frame.address().equals(other.address());
      if (same) {
        return ofFrame(after, old.failure(), old.stack(), i);
      }
    }
    return ofFailure(after, old.failure());
  }

  private static boolean overlap(@Nullable Span a, Span b) {
    return a != null && a.input().equals(b.input()) && a.start() < b.end() && b.start() < a.end();
  }
}
