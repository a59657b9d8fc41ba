package dev.inquest.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command line.
 *
 * @param environment the {@code NAME=value} words before the program
 */
public record Invocation(
    String program, List<String> arguments, Map<String, String> environment, @Nullable Span span) {
  public Invocation {
    arguments = List.copyOf(arguments);
  }

  public static Invocation of(List<String> words) {
    return of(words.getFirst(), words.subList(1, words.size()));
  }

  public static Invocation of(String program, List<String> arguments) {
    return new Invocation(program, arguments, Map.of(), null);
  }

  public Invocation withEnvironment(Map<String, String> value) {
    return new Invocation(program, arguments, value, span);
  }

  public String programName() {
    return ForeignPaths.fileName(program);
  }

  /** The program, then its arguments. */
  public List<String> words() {
    return Stream.concat(Stream.of(program), arguments.stream()).toList();
  }
}
