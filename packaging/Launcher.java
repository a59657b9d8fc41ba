import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;

/** Finishes the packaged build in the given folder: its launchers, and a new start-up cache. */
void main(String[] arguments) throws IOException, InterruptedException {
  Path bin = Files.createDirectories(Path.of(arguments[0], "bin"));
  Path lib = Path.of(arguments[0], "lib").toRealPath();
  copy("inquest", bin).toFile().setExecutable(true, false);
  copy("inquest.cmd", bin);
  Path options = copy("jvm.options", lib);
  String javaHome = System.getProperty("java.home");
  Files.writeString(lib.resolve("java-home"), javaHome + "\n");
  try (var jars = Files.newDirectoryStream(lib, "picocli-*.jar")) {
    for (Path jar : jars) {
      addStackMaps(jar);
    }
  }

  Path cache = lib.resolve("cli.aot");
  cache.toFile().setWritable(true);
  Files.deleteIfExists(cache);
  Process training =
      new ProcessBuilder(
              Path.of(javaHome, "bin", "java").toString(),
              "@" + options,
              "-XX:AOTCacheOutput=" + cache,
              "-cp",
              lib.resolve("inquest.jar").toString(),
              "dev.inquest.app.Training",
              Files.createTempDirectory(lib.getParent().getParent(), "training").toString())
          .redirectErrorStream(true)
          .start();
  byte[] output = training.getInputStream().readAllBytes();
  if (training.waitFor() != 0) {
    System.err.write(output);
    System.exit(1);
  }
}

/**
 * The cache leaves out classes in Java 5's format, and loading picocli's would double each
 * command's time.
 */
void addStackMaps(Path jar) throws IOException {
  try (var content = FileSystems.newFileSystem(jar);
      var files = Files.walk(content.getPath("/"))) {
    var hierarchy =
        ClassHierarchyResolver.defaultResolver()
            .orElse(
                ClassHierarchyResolver.ofResourceParsing(
                    type -> open(content, type.descriptorString())));
    var classFile =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(hierarchy),
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    ClassTransform version =
        (builder, part) ->
            builder.with(
                part instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                    : part);
    for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
      var model = classFile.parse(file);
      if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
        Files.write(
            file,
            classFile.transformClass(
                model,
                version.andThen(
                    ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL))));
      }
    }
  }
}

InputStream open(FileSystem jar, String descriptor) {
  try {
    return Files.newInputStream(
        jar.getPath(descriptor.substring(1, descriptor.length() - 1) + ".class"));
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
}

Path copy(String name, Path folder) throws IOException {
  return Files.copy(
      Path.of("packaging", name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
}
