import java.nio.file.attribute.PosixFilePermissions;
import java.util.spi.ToolProvider;

// Builds the self-contained app under target/dist, and this system's installer from it.

final Path built = Path.of("target/inquest/lib");
final Path dist = Path.of("target/dist").toAbsolutePath();
final Path work = dist.resolve("work");
final String system = System.getProperty("os.name");

static final String MODULES =
    "java.desktop,java.logging,java.management,java.naming,java.net.http,java.security.jgss,java.sql,java.xml,jdk.management,jdk.unsupported,jdk.zipfs,javafx.controls";

/** Takes the version, and "native" or "image". */
void main(String[] arguments) throws IOException, InterruptedException {
  String version = arguments[0];
  delete(dist);
  Path runtime = runtime();
  var common =
      List.of(
          "--input",
          application(),
          "--main-jar",
          "inquest.jar",
          "--main-class",
          "dev.inquest.app.Main",
          "--runtime-image",
          runtime,
          "--app-version",
          version,
          "--vendor",
          "The Inquest project",
          "--dest",
          dist);
  if (arguments[1].equals("image")) {
    tool("jpackage", common, launchers(), "--type", "app-image");
  } else if (system.startsWith("Linux")) {
    tool(
        "jpackage",
        common,
        "--type",
        "app-image",
        "--name",
        "inquest",
        "--icon",
        "src/main/resources/dev/inquest/ui/icon.png");
    linux(dist.resolve("inquest"), version);
  } else {
    tool("jpackage", common, launchers(), otherSystems());
  }
  delete(work);
}

/**
 * The JDK's modules and JavaFX, with JavaFX's native libraries where it finds them without
 * unpacking.
 */
