import java.util.spi.ToolProvider;

/** Checks ("check") or applies ("fix") google-java-format on every source file. */
void main(String[] mode) throws IOException {
  var arguments =
      new ArrayList<>(
          mode[0].equals("fix")
              ? List.of("--replace")
              : List.of("--dry-run", "--set-exit-if-changed"));
  for (String root : List.of("src/main/java", "src/test/java", "packaging")) {
    try (var files = Files.walk(Path.of(root))) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
  }
  var formatter = ToolProvider.findFirst("google-java-format").orElseThrow();
  System.exit(formatter.run(System.out, System.err, arguments.toArray(String[]::new)));
}
