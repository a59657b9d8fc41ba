package dev.inquest.issue;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a file in a report is written in. */
public enum FileType {
  C("C", "c", "c|i|h", "c|c89|c99|c11|c17|c23|h"),
  CXX("C++", "cpp", "cpp|cc|cxx|c\\+\\+|cppm|ixx|ii|hpp|hh|hxx", "cpp|c\\+\\+\\d*|cxx|cc|hpp"),
  OBJECTIVE_C("Objective-C", "m", "mm?", "obj(?:ective)?-?c(?:\\+\\+|pp)?"),
  ASSEMBLY("assembly", "s", "s", "s|asm|assembly|gas"),
  IR("LLVM IR", "ll", "ll", "ll|llvm(?:-?ir)?|ir"),
  MIR("MIR", "mir", "mir", "mir"),
  RUST("Rust", "rs", "rs", "rust|rs"),
  /** A manifest, linker script or other file that only serves the sources. */
  OTHER("text", "txt", "toml|lds?|map|modulemap|inc|def", "toml");

  private static final Pattern IR_SIGNS =
      Pattern.compile(
          "(?m)^\\h*+(?:(?:define|declare) [^@\\n]*+@|target (?:triple|datalayout) =|@[\\w.$\"]++ ="
              + " )");
  private static final Pattern MIR_SIGNS = Pattern.compile("(?m)^body:\\h++\\|");
  private static final Pattern RUST_SIGNS =
      Pattern.compile(
          "(?m)\\bfn \\w++\\h*+[(<]|^\\h*+#!?\\[|\\blet (?:mut"
              + " )?[\\w(]|^\\h*+(?:pub\\b|impl\\b|trait |use \\w++(?:::|;)|mod \\w|extern crate"
              + " |macro_rules!|type \\w++(?:<.*>)? = )|^\\h*+(?:const|static)(?: mut)? \\w++:"
              + " |\\w: &?[iuf](?:8|16|32|64|size)\\b");
  private static final Pattern C_SIGNS =
      Pattern.compile(
          "(?m)^\\h*+#\\h*+(?:include|define|pragma|if)|\\b(?:void|int|unsigned|long|short|double"
              + "|float|typedef|template|typename|auto|constexpr|namespace|__attribute__)[ (<*&]");
  private static final Pattern CXX_SIGNS =
      Pattern.compile(
          "(?m)\\b(?:template\\h*+<|namespace |class \\w|typename |constexpr |consteval"
              + " |decltype\\b|using \\w|operator\\W|virtual"
              + " |nullptr\\b|co_(?:await|return|yield)\\b|noexcept\\b|(?:public|private):|throw\\b|catch\\h*+\\(|new"
              + " \\w|auto\\b|extern \"C\"|concept |static_cast\\b|export module"
              + " )|\\w::[\\w~]|#\\h*+include\\h*+<\\w++>|\\[[&=]?\\]\\h*+[({]|[(,]\\h*+(?:const"
              + " )?\\w++ ?&&?\\h*+\\w*+\\h*+[,)]\\h*+[{;\\w]");
  private static final Pattern MANIFEST_SIGNS =
      Pattern.compile("(?m)^\\[(?:package|workspace|dependencies|lib|profile\\.\\w++)\\]");

  private final String title;
  private final String extension;
  private final Pattern extensions;
  private final Pattern labels;

  FileType(String title, String extension, String extensions, String labels) {
    this.title = title;
    this.extension = extension;
    this.extensions = Pattern.compile("(?i).*\\.(?:" + extensions + ")");
    this.labels = Pattern.compile("(?i)" + labels);
  }

  public String title() {
    return title;
  }

  /** The word after a Markdown fence. */
  public String label() {
    return this == IR ? "llvm" : this == RUST ? "rust" : this == OTHER ? "" : extension;
  }

  String extension() {
    return extension;
  }

  boolean isCFamily() {
    return this == C || this == CXX || this == OBJECTIVE_C;
  }

  boolean isIr() {
    return this == IR || this == MIR;
  }

  public static Optional<FileType> ofFile(String name) {
    return name.endsWith(".C")
        ? Optional.of(CXX)
        : Arrays.stream(values()).filter(one -> one.extensions.matcher(name).matches()).findFirst();
  }

  /** From the word after a fence. */
  static Optional<FileType> ofLabel(String label) {
    return Arrays.stream(values()).filter(one -> one.labels.matcher(label).matches()).findFirst();
  }

  /** Empty when the text could be in several, as {@code struct S;} can. */
  static Optional<FileType> ofText(String text) {
    if (MIR_SIGNS.matcher(text).find()) {
      return Optional.of(MIR);
    } else if (IR_SIGNS.matcher(text).find()) {
      return Optional.of(IR);
    } else if (MANIFEST_SIGNS.matcher(text).find()) {
      return Optional.of(OTHER);
    }
    long rust = RUST_SIGNS.matcher(text).results().count();
    long c = C_SIGNS.matcher(text).results().count();
    if (rust == c) {
      return Optional.empty();
    }
    return Optional.of(rust > c ? RUST : needsCxx(text) ? CXX : C);
  }

  static boolean needsCxx(String text) {
    return CXX_SIGNS.matcher(text).find();
  }
}
