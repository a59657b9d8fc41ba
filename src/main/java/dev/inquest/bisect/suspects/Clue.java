package dev.inquest.bisect.suspects;

import dev.inquest.demangle.Demangler;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a failure points to in the source.
 *
 * @param name as the source spells it, without its scope
 * @param owner the class or module that holds it
 * @param callee the function of the next frame inwards
 */
record Clue(
    Kind kind,
    @Nullable String name,
    @Nullable String owner,
    @Nullable Location location,
    @Nullable String callee,
    double weight) {

  enum Kind {
    FRAME,
    /** A name or file:line that the report mentions outside any stack. */
    MENTIONED,
    /** A symbol in a link error. */
    SYMBOL,
    /** A pass, query or request. */
    PASS,
    /** An identifier in the message. */
    WORD
  }

  private static final double OTHER_FAILURE = 0.7;

  /** Such as where the memory was allocated or freed. */
  private static final double OTHER_STACK = 0.5;

  private static final double MENTIONED = 0.6;

  /** A pass that a search has proved guilty, against one that was merely running. */
  private static final double GUILTY_PASS = 3;

  private static final int DEPTH_LIMIT = 24;
  private static final int FRAME_LIMIT = 500;
  private static final int SYMBOL_LIMIT = 12;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern COMPOUND = Pattern.compile("[A-Za-z]_\\w|[a-z][A-Z]");
  private static final Pattern PLACE_OR_NAME =
      Pattern.compile(
          "(?<![\\w./+-])([\\w./+-]{1,200}\\.[a-z]{1,5}):(?: line )?(\\d{1,7})|\\b[A-Za-z_]\\w*+");
  private static final Pattern QUERY = Pattern.compile("\\[([a-z_]{4,60})]");
  private static final Pattern UNWRITTEN = Pattern.compile("\\{[^{}]*+}|\\boperator\\b.*");

  static List<Clue> of(Symptoms symptoms, Predicate<Location> inRepository) {
    List<Failure> failures = symptoms.failures();
    String report = symptoms.report();
    String pass = symptoms.investigated().pass();
    var clues = new ArrayList<Clue>();
    var known = new HashSet<String>();
    for (int i = 0; i < failures.size(); i++) {
      add(failures.get(i), i == 0 ? 1 : OTHER_FAILURE, inRepository, clues);
    }
    if (!pass.isEmpty()) {
      clues.add(word(Kind.PASS, pass, GUILTY_PASS));
    }
    if (clues.stream().allMatch(clue -> clue.kind == Kind.WORD)) {
      clues.addAll(0, mentionedIn(report, known, Kind.FRAME, 1));
      return clues;
    }
    Stream<Clue> frames =
        failures.stream()
            .flatMap(failure -> failure.stacks().stream())
            .flatMap(stack -> stack.frames().stream().limit(FRAME_LIMIT))
            .map(frame -> named(Kind.FRAME, frame.function(), frame.location(), null, 0));
    Stream.concat(clues.stream(), frames).forEach(clue -> clue.spellings(known));
    clues.addAll(mentionedIn(report, known, Kind.MENTIONED, MENTIONED));
    return clues;
  }

  private void spellings(Set<String> known) {
    Stream.of(name, owner, location == null ? null : location.brief())
        .filter(Objects::nonNull)
        .forEach(known::add);
  }

  /**
   * A report may name functions and lines in its prose, in a frame's arguments, or in frames too
   * damaged to read. A wrong guess costs little.
   */
  private static List<Clue> mentionedIn(String report, Set<String> known, Kind kind, double most) {
    var clues = new ArrayList<Clue>();
    var found = PLACE_OR_NAME.matcher(report);
    while (clues.size() < DEPTH_LIMIT && found.find()) {
      double weight = most / (1 + clues.size());
      String text = found.group();
      if (found.group(1) != null) {
        var place = new Location(found.group(1), Integer.valueOf(found.group(2)), null);
        if (known.add(place.brief())) {
          clues.add(named(kind, null, place, null, weight));
        }
      } else if (COMPOUND.matcher(text).find() && !text.endsWith("Sanitizer") && known.add(text)) {
        clues.add(word(kind, text, weight));
      }
    }
    return clues;
  }

  private static void add(
      Failure failure, double weight, Predicate<Location> inRepository, List<Clue> clues) {
    if (failure.location() != null) {
      String function = failure.details().get("In function");
      clues.add(named(Kind.FRAME, function, failure.location(), null, weight));
    }
    for (int i = 0; i < failure.stacks().size(); i++) {
      List<Frame> frames = failure.stacks().get(i).frames();
      List<Integer> own = ownFrames(frames, StackShape.of(failure, i), inRepository);
      double top = i == 0 ? weight : weight * OTHER_STACK;
      for (int depth = 0; depth < Math.min(own.size(), DEPTH_LIMIT); depth++) {
        int at = own.get(depth);
        Frame frame = frames.get(at);
        String inner = at == 0 ? null : frames.get(at - 1).function();
        clues.add(named(Kind.FRAME, frame.function(), frame.location(), inner, top / (1 + depth)));
      }
    }
    List<Symbol> unlinked =
        failure.symbols().stream()
            .filter(s -> s.role() != Symbol.Role.SUBJECT)
            .limit(SYMBOL_LIMIT)
            .toList();
    for (Symbol symbol : unlinked) {
      clues.add(named(Kind.SYMBOL, symbol.demangled(), null, null, 2 * weight / unlinked.size()));
    }
    if (failure.pass() != null) {
      clues.add(word(Kind.PASS, failure.pass(), weight));
    }
    int depth = 1;
    for (Excerpt entry : failure.context().reversed()) {
      var query = QUERY.matcher(entry.text());
      if (depth < DEPTH_LIMIT && query.find()) {
        clues.add(word(Kind.PASS, query.group(1), weight / ++depth));
      }
    }
    if (failure.message() != null && unlinked.isEmpty()) {
      compounds(failure.message().lines().findFirst().orElse(""))
          .forEach(word -> clues.add(word(Kind.WORD, word, weight)));
    }
  }

  /**
   * The frames that are the program's own logic and not a dependency's. When there is none, the
   * repository may be that of a library, or the paths those of generated files.
   */
  private static List<Integer> ownFrames(
      List<Frame> frames, StackShape shape, Predicate<Location> inRepository) {
    var own = new ArrayList<Integer>();
    var named = new ArrayList<Integer>();
    for (int i = 0; i < Math.min(frames.size(), FRAME_LIMIT); i++) {
      Frame frame = frames.get(i);
      Location location = frame.location();
      if (frame.function() == null && location == null) {
        continue;
      }
      named.add(i);
      if (shape.role(i) == FrameRole.OWN && (location == null || inRepository.test(location))) {
        own.add(i);
      }
    }
    return own.isEmpty() ? named : own;
  }

  /** The line of the source that prints the failure's message. */
  static Clue printedAt(Location location, double weight) {
    return new Clue(Kind.FRAME, null, null, location, null, weight);
  }

  private static Clue word(Kind kind, String name, double weight) {
    return new Clue(kind, name, null, null, null, weight);
  }

  private static Clue named(
      Kind kind,
      @Nullable String function,
      @Nullable Location location,
      @Nullable String inner,
      double weight) {
    List<String> parts = parts(function);
    List<String> callee = parts(inner);
    return new Clue(
        kind,
        parts.isEmpty() ? null : parts.getLast(),
        parts.size() < 2 ? null : parts.get(parts.size() - 2),
        location,
        callee.isEmpty() ? null : callee.getLast(),
        weight);
  }

  /**
   * A function's scopes and then its name. A closure is written inside the function that holds it.
   */
  private static List<String> parts(@Nullable String function) {
    String plain =
        function == null ? "" : UNWRITTEN.matcher(Demangler.canonical(function)).replaceAll("");
    var parts = new ArrayList<>(identifiers(plain));
    parts.removeAll(List.of("lambda", "closure", "as", "impl", "__invoke"));
    return parts;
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
