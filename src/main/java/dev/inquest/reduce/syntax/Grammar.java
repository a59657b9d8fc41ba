package dev.inquest.reduce.syntax;

import java.util.Locale;
import java.util.Set;

/** How a source file is read. */
public enum Grammar {
  C(Words.C),
  CPP(Words.C + " " + Words.CPP),
  RUST(Words.RUST),
  /** Any other text. Only its brackets and lines are known, and its layout is kept. */
  PLAIN("");

  private final Set<String> keywords;

  Grammar(String keywords) {
    this.keywords = Set.of(keywords.split(" "));
  }

  /** By the file's extension, as a compiler driver decides. */
  public static Grammar of(String fileName) {
    String extension = fileName.substring(fileName.lastIndexOf('.') + 1);
    return switch (extension.equals("C") ? "cpp" : extension.toLowerCase(Locale.ROOT)) {
      case "c", "i", "h", "cl" -> C;
      case "cc", "cp", "cpp", "cxx", "c++", "ii", "hh", "hpp", "hxx", "cppm", "cu", "hip" -> CPP;
      case "rs" -> RUST;
      default -> PLAIN;
    };
  }

  public boolean isKeyword(String word) {
    return keywords.contains(word);
  }

  public boolean hasPreprocessor() {
    return this == C || this == CPP;
  }

  private static final class Words {
    static final String C =
        "auto break case char const continue default do double else enum extern float for goto if"
            + " inline int long register restrict return short signed sizeof static struct switch"
            + " typedef union unsigned void volatile while asm typeof _Alignas _Alignof _Atomic"
            + " _Bool _Complex _Generic _Noreturn _Static_assert _Thread_local __asm __asm__"
            + " __attribute __attribute__ __declspec __extension__ __inline __inline__ __int128"
            + " __restrict __restrict__ __typeof __typeof__ __volatile__ __thread __alignof__"
            + " __signed__ __const __complex__";
    static final String CPP =
        "alignas alignof bool catch char8_t char16_t char32_t class co_await co_return co_yield"
            + " concept const_cast consteval constexpr constinit decltype delete dynamic_cast"
            + " explicit export false final friend mutable namespace new noexcept nullptr operator"
            + " override private protected public reinterpret_cast requires static_assert"
            + " static_cast template this thread_local throw true try typeid typename using"
            + " virtual wchar_t __decltype";
    static final String RUST =
        "_ as async await break const continue crate dyn else enum extern false fn for if impl in"
            + " let loop match mod move mut pub ref return self Self static struct super trait true"
            + " type unsafe use where while bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16"
            + " u32 u64 u128 usize";
  }
}
