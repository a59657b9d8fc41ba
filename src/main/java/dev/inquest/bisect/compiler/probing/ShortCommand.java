package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A compilation as one would type it, with a name for its program that runs that very version. */
public final class ShortCommand {
  private static final Pattern RUSTUP =
      Pattern.compile(
          ".*/\\.?rustup/toolchains/(.+?)(?:-(?:x86_64|aarch64|i686)-[^/]+)?/bin/[^/]+");

  private ShortCommand() {}

  public static Invocation of(Compilation compilation) {
    Invocation full = compilation.invocation();
    // For gcc as a C++ driver, the program is its g++.
    Toolchain own = compilation.toolchain();
    var toolchain =
        new Toolchain(own.compiler(), full.program(), own.version(), own.target(), own.llvm());
    var arguments = new ArrayList<>(full.arguments());
    String name = ForeignPaths.fileName(toolchain.program());
    Optional<String> cxx =
        arguments.contains(Compilation.AS_CXX)
            ? onPath(name.replaceFirst("^clang(?:\\+\\+)?", "clang++"), toolchain)
            : Optional.empty();
    cxx.ifPresent(_ -> arguments.remove(Compilation.AS_CXX));
    var words = new ArrayList<>(cxx.map(List::of).orElseGet(() -> program(name, toolchain)));
    words.addAll(arguments);
    return new Invocation(words.removeFirst(), words, full.environment(), null);
  }

  private static List<String> program(String name, Toolchain toolchain) {
    Matcher rustup = RUSTUP.matcher(toolchain.program().replace('\\', '/'));
    if (rustup.matches() && Processes.find("rustup").isPresent()) {
      return List.of(name, "+" + rustup.group(1));
    }
    return List.of(onPath(name, toolchain).orElse(toolchain.program()));
  }

  private static Optional<String> onPath(String name, Toolchain toolchain) {
    Path program = Path.of(toolchain.program());
    String versioned = name + "-" + toolchain.version().replaceFirst("\\D.*", "");
    return Stream.of(versioned, name)
        .filter(
            candidate ->
                Processes.find(candidate).filter(found -> isSameFile(found, program)).isPresent())
        .findFirst();
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }
}
