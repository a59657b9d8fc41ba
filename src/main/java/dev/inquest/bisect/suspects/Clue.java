package dev.inquest.bisect.suspects;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.CallStack;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.model.Symbol;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that a failure points to in the source.
 *
 * @param name as the source spells it, without its scope
 * @param owner the class or module that holds it
 */
record Clue(
    Kind kind,
    @Nullable String name,
    @Nullable String owner,
    @Nullable Location location,
    double weight) {

  enum Kind {
    FRAME,
    /** One that did not link. */
    SYMBOL,
    /** A pass, query or request. */
    PASS,
    /** An identifier in the message. */
    WORD
  }

  private static final int DEPTH_LIMIT = 24;
  private static final int FRAME_LIMIT = 500;
  private static final int SYMBOL_LIMIT = 12;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern COMPOUND = Pattern.compile("[A-Za-z]_\\w|[a-z][A-Z]");
  private static final Pattern PLACE_OR_NAME =
      Pattern.compile(
          "(?<![\\w./+-])([\\w./+-]{1,200}\\.[a-z]{1,5}):(?: line )?(\\d{1,7})|\\b[A-Za-z_]\\w*+");
  private static final Pattern QUERY = Pattern.compile("\\[([a-z_]{4,60})]");
  private static final Pattern BRACED = Pattern.compile("\\{[^{}]*+}");

  /** The first failure is the one looked for; the others, from the same report, count for half. */
  static List<Clue> of(List<Failure> failures, String report, Predicate<Location> inRepository) {
    var clues = new ArrayList<Clue>();
    for (int i = 0; i < failures.size(); i++) {
      add(failures.get(i), i == 0 ? 1 : 0.5, inRepository, clues);
    }
    if (clues.stream().allMatch(clue -> clue.kind == Kind.WORD)) {
      clues.addAll(0, mentionedIn(report));
    }
    return clues;
  }

  /**
   * A report with no stack or place may still name functions and lines. A wrong guess costs little.
   */
  private static List<Clue> mentionedIn(String report) {
    var clues = new ArrayList<Clue>();
    var seen = new HashSet<String>();
    var found = PLACE_OR_NAME.matcher(report);
    while (clues.size() < DEPTH_LIMIT && found.find()) {
      double weight = 1.0 / (1 + clues.size());
      String text = found.group();
      if (found.group(1) != null) {
        var place = new Location(found.group(1), Integer.valueOf(found.group(2)), null);
        clues.add(new Clue(Kind.FRAME, null, null, place, weight));
      } else if (COMPOUND.matcher(text).find() && seen.add(text)) {
        clues.add(new Clue(Kind.FRAME, text, null, null, weight));
      }
    }
    return clues;
  }

  private static void add(
      Failure failure, double weight, Predicate<Location> inRepository, List<Clue> clues) {
    if (failure.location() != null) {
      clues.add(new Clue(Kind.FRAME, null, null, failure.location(), weight));
    }
    for (int i = 0; i < failure.stacks().size(); i++) {
      CallStack stack = failure.stacks().get(i);
      List<Frame> own = ownFrames(stack, StackShape.of(failure, i), inRepository);
      for (int depth = 0; depth < Math.min(own.size(), DEPTH_LIMIT); depth++) {
        Frame frame = own.get(depth);
        clues.add(named(Kind.FRAME, frame.function(), frame.location(), weight / (1 + depth)));
      }
    }
    List<Symbol> unlinked =
        failure.symbols().stream()
            .filter(s -> s.role() != Symbol.Role.SUBJECT)
            .limit(SYMBOL_LIMIT)
            .toList();
    for (Symbol symbol : unlinked) {
      clues.add(named(Kind.SYMBOL, symbol.demangled(), null, 2 * weight / unlinked.size()));
    }
    if (failure.pass() != null) {
      clues.add(new Clue(Kind.PASS, failure.pass(), null, null, weight));
    }
    int depth = 1;
    for (Excerpt entry : failure.context().reversed()) {
      var query = QUERY.matcher(entry.text());
      if (depth < DEPTH_LIMIT && query.find()) {
        clues.add(new Clue(Kind.PASS, query.group(1), null, null, weight / ++depth));
      }
    }
    if (failure.message() != null && unlinked.isEmpty()) {
      compounds(failure.message().lines().findFirst().orElse(""))
          .forEach(word -> clues.add(new Clue(Kind.WORD, word, null, null, weight)));
    }
  }

  /**
   * The frames that are the program's own logic and not a dependency's. When there is none, the
   * repository may be that of a library, or the paths those of generated files.
   */
  private static List<Frame> ownFrames(
      CallStack stack, StackShape shape, Predicate<Location> inRepository) {
    var own = new ArrayList<Frame>();
    var named = new ArrayList<Frame>();
    for (int i = 0; i < Math.min(stack.frames().size(), FRAME_LIMIT); i++) {
      Frame frame = stack.frames().get(i);
      Location location = frame.location();
      if (frame.function() == null && location == null) {
        continue;
      }
      named.add(frame);
      if (shape.role(i) == FrameRole.OWN && (location == null || inRepository.test(location))) {
        own.add(frame);
      }
    }
    return own.isEmpty() ? named : own;
  }

  private static Clue named(
      Kind kind, @Nullable String function, @Nullable Location location, double weight) {
    // A closure or lambda is written inside the function that holds it.
    String plain =
        function == null ? "" : BRACED.matcher(Demangler.canonical(function)).replaceAll("");
    var parts = new ArrayList<>(identifiers(plain));
    parts.removeAll(List.of("operator", "lambda", "closure", "as", "impl"));
    String name = parts.isEmpty() ? null : parts.removeLast();
    return new Clue(kind, name, parts.isEmpty() ? null : parts.getLast(), location, weight);
  }

  /** The identifiers that are made of several words, and so are unlikely to be prose. */
  static List<String> compounds(String text) {
    return identifiers(text).stream()
        .filter(word -> COMPOUND.matcher(word).find())
        .distinct()
        .limit(SYMBOL_LIMIT)
        .toList();
  }

  private static List<String> identifiers(String text) {
    return IDENTIFIER.matcher(text).results().map(MatchResult::group).toList();
  }
}
