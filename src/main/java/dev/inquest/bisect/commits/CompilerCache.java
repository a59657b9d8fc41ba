package dev.inquest.bisect.commits;

import dev.inquest.model.commits.Recipe;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a build's compilers behind ccache or sccache, so that going back to a commit near an earlier
 * one is cheap. Both go by the content of every file read, so they make no build stale.
 */
final class CompilerCache {
  private static final Pattern COMPILER =
      Pattern.compile("(cc|c\\+\\+|gcc|g\\+\\+|clang|clang\\+\\+)(-\\d+)?");

  private CompilerCache() {}

  static boolean isUsed(Recipe recipe) {
    return isAllowed(recipe)
        && (Processes.find("ccache").isPresent() || Processes.find("sccache").isPresent());
  }

  /** Another machine may have neither. */
  private static boolean isAllowed(Recipe recipe) {
    return recipe.checksOut()
        && recipe.build() != null
        && recipe.launcher().isEmpty()
        && System.getenv("CCACHE_DISABLE") == null;
  }

  /**
   * What a build in {@code checkout} needs in its environment. The user's own settings stay.
   *
   * @param store takes the cache, so that the user's own is not flushed
   */
  static synchronized Map<String, String> variables(Recipe recipe, Path checkout, Path store) {
    var variables = new HashMap<String, String>();
    Optional<Path> ccache = Processes.find("ccache").filter(_ -> isAllowed(recipe));
    Optional<Path> sccache = Processes.find("sccache").filter(_ -> isAllowed(recipe));
    if (ccache.isPresent()) {
      variables.put("CCACHE_DIR", store.resolve("ccache").toString());
      // So that one checkout's objects serve another.
      variables.put("CCACHE_BASEDIR", checkout.toString());
      variables.put("CCACHE_NOHASHDIR", "1");
    }
    // rustc's bootstrap has a wrapper of its own, and sccache refuses to compile incrementally.
    if (sccache.isPresent()
        && Files.exists(checkout.resolve("Cargo.toml"))
        && !Files.exists(checkout.resolve("x.py"))
        && System.getenv("CARGO_INCREMENTAL") == null) {
      variables.put("RUSTC_WRAPPER", sccache.get().toString());
    }
    boolean links = ccache.isPresent() && Host.CURRENT != Host.WINDOWS;
    if (!links) {
      ccache
          .or(() -> sccache)
          .ifPresent(
              cache ->
                  List.of("C", "CXX")
                      .forEach(
                          l ->
                              variables.put(
                                  "CMAKE_" + l + "_COMPILER_LAUNCHER", cache.toString())));
    }
    // sccache's server ends with the build that started it, while another may still be using it.
    sccache.ifPresent(_ -> variables.put("SCCACHE_IGNORE_SERVER_IO_ERROR", "1"));
    variables.keySet().removeAll(System.getenv().keySet());
    if (links) {
      variables.put(
          "PATH",
          link(ccache.get(), store.resolve("bin")) + File.pathSeparator + System.getenv("PATH"));
    }
    return variables;
  }

  /** Under a compiler's name ccache runs the next one on the PATH, whatever the build system. */
  private static Path link(Path ccache, Path folder) {
    try {
      if (!Files.exists(folder)) {
        Files.createDirectories(folder);
        for (String name : compilers()) {
          Files.createSymbolicLink(folder.resolve(name), ccache);
        }
      }
      return folder;
    } catch (IOException e) {
      throw UserError.cannot("write in " + folder, e);
    }
  }

  private static Set<String> compilers() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(entry -> new File(entry).list())
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .filter(COMPILER.asMatchPredicate())
        .collect(Collectors.toSet());
  }
}