Path runtime() throws IOException {
  Path runtime = work.resolve("runtime");
  List<Path> javafx =
      list(built).stream()
          .filter(jar -> name(jar).matches("javafx-\\w+-[\\d.]+-.+\\.jar"))
          .toList();
  tool(
      "jlink",
      "--module-path",
      javafx.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
      "--add-modules",
      MODULES,
      "--strip-java-debug-attributes",
      "--no-header-files",
      "--no-man-pages",
      "--exclude-files=glob:/javafx.graphics/*.so",
      "--output",
      runtime);
  for (Path jar : javafx) {
    try (var content = FileSystems.newFileSystem(jar)) {
      for (Path file : list(content.getPath("/"))) {
        if (name(file).matches(".+\\.(so|dylib|dll)")) {
          Files.copy(
              file,
              runtime.resolve(system.startsWith("Windows") ? "bin" : "lib", name(file)),
              StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }
  return runtime;
}

Path application() throws IOException {
  Path application = Files.createDirectories(work.resolve("app"));
  for (Path file : list(built)) {
    if (name(file).endsWith(".jar") && !name(file).startsWith("javafx-")) {
      Files.copy(file, application.resolve(name(file)));
    }
  }
  Files.writeString(
      application.resolve("jvm.options"),
      Files.readString(Path.of("packaging/jvm.options"))
          .replace("=ALL-UNNAMED", "=ALL-UNNAMED,javafx.graphics"));
  Files.copy(Path.of("LICENSE"), application.resolve("LICENSE"));
  return application;
}

void linux(Path image, String version) throws IOException, InterruptedException {
  // The script picks a start-up cache by the command, which jpackage's launcher cannot.
  Path launcher =
      Files.copy(
          Path.of("packaging/inquest"),
          image.resolve("bin/inquest"),
          StandardCopyOption.REPLACE_EXISTING);
  Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwxr-xr-x"));
  delete(image.resolve("lib/libapplauncher.so"));
  Path app = image.resolve("lib/app");
  var java =
      List.of(
          image.resolve("lib/runtime/bin/java"),
          "@" + app.resolve("jvm.options"),
          "-cp",
          app.resolve("inquest.jar"));
  var caches = new StartupCaches(image.resolve("lib/runtime"), app, work);
  caches.forCommands();
  caches.forWindow();
  run(java, "dev.inquest.cli.Manuals", image.resolve("share"));
  install("packaging/linux/inquest.desktop", image.resolve("share/applications"));
  install("packaging/linux/inquest.xml", image.resolve("share/mime/packages"));
  Files.copy(
      Path.of("assets/icon.svg"),
      Files.createDirectories(image.resolve("share/icons/hicolor/scalable/apps"))
          .resolve("inquest.svg"));
  run("chmod", "-R", "u+w,go=rX", image);

  String architecture = System.getProperty("os.arch").replace("aarch64", "arm64");
  run(
      "tar",
      "--owner=0",
      "--group=0",
      "-C",
      dist,
      "-czf",
      dist.resolve("inquest-" + version + "-linux-" + architecture + ".tar.gz"),
      "inquest");
  deb(image, version, architecture);
}

/** jpackage's own .deb puts nothing under /usr, so the same image is packed with dpkg-deb. */
void deb(Path image, String version, String architecture) throws IOException, InterruptedException {
  Path root = work.resolve("deb");
  Path installed = Files.createDirectories(root.resolve("opt")).resolve("inquest");
  run("cp", "-a", image, installed);
  Files.createSymbolicLink(
      Files.createDirectories(root.resolve("usr/bin")).resolve("inquest"),
      Path.of("/opt/inquest/bin/inquest"));
  Files.move(installed.resolve("share"), root.resolve("usr/share"));
  Files.copy(
      Path.of("LICENSE"),
      Files.createDirectories(root.resolve("usr/share/doc/inquest")).resolve("copyright"));
  long size;
  try (var files = Files.walk(root)) {
    size = files.mapToLong(file -> file.toFile().length()).sum() / 1024;
  }
  Files.writeString(
      Files.createDirectories(root.resolve("DEBIAN")).resolve("control"),
      Files.readString(Path.of("packaging/linux/control")).formatted(version, architecture, size));
  run("chmod", "-R", "go=rX", root);
  run(
      "dpkg-deb",
      "--root-owner-group",
      "-Zzstd",
      "--build",
      root,
      dist.resolve("inquest_" + version + "_" + architecture + ".deb"));
}

/** The window's and the command line's, with no start-up cache. */
List<Object> launchers() throws IOException {
  var options = new ArrayList<Object>(List.of("--name", "Inquest"));
  // jpackage would take "@jvm.options" for an argument file of its own.
  for (String line : Files.readAllLines(work.resolve("app/jvm.options"))) {
    if (!line.isBlank() && !line.startsWith("#")) {
      options.addAll(List.of("--java-options", line));
    }
  }
  options.addAll(
      List.of(
          "--add-launcher",
          "inquest-cli="
              + Files.writeString(
                  work.resolve("cli.properties"), "win-console=true\nwin-menu=false\n")));
  return options;
}

/** The rest of the recipes for .msi and .dmg, which can be built only on their own systems. */
List<Object> otherSystems() throws IOException {
  var options = new ArrayList<Object>(List.of("--license-file", "LICENSE"));
  var types =
      Map.of(
          "dmp",
          "application/x-dmp",
          "ips",
          "application/x-apple-ips",
          "inquest",
          "application/x-inquest-case");
  for (var type : types.entrySet()) {
    options.addAll(
        List.of(
            "--file-associations",
            Files.writeString(
                work.resolve(type.getKey() + ".properties"),
                "extension=" + type.getKey() + "\nmime-type=" + type.getValue() + "\n")));
  }
  options.addAll(
      system.startsWith("Windows")
          ? List.of(
              "--type",
              "msi",
              "--icon",
              "assets/icon.ico",
              "--win-menu",
              "--win-dir-chooser",
              "--win-upgrade-uuid",
              "6f1c2a54-8d3b-4e7a-9b60-2c5e7d41a9f3")
          // macOS takes no version that starts with 0.
          : List.of(
              "--type",
              "dmg",
              "--icon",
              "assets/icon.icns",
              "--mac-package-identifier",
              "dev.inquest",
              "--java-options",
              "--add-exports=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED",
              "--app-version",
              "1"));
  return options;
}

void tool(String name, Object... arguments) {
  if (ToolProvider.findFirst(name)
          .orElseThrow()
          .run(System.out, System.err, words(arguments).toArray(String[]::new))
      != 0) {
    throw new IllegalStateException(name + " failed");
  }
}

void run(Object... command) throws IOException, InterruptedException {
  if (new ProcessBuilder(words(command)).inheritIO().start().waitFor() != 0) {
    throw new IllegalStateException(words(command) + " failed");
  }
}

List<String> words(Object... parts) {
  return Stream.of(parts)
      .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
      .map(String::valueOf)
      .toList();
}

void install(String file, Path folder) throws IOException {
  Files.copy(Path.of(file), Files.createDirectories(folder).resolve(name(Path.of(file))));
}

List<Path> list(Path folder) throws IOException {
  try (var files = Files.list(folder)) {
    return files.sorted().toList();
  }
}

String name(Path file) {
  return file.getFileName().toString();
}

void delete(Path tree) throws IOException {
  if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
    for (Path file : list(tree)) {
      delete(file);
    }
  }
  Files.deleteIfExists(tree);
}
