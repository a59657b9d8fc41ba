package dev.inquest.bisect.compiler;

import dev.inquest.command.Option;
import dev.inquest.command.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The differences between the options of a command that works and one that fails. */
final class Differences {
  /**
   * An option that only one side has, or whose value differs. {@code place} tells equal ones apart.
   */
  record Difference(int place, @Nullable Option works, @Nullable Option fails) {
    String text() {
      if (fails == null) {
        return "without " + option().text();
      }
      return works == null ? fails.text() : fails.text() + " in place of " + works.text();
    }

    Option option() {
      return Optional.ofNullable(fails).or(() -> Optional.ofNullable(works)).orElseThrow();
    }

    boolean oftenMatters() {
      Purpose purpose = option().purpose();
      return purpose == Purpose.TARGET
          || purpose == Purpose.OPTIMISATION
          || purpose == Purpose.BACK_END;
    }
  }

  private final List<Option> fails;
  final List<Difference> all = new ArrayList<>();

  Differences(List<Option> works, List<Option> fails) {
    this.fails = fails;
    var unmatched = new ArrayList<>(works);
    var own = new ArrayList<Integer>();
    for (int place = 0; place < fails.size(); place++) {
      Option option = fails.get(place);
      Optional<Option> same =
          unmatched.stream()
              .filter(
                  other ->
                      other.name().equals(option.name())
                          && String.valueOf(other.value()).equals(String.valueOf(option.value())))
              .findFirst();
      if (same.isPresent()) {
        unmatched.remove(same.get());
      } else {
        own.add(place);
      }
    }
    for (int place : own) {
      Option option = fails.get(place);
      Optional<Option> namesake =
          unmatched.stream().filter(other -> other.name().equals(option.name())).findFirst();
      namesake.ifPresent(unmatched::remove);
      all.add(new Difference(place, namesake.orElse(null), option));
    }
    for (int i = 0; i < unmatched.size(); i++) {
      all.add(new Difference(fails.size() + i, unmatched.get(i), null));
    }
  }

  /** The working command's options with {@code chosen} applied, in the failing command's order. */
  List<Option> applying(List<Difference> chosen) {
    var options = new ArrayList<>(fails);
    for (Difference undone : all.reversed()) {
      if (chosen.contains(undone)) {
        continue;
      }
      if (undone.fails() != null) {
        options.remove(undone.place());
      }
      if (undone.works() != null) {
        options.add(Math.min(undone.place(), fails.size()), undone.works());
      }
    }
    return options;
  }

  /** As command-line words; an option that must be absent is written "without X". */
  static List<String> arguments(List<Difference> chosen) {
    return chosen.stream()
        .flatMap(
            each -> each.fails() == null ? Stream.of(each.text()) : each.fails().words().stream())
        .toList();
  }

  static List<String> texts(List<Difference> chosen) {
    return chosen.stream().map(Difference::text).toList();
  }

  /** Names a probe. */
  static String describe(List<Difference> chosen, String none) {
    return chosen.isEmpty() ? none : String.join(" ", texts(chosen));
  }
}
