package dev.inquest.command;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Rejoins values whose quotes were lost when a build system echoed the command. */
final class UnquotedSpaces {
  /** Installation folders, such as "Microsoft Visual Studio 14.0", have at most this many words. */
  private static final int LONGEST_FOLDER_NAME = 4;

  private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:\\\\");
  private static final Pattern FLAGS_VARIABLE = Pattern.compile("[\\w-]{0,60}FLAGS[\\w:]*+=");
  private static final Pattern CMAKE_OPTION =
      Pattern.compile("-D[\\w:.-]++=|-[DGSBCATU]$|-[GSB]\\S|-Wno-dev|--(?!target=|sysroot=|gcc-)");
  private static final Pattern GENERATOR_WORD =
      Pattern.compile("Makefiles|Multi-Config|Studio|Win64|JOM|\\d{2}|20\\d\\d");

  private UnquotedSpaces() {}

  /** Mends paths such as {@code C:\Program Files\LLVM}. */
  static List<String> inPaths(List<String> words) {
    var mended = new ArrayList<String>();
    int at = 0;
    while (at < words.size()) {
      int start = at++;
      if (DRIVE.matcher(words.get(start)).find()) {
        for (int next = restOfPath(words, at); next > at; next = restOfPath(words, at)) {
          at = next;
        }
      }
      mended.add(String.join(" ", words.subList(start, at)));
    }
    return mended;
  }

  /** The index after the next word that goes on with the path before {@code from}. */
  private static int restOfPath(List<String> words, int from) {
    String last = words.get(from - 1);
    if (last.indexOf('.', last.lastIndexOf('\\')) >= 0) {
      return from;
    }
    for (int i = from; i < Math.min(words.size(), from + LONGEST_FOLDER_NAME); i++) {
      String word = words.get(i);
      if (word.isEmpty() || "-/.@\\".indexOf(word.charAt(0)) >= 0 || word.contains(":")) {
        break;
      }
      if (word.contains("\\")) {
        // Names of folders with spaces are capitalised; relative paths of sources seldom are.
        return Character.isLowerCase(words.get(from).charAt(0)) ? from : i + 1;
      }
    }
    return from;
  }

  /**
   * Mends {@code -DCMAKE_C_FLAGS=-O3 -pipe}, {@code CFLAGS=-O2 -g} and {@code -G Unix Makefiles}.
   */
  static List<String> inSettings(Family family, List<String> words) {
    if (family != Family.CMAKE && family != Family.CONFIGURE) {
      return words;
    }
    var mended = new ArrayList<String>();
    int at = 0;
    while (at < words.size()) {
      int start = at++;
      String word = words.get(start);
      if (FLAGS_VARIABLE.matcher(word).lookingAt()) {
        while (at < words.size() && isCompilerFlag(words.get(at))) {
          at++;
        }
      } else if (start > 0 && (words.get(start - 1).equals("-G") || word.matches("-G.++"))) {
        while (at < words.size() && GENERATOR_WORD.matcher(words.get(at)).matches()) {
          at++;
        }
      }
      mended.add(String.join(" ", words.subList(start, at)));
    }
    return mended;
  }

  private static boolean isCompilerFlag(String word) {
    return word.startsWith("-") && !CMAKE_OPTION.matcher(word).lookingAt();
  }
}
