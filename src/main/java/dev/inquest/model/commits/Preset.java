package dev.inquest.model.commits;

/** A kind of project whose usual build is known. The more specific come first. */
public enum Preset {
  LLVM("LLVM", "llvm/CMakeLists.txt"),
  RUSTC("rustc", "x.py"),
  CARGO("Cargo", "Cargo.toml"),
  CMAKE("CMake", "CMakeLists.txt"),
  MAKE("Make", "Makefile");

  private final String title;
  private final String marker;

  Preset(String title, String marker) {
    this.title = title;
    this.marker = marker;
  }

  /** The file that identifies such a project. */
  public String marker() {
    return marker;
  }

  @Override
  public String toString() {
    return title;
  }
}
