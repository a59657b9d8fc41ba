package dev.inquest.demangle.spelling;

import java.util.ArrayList;
import java.util.List;

/** Something that a compiler or linker put after a name, such as {@code .cold.1}. */
public record Suffix(String text, String explanation) {
  /** Takes a run such as {@code .isra.0.cold} apart. */
  public static List<Suffix> split(String suffixes) {
    List<Suffix> all = new ArrayList<>();
    for (int from = 0; from < suffixes.length(); ) {
      int wordEnd = wordEnd(suffixes, from);
      int to = wordEnd;
      while (to + 1 < suffixes.length() && Character.isDigit(suffixes.charAt(to + 1))) {
        to = wordEnd(suffixes, to);
      }
      String meaning = meaning(suffixes.substring(from + 1, wordEnd));
      if (suffixes.charAt(from) == '@' && meaning.isEmpty()) {
        to = suffixes.length();
        meaning = "The version of the symbol that the dynamic linker binds.";
      } else if (PartNames.isNumber(suffixes, from + 1, wordEnd)) {
        meaning = "A number that keeps it apart from another symbol of the same name.";
      }
      all.add(
          new Suffix(
              suffixes.substring(from, to),
              meaning.isEmpty() ? "A variant that the compiler made." : meaning));
      from = to;
    }
    return all;
  }

  /** Where known suffixes start in an unmangled name such as {@code parse.part.0}, or -1. */
  static int start(String name) {
    for (int dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1)) {
      String word = name.substring(dot + 1, wordEnd(name, dot));
      // Java, Go and Swift have methods with these names.
      boolean ambiguous = word.equals("resume") || word.equals("destroy") || word.equals("cleanup");
      if (!meaning(word).isEmpty() && (!ambiguous || isCFunction(name, dot))) {
        return dot;
      }
    }
    return -1;
  }

  private static boolean isCFunction(String name, int dot) {
    return name.indexOf('.') == dot && !Character.isUpperCase(name.charAt(0));
  }

  private static int wordEnd(String text, int mark) {
    int end = mark + 1;
    while (end < text.length() && text.charAt(end) != '.' && text.charAt(end) != '@') {
      end++;
    }
    return end;
  }

  private static String meaning(String word) {
    return switch (word) {
      case "cold" ->
          "Rarely run code that the compiler split out of the function (hot/cold splitting).";
      case "part" ->
          "The part of the function that GCC split off, so that it could inline the rest.";
      case "isra" -> "A copy whose parameters GCC removed or broke into scalars (IPA-SRA).";
      case "constprop" -> "A copy that GCC specialised for constant arguments.";
      case "specialized" -> "A copy that LLVM specialised for constant arguments.";
      case "llvm" -> "A local symbol that ThinLTO made global. The number is its module's hash.";
      case "lto_priv" -> "A local symbol that GCC renamed for link-time optimisation.";
      case "__uniq" -> "An internal name made unique by -funique-internal-linkage-names.";
      case "__part" -> "Basic blocks that were placed in a section of their own.";
      case "resume" -> "The part of a coroutine that runs when it is resumed.";
      case "destroy" -> "The part of a coroutine that destroys it and frees its frame.";
      case "cleanup" -> "The part of a coroutine that destroys it when its caller owns the frame.";
      case "actor" -> "The state machine that GCC made of a coroutine's body.";
      case "localalias" -> "A local alias, which calls use to avoid interposition.";
      case "cfi", "cfi_jt" ->
          "The body or jump table entry of a function under control-flow integrity.";
      case "resolver", "ifunc" -> "Chooses among a function's versions for the CPU at load time.";
      case "omp_outlined", "_omp_fn" ->
          "An OpenMP region that was moved into a function of its own.";
      case "argprom", "argelim" -> "A copy whose parameters LLVM promoted or removed.";
      case "memprof" -> "A copy that LLVM made for one allocation context of a memory profile.";
      case "plt", "PLT" -> "The stub through which calls reach a function in a shared library.";
      default -> "";
    };
  }
}
