import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Makes the JVM's ahead-of-time caches. Every package build makes them anew, as the JVM does not
 * notice that one is of older jars.
 *
 * @param app the folder of the jars and {@code jvm.options}
 */
record StartupCaches(Path javaHome, Path app, Path scratch) {
  /**
   * A cache loads all its classes at once, so the commands that race other tools have their own.
   */
  void forCommands() throws IOException, InterruptedException {
    for (String kind : List.of("cli", "demangle", "symbolize")) {
      train(kind, "dev.inquest.app.Training", kind);
    }
  }

  void forWindow() throws IOException, InterruptedException {
    train(
        "window",
        // With profiles, the JVM compiles thousands of methods while the window is trying to come
        // up.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-AOTRecordTraining",
        "-Dglass.platform=Headless",
        "-Dprism.order=sw",
        "dev.inquest.app.Training",
        "window");
  }

  private void train(String kind, String... main) throws IOException, InterruptedException {
    Path cache = app.resolve(kind + ".aot");
    cache.toFile().setWritable(true);
    Files.deleteIfExists(cache);
    var command =
        new ArrayList<>(
            List.of(
                javaHome.resolve("bin/java").toString(),
                "@" + app.resolve("jvm.options"),
                "-XX:AOTCacheOutput=" + cache,
                "-cp",
                app.resolve("inquest.jar").toString()));
    command.addAll(List.of(main));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .put(
            "INQUEST_HOME",
            Files.createTempDirectory(Files.createDirectories(scratch), kind).toString());
    Process training = builder.start();
    training.getOutputStream().close();
    String output = new String(training.getInputStream().readAllBytes());
    if (training.waitFor() != 0) {
      throw new IOException("The training run for " + cache + " failed:\n" + output);
    }
  }

  /**
   * A cache leaves out signed classes and those in Java 5's format; loading them would double each
   * command's time.
   */
  void makeLibrariesCacheable() throws IOException {
    try (var jars = Files.newDirectoryStream(app, "*.jar")) {
      for (Path jar : jars) {
        boolean old = jar.getFileName().toString().startsWith("picocli");
        if (!old && !isSignedOrSealed(jar)) {
          continue;
        }
        try (var content = FileSystems.newFileSystem(jar)) {
          unsign(content);
          if (old) {
            addStackMaps(content);
          }
        }
      }
    }
  }

  /** A sealed package in a cache stops the JVM from starting once the app has been moved. */
  private static boolean isSignedOrSealed(Path jar) throws IOException {
    try (var content = new JarFile(jar.toFile(), false)) {
      Manifest manifest = content.getManifest();
      return manifest != null
          && (!manifest.getEntries().isEmpty()
              || manifest.getMainAttributes().containsKey(Attributes.Name.SEALED));
    }
  }

  private static void unsign(FileSystem jar) throws IOException {
    try (var signatures = Files.newDirectoryStream(jar.getPath("META-INF"), "*.{SF,RSA}")) {
      for (Path signature : signatures) {
        Files.delete(signature);
      }
    }
    Path file = jar.getPath("META-INF/MANIFEST.MF");
    Manifest manifest;
    try (var in = Files.newInputStream(file)) {
      manifest = new Manifest(in);
    }
    manifest.getEntries().clear();
    manifest.getMainAttributes().remove(Attributes.Name.SEALED);
    try (var out = Files.newOutputStream(file)) {
      manifest.write(out);
    }
  }

  private static void addStackMaps(FileSystem jar) throws IOException {
    var hierarchy =
        ClassHierarchyResolver.defaultResolver()
            .orElse(
                ClassHierarchyResolver.ofResourceParsing(
                    type -> open(jar, type.descriptorString())));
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
    try (var files = Files.walk(jar.getPath("/"))) {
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

  private static InputStream open(FileSystem jar, String descriptor) {
    try {
      return Files.newInputStream(
          jar.getPath(descriptor.substring(1, descriptor.length() - 1) + ".class"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
