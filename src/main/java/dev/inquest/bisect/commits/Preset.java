package dev.inquest.bisect.commits;

import dev.inquest.history.GitRepository;
import java.util.Arrays;
import java.util.Optional;

/** The usual way to build a kind of project. The more particular come first. */
public enum Preset {
  LLVM(
      "LLVM",
      "llvm/CMakeLists.txt",
      "cmake -S llvm -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_ASSERTIONS=ON"
          + " -DLLVM_ENABLE_PROJECTS=\"clang;lld\" && ninja -C build llvm-symbolizer %s",
      "build/bin/%s",
      "clang"),
  RUSTC(
      "rustc", "x.py", "python3 x.py build --stage 1 library", "build/host/stage1/bin/%s", "rustc"),
  CARGO("Cargo", "Cargo.toml", "cargo build --target-dir target", "target/debug/%s", "PROGRAM"),
  CMAKE(
      "CMake",
      "CMakeLists.txt",
      "cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build --parallel 4",
      "build/%s",
      "PROGRAM"),
  MAKE("Make", "Makefile", "make -j4", "./%s", "PROGRAM");

  private final String title;
  private final String marker;
  private final String build;
  private final String program;
  private final String usualProgram;

  Preset(String title, String marker, String build, String program, String usualProgram) {
    this.title = title;
    this.marker = marker;
    this.build = build;
    this.program = program;
    this.usualProgram = usualProgram;
  }

  public static Optional<Preset> detect(GitRepository repository, String commit) {
    return Arrays.stream(values())
        .filter(preset -> repository.has(commit, preset.marker))
        .findFirst();
  }

  /**
   * The line that builds a program. Its name may come from a report, so only a plain one is used.
   */
  public String build(String name) {
    return build.replace("%s", name.matches("opt|llc|lld") ? name : usualProgram);
  }

  /** Where the build leaves a program. */
  public String program(String name) {
    return program.replace("%s", name.matches("\\w[\\w.+-]*") ? name : usualProgram);
  }

  /** Whether the project merges pull requests whose own commits need not build. */
  public boolean firstParent() {
    return this == RUSTC;
  }

  @Override
  public String toString() {
    return title;
  }
}
