package dev.inquest.symbols.lookup;

/** What platforms add to the names of symbols. */
public final class SymbolNames {
  private SymbolNames() {}

  /** {@code memcpy@@GLIBC_2.14} becomes {@code memcpy}. In MSVC's names, {@code @} is a letter. */
  public static String withoutVersion(String name) {
    int mark = name.indexOf('@');
    return mark <= 0 || name.contains("?") || name.contains(" ") ? name : name.substring(0, mark);
  }

  /** Of a C name on 32-bit Windows: {@code _f}, {@code _f@8} and {@code @f@8} are all {@code f}. */
  public static String withoutCallingConvention(String name) {
    return name.startsWith("_") || name.startsWith("@") ? withoutVersion(name.substring(1)) : name;
  }
}
