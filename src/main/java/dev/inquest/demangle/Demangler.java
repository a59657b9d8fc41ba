package dev.inquest.demangle;

import dev.inquest.demangle.spelling.NameParts;
import dev.inquest.demangle.spelling.Spelling;
import dev.inquest.demangle.spelling.Suffix;
import java.util.List;
import java.util.Optional;

/**
 * The forms of one symbol's name. Each method takes any text, never throws and is safe on any
 * thread. All but {@link #demangle} also accept a name that is already demangled.
 */
public final class Demangler {
  private Demangler() {}

  /** Empty unless the whole text is one valid mangled name, with any prefix and suffix. */
  public static Optional<Name> demangle(String symbol) {
    return Optional.ofNullable(NameFinder.whole(symbol, false));
  }

  /** As LLVM's tools spell it, or the text itself when that is not mangled. */
  public static String full(String symbol) {
    Name name = NameFinder.whole(symbol, false);
    return name == null ? symbol : name.full();
  }

  /**
   * As llvm-symbolizer names a frame. MSVC's names lose their access, storage, result and calling
   * convention, and the names that it cannot demangle stay as they are.
   */
  public static String forStack(String symbol) {
    Name name = NameFinder.whole(symbol, true);
    return name == null ? symbol : name.full();
  }

  /** For people: {@code SourceMgr::AddIncludeFile(…) (.cold.1)}. */
  public static String shortForm(String symbol) {
    return spelling(symbol).shortForm();
  }

  /**
   * For signatures and rules: {@code llvm::SourceMgr::AddIncludeFile}. It is the qualified name
   * without what differs between compilers and builds: types, arguments, hashes, suffixes, the
   * numbers of lambdas, and anonymous and inline namespaces.
   */
  public static String canonical(String symbol) {
    return spelling(symbol).canonical();
  }

  public static NameParts parts(String symbol) {
    return spelling(symbol).parts();
  }

  public static List<Suffix> suffixes(String symbol) {
    return Suffix.split(spelling(symbol).suffix());
  }

  private static Spelling spelling(String symbol) {
    return Spelling.of(full(symbol));
  }
}
