package dev.inquest.command;

import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;

/** Two options of one command that set one thing in two ways. The later one wins. */
public record Conflict(Option overridden, Option winner) {
  /** Options with a value of which only the last counts; most others add up. */
  private static final Set<String> SINGLE_VALUED =
      Set.of(
          "-O",
          "-std",
          "-stdlib",
          "--target",
          "-march",
          "-mcpu",
          "-mtune",
          "-mtriple",
          "-mcmodel",
          "-mfloat-abi",
          "-fuse-ld",
          "-fvisibility",
          "--edition",
          "--prefix",
          "-C opt-level",
          "-C panic",
          "-C codegen-units",
          "-C lto",
          "-C target-cpu",
          "-C debuginfo");

  public static List<Conflict> in(Invocation command) {
    return in(Options.parse(command));
  }

  static List<Conflict> in(List<Option> options) {
    var conflicts = new ArrayList<Conflict>();
    var latest = new HashMap<String, Option>();
    for (Option option : options) {
      Option earlier = latest.put(Options.setting(option), option);
      if (earlier != null && contradict(earlier, option)) {
        conflicts.add(new Conflict(earlier, option));
      }
    }
    return conflicts;
  }

  private static boolean contradict(Option earlier, Option later) {
    // Builds turn on a warning group and then turn parts off, on purpose.
    if (earlier.purpose() == Purpose.DIAGNOSTICS) {
      return false;
    }
    if (!earlier.name().equals(later.name())) {
      return earlier.value() == null || later.value() == null;
    }
    boolean single = SINGLE_VALUED.contains(later.name()) || later.name().matches("-D\\w++");
    return single && !CommandDiff.meaning(earlier).equals(CommandDiff.meaning(later));
  }
}
