package dev.inquest.bisect.compiler.passes;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Guesses what {@code -passes=} calls a pass. Before LLVM 21 a bisection names it by its class, and
 * no option lists the two side by side. Each guess is tried, so a wrong one only costs a probe.
 */
final class PassNames {
  private static final int GUESSES = 4;

  private static final Map<String, String> IRREGULAR =
      Map.of(
          "PromotePass", "mem2reg",
          "IndVarSimplifyPass", "indvars",
          "LoopFullUnrollPass", "loop-unroll-full",
          "SimpleLoopUnswitchPass", "simple-loop-unswitch",
          "PostOrderFunctionAttrsPass", "function-attrs",
          "ReversePostOrderFunctionAttrsPass", "rpo-function-attrs",
          "InferFunctionAttrsPass", "inferattrs",
          "MergedLoadStoreMotionPass", "mldst-motion",
          "AddressSanitizerPass", "asan",
          "MemorySanitizerPass", "msan");

  private PassNames() {}

  /** From {@code listing}, the output of {@code opt --print-passes}, the best first. */
  static List<String> likeliest(String passClass, String listing) {
    String wanted = letters(passClass.replaceFirst("<.*", "").replaceFirst("Pass$", ""));
    Stream<String> ranked =
        listing
            .lines()
            .filter(line -> line.startsWith("  "))
            .map(line -> line.strip().replaceFirst("<.*", ""))
            // These write files or start viewers, and never stand in a compiler's pipeline.
            .filter(name -> !name.matches("(?:print|view|dot).*"))
            .filter(name -> likeness(wanted, letters(name)) > 0.7)
            .sorted(Comparator.comparingDouble(name -> -likeness(wanted, letters(name))));
    return Stream.concat(Stream.ofNullable(IRREGULAR.get(passClass)), ranked)
        .distinct()
        .limit(GUESSES)
        .toList();
  }

  /** Whether a pass's class and its name in a bisection, which may be the class, are one pass. */
  static boolean areSame(String passClass, String name) {
    String wanted = letters(passClass.replaceFirst("<.*", "").replaceFirst("Pass$", ""));
    return passClass.equals(name)
        || name.equals(IRREGULAR.get(passClass))
        || (!name.matches(".*[A-Z].*") && likeness(wanted, letters(name)) > 0.7);
  }

  /** A name is most often its class with letters left out. */
  private static double likeness(String passClass, String name) {
    int[] common = new int[name.length() + 1];
    for (int i = 0; i < passClass.length(); i++) {
      int diagonal = 0;
      for (int j = 1; j <= name.length(); j++) {
        int above = common[j];
        common[j] =
            passClass.charAt(i) == name.charAt(j - 1)
                ? diagonal + 1
                : Math.max(above, common[j - 1]);
        diagonal = above;
      }
    }
    double shared = common[name.length()];
    return (4 * shared / name.length() + shared / passClass.length()) / 5;
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("^llvm::|[^a-z0-9]", "");
  }
}
