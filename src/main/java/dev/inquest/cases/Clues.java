package dev.inquest.cases;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Facts that two reports of one bug are likely to share, even when one has no symbols or was saved
 * by a release with other signatures. They only choose which cases are worth comparing.
 */
final class Clues {
  private static final int MOST = 5;
  private static final int LONGEST = 120;

  private Clues() {}

  static List<String> of(Failure failure) {
    var clues = new ArrayList<String>();
    if (failure.message() != null) {
      clues.add(failure.message());
    }
    if (failure.pass() != null) {
      clues.add(failure.pass());
    }
    failure.symbols().stream()
        .filter(symbol -> symbol.role() != Symbol.Role.SUBJECT)
        .limit(MOST)
        .forEach(symbol -> clues.add(symbol.demangled()));
    if (failure.blame() != null) {
      failure.frames().stream()
          .skip(failure.blame())
          .map(Frame::function)
          .filter(Objects::nonNull)
          .limit(MOST)
          .forEach(function -> clues.add(Demangler.canonical(function)));
    }
    return clues.stream().map(clue -> clue.substring(0, Math.min(clue.length(), LONGEST))).toList();
  }
}
