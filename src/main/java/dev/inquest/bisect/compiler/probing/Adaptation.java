package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.command.Option;
import dev.inquest.command.Purpose;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.Judgement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A compilation with the options that its version rejects removed or respelled.
 *
 * @param changes what had to go, or be spelled in an older way
 */
public record Adaptation(Compilation compilation, List<Change> changes, Execution.Result result) {
  private static final int MOST_ROUNDS = 12;

  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i)(?:unknown|unrecognized|unsupported) (?:[\\w-]+ ){0,3}?(?:argument|option)|invalid"
              + " value|invalid (?:'?--param'? name|argument)|for the -\\S+ option|incorrect"
              + " value");
  private static final Pattern QUOTED = Pattern.compile("['`]([^'`]+)['`]|for the (\\S+) option");

  /** Standards that had another name before they were published. */
  private static final Map<String, String> DRAFTS =
      Map.of("++26", "++2c", "++23", "++2b", "++20", "++2a", "23", "2x");

  /** Runs {@code compilation} until it has no more options to complain of. */
  public static Adaptation of(
      Prober prober, Failing failing, UnaryOperator<Execution> how, RunningProbe running) {
    Compilation compilation = failing.compilation();
    var changes = new ArrayList<Change>();
    for (int round = 1; ; round++) {
      Execution.Result result = prober.judge(failing.with(compilation), how, running);
      Compilation next =
          result.judgement().outcome() == Outcome.ERROR && round < MOST_ROUNDS
              ? withoutRefused(compilation, result.exit().output(), changes)
              : compilation;
      if (next.equals(compilation)) {
        return new Adaptation(compilation, List.copyOf(changes), result);
      }
      compilation = next;
    }
  }

  static Compilation withoutRefused(Compilation compilation, String output, List<Change> changes) {
    List<List<String>> complaints =
        output
            .lines()
            // A complaint about the source starts with a place in it.
            .filter(
                line ->
                    COMPLAINT.matcher(line).find()
                        && !line.matches(".*(?::\\d+:\\d+|\\(\\d+,\\d+\\)):.*|.*warning:.*"))
            .map(line -> line.replaceFirst("(?i)(?:; did you mean|Try:).*", ""))
            .map(
                line ->
                    QUOTED
                        .matcher(line)
                        .results()
                        .map(m -> m.group(1) != null ? m.group(1) : m.group(2))
                        .toList())
            .toList();
    var kept = new ArrayList<Option>();
    String why = compilation.toolchain().name() + " lacks it";
    for (Option option : compilation.options()) {
      if (isEssential(option) || complaints.stream().noneMatch(quoted -> names(quoted, option))) {
        kept.add(option);
      } else {
        Optional<Option> older = draft(option);
        older.ifPresent(kept::add);
        changes.add(Change.edit(option.text(), older.map(Option::text).orElse(""), why));
      }
    }
    return kept.equals(compilation.options()) ? compilation : compilation.withOptions(kept);
  }

  /** Without these it would be another compilation altogether, or an unsafe one. */
  private static boolean isEssential(Option option) {
    return option.purpose() == Purpose.ACTION
        || option.name().matches("--target|-m?triple|-passes|-x");
  }

  /** True if an error message that quotes these strings is about the option. */
  private static boolean names(List<String> quoted, Option option) {
    List<String> parts = quoted.stream().map(Adaptation::bare).toList();
    String name = bare(option.name().substring(option.name().lastIndexOf(' ') + 1));
    String value = option.value();
    if (value == null) {
      return parts.contains(name);
    }
    // "unsupported argument 'x' to option '-fsanitize='" is about one value of the option.
    boolean otherValue = parts.size() > 1 && parts.stream().noneMatch(value::contains);
    return parts.contains(name + "=" + value)
        || parts.contains(name + value)
        || (parts.contains(name) && !otherValue);
  }

  private static String bare(String word) {
    return word.replaceAll("^-+|=$", "");
  }

  private static Optional<Option> draft(Option option) {
    String value = option.value();
    if (!option.name().equals("-std") || value == null) {
      return Optional.empty();
    }
    String year = value.replaceFirst("^(?:c|gnu)", "");
    return Optional.ofNullable(DRAFTS.get(year))
        .map(old -> option.withValue(value.replace(year, old)));
  }
}
