/**
 * Finishes the development build in the given folder: its launchers, and a class archive for a
 * quick start.
 */
void main(String[] arguments) throws IOException, InterruptedException {
  Path bin = Files.createDirectories(Path.of(arguments[0], "bin"));
  Path lib = Path.of(arguments[0], "lib").toRealPath();
  copy("inquest", bin).toFile().setExecutable(true, false);
  copy("inquest.cmd", bin);
  Path options = copy("jvm.options", lib);
  String javaHome = System.getProperty("java.home");
  Files.writeString(lib.resolve("java-home"), javaHome + "\n");

  Path archive = lib.resolve("cli.jsa");
  archive.toFile().setWritable(true);
  Files.deleteIfExists(archive);
  var training =
      new ProcessBuilder(
          Path.of(javaHome, "bin", "java").toString(),
          "@" + options,
          "-XX:ArchiveClassesAtExit=" + archive,
          "-cp",
          lib.resolve("inquest.jar").toString(),
          "dev.inquest.app.Training",
          lib.resolveSibling("../training").normalize().toString());
  System.exit(training.inheritIO().start().waitFor());
}

Path copy(String name, Path folder) throws IOException {
  return Files.copy(
      Path.of("packaging", name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
}
