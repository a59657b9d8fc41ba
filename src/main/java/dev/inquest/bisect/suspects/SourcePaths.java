package dev.inquest.bisect.suspects;

import dev.inquest.model.ForeignPaths;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a path in a repository says about its file. */
final class SourcePaths {
  private static final Set<String> NOT_PRODUCT =
      Set.of("test", "tests", "testsuite", "validation-test", "doc", "docs", "documentation", "po");
  private static final Set<String> CODE =
      Set.of(
          "c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "def", "td",
          "m", "mm", "cu", "rs", "swift", "go", "zig", "d", "y", "l", "s", "asm", "f90");
  private static final Set<String> BUILD =
      Set.of(
          "cmake", "am", "ac", "mk", "build", "gn", "bazel", "bzl", "toml", "lock", "map", "ver",
          "sym", "exports");

  private static final Pattern TEST =
      Pattern.compile(
          "(?:^|/)(?:(?:unit|file|lit_)?tests?|testsuite|validation-test|test_data|testdata|fixtures)(?:/|$)|[_/]tests?\\.\\w++$");

  private SourcePaths() {}

  /** Whether this is a folder of tests or documents. */
  static boolean besideProduct(String folder) {
    return NOT_PRODUCT.contains(ForeignPaths.fileName(folder).toLowerCase(Locale.ROOT));
  }

  /** Whether this is a test, or a folder of them. */
  static boolean isTest(String path) {
    return TEST.matcher(path).find();
  }

  static boolean isCode(String path) {
    return CODE.contains(extension(path));
  }

  static boolean isBuildFile(String path) {
    return path.endsWith("CMakeLists.txt")
        || path.contains("Makefile")
        || path.endsWith("LLVMBuild.txt")
        || BUILD.contains(extension(path));
  }

  static String folder(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** The file's name without its extension. */
  static String stem(String path) {
    String name = ForeignPaths.fileName(path);
    return name.indexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  /** {@code LoopVectorizePass}, {@code loop-vectorize} and {@code LoopVectorize} become one. */
  static String squeeze(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replaceAll("<.*|[^a-z0-9]", "")
        .replaceFirst("(legacy)?pass$", "");
  }

  private static String extension(String path) {
    return path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
