/** Finishes the packaged build in the given folder: its launchers, and new start-up caches. */
void main(String[] arguments) throws IOException, InterruptedException {
  Path root = Path.of(arguments[0]).toRealPath();
  Path bin = Files.createDirectories(root.resolve("bin"));
  Path lib = root.resolve("lib");
  copy("inquest", bin).toFile().setExecutable(true, false);
  copy("inquest.cmd", bin);
  copy("jvm.options", lib);
  Path javaHome = Path.of(System.getProperty("java.home"));
  Files.writeString(lib.resolve("java-home"), javaHome + "\n");
  var caches = new StartupCaches(javaHome, lib, root.resolveSibling("training"));
  caches.makeLibrariesCacheable();
  caches.forCommands();
}

Path copy(String name, Path folder) throws IOException {
  return Files.copy(
      Path.of("packaging", name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
}
