package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of a part of a case, to tell whether a log line has any other. */
public final class Vocabulary {
  /** A version, a triple, a file's name and an option are each one word. */
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{N}_]++(?:[.-][\\p{L}\\p{N}_]++){0,50}+");

  /** What debuggers and build tools say around a crash. */
  private static final Set<String> STOCK =
      Set.of(
          ("gdb lldb bt backtrace full all where run thread stack apply make ninja build stopped"
                  + " subcommand failed FAILED error Error note warning at in of to the a 0 1 2")
              .split(" "));

  private final Set<String> words = new HashSet<>();

  private Vocabulary() {}

  /** Of every string under a record or list of the model. */
  public static Vocabulary of(Object node) {
    var vocabulary = new Vocabulary();
    ModelTree.all(node, String.class).stream()
        .distinct()
        .flatMap(Vocabulary::split)
        .forEach(vocabulary.words::add);
    return vocabulary;
  }

  public Vocabulary without(Vocabulary other) {
    var rest = new Vocabulary();
    words.stream().filter(word -> !other.words.contains(word)).forEach(rest.words::add);
    return rest;
  }

  public boolean coversAllOf(String line) {
    return split(line).allMatch(words::contains);
  }

  public boolean coversAnyOf(String line) {
    return !words.isEmpty() && split(line).anyMatch(words::contains);
  }

  private static Stream<String> split(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).filter(w -> !STOCK.contains(w));
  }
}
