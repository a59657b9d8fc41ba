package dev.inquest.source;

import java.util.Locale;
import java.util.Set;

/** The languages that source is lexed in. */
public enum Language {
  C_FAMILY(
      "c h cc cpp cxx c++ hh hpp hxx h++ inc inl ipp tcc def i ii m mm cu cppm",
      "alignas alignof asm break case catch class co_await co_return co_yield concept const"
          + " const_cast consteval constexpr constinit continue decltype default delete do"
          + " dynamic_cast else enum explicit export extern false final for friend goto if inline"
          + " mutable namespace new noexcept nullptr operator override private protected public"
          + " register reinterpret_cast requires restrict return sizeof static static_assert"
          + " static_cast struct switch template this thread_local throw true try typedef typeid"
          + " typename union using virtual volatile while",
      "auto bool char char8_t char16_t char32_t double float int long short signed size_t unsigned"
          + " void wchar_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"),
  RUST(
      "rs",
      "as async await break const continue crate dyn else enum extern false fn for if impl in let"
          + " loop match mod move mut pub ref return self static struct super trait true type union"
          + " unsafe use where while",
      "Self bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize"),
  SWIFT(
      "swift",
      "actor any as associatedtype async await break case catch class continue default defer deinit"
          + " do else enum extension fallthrough false fileprivate final for func guard if import"
          + " in init inout internal is lazy let mutating nil open operator override private"
          + " protocol public repeat rethrows return self some static struct subscript super switch"
          + " throw throws true try typealias unowned var weak where while",
      "Any Array Bool Character Dictionary Double Float Int Optional Self String UInt Void"),
  LLVM_IR(
      "ll mir",
      "attributes call constant declare define global",
      "double float i1 i8 i16 i32 i64 ptr void"),
  OTHER("", "", "");

  private final Set<String> extensions;
  final Set<String> keywords;
  final Set<String> types;

  Language(String extensions, String keywords, String types) {
    this.extensions = Set.of(extensions.split(" "));
    this.keywords = Set.of(keywords.split(" "));
    this.types = Set.of(types.split(" "));
  }

  /** By the file's extension. A file with none is taken for a standard C++ header. */
  public static Language of(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "h" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    for (Language language : values()) {
      if (language.extensions.contains(extension)) {
        return language;
      }
    }
    return OTHER;
  }
}
