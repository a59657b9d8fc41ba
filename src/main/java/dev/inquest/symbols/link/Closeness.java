package dev.inquest.symbols.link;

/** How a definition relates to an undefined symbol, the closest first. */
enum Closeness {
  DEFINES(
      "%1$s is defined in %2$s.",
      "Link it. If it is linked already, put it after the files that use it."),
  NOT_EXPORTED(
      "%2$s has %1$s but does not export it.",
      "It is static, has hidden visibility, or a version script leaves it out. Export it, and"
          + " rebuild that library."),
  INTERNAL(
      "%2$s has %1$s, but with internal linkage.",
      "It is static, const or in an anonymous namespace there, so no other file can refer to it."),
  NOT_IMPORTED(
      "%1$s is wanted from a DLL, but %2$s defines it for static linking.",
      "Link the DLL's import library, or compile without __declspec(dllimport)."),
  OTHER_ABI(
      "%1$s is undefined, but %2$s has it with another ABI: %3$s.",
      "Build both sides with the same standard library and _GLIBCXX_USE_CXX11_ABI."),
  HAS_C_LINKAGE(
      "%1$s is wanted as C++, but %2$s defines %3$s as C.", "Put its declaration in extern \"C\"."),
  HAS_CPP_LINKAGE(
      "%1$s is wanted as C, but %2$s defines it as C++: %3$s.",
      "Put its definition in extern \"C\"."),
  OTHER_SIGNATURE(
      "%1$s is undefined, but %2$s has another signature: %3$s.",
      "Make the declaration and the definition agree, and rebuild both. A template needs an"
          + " instantiation for these arguments."),
  OTHER_SCOPE(
      "%1$s is undefined, but %2$s has it in another scope: %3$s.",
      "Check the namespace or class of the declaration and of the definition.");

  /** Takes the wanted name, the place and the name found. */
  final String message;

  final String nextStep;

  Closeness(String message, String nextStep) {
    this.message = message;
    this.nextStep = nextStep;
  }
}
