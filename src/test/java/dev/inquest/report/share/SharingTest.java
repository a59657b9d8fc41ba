package dev.inquest.report.share;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.cases.CaseStore;
import dev.inquest.cases.PortableCase;
import dev.inquest.cases.Sample;
import dev.inquest.cli.CliRun;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
  private static final String LOG =
      """
      zelda@hyrule7:~/src$ DEPLOY_TOKEN=tri4ce99 make   # ask zelda.h@example.org
      clang: /home/zelda/llvm/lib/IR/Value.cpp:10: void f(): Assertion `ok && "for zelda"' failed.
      Stack dump:
      0.\tProgram arguments: /home/zelda/bin/clang -c "-DPASSWORD=open sesame" --token ganon123 -I C:\\\\Users\\\\zelda\\\\é /home/zelda/zelda-test.c
       #0 0x0000000000401000 llvm::first() /home/zelda/llvm/lib/a.cpp:1:0
       #1 0x0000000000402000 (/home/zelda/bin/clang+0x2000)
       #2 0x0000000000403000 llvm::last() /home/zelda/llvm/lib/b.cpp:2:0
      """;
  private static final String[] PRIVATE = {
    "zelda", "hyrule7", "tri4ce99", "sesame", "ganon123", "example.org"
  };

  @TempDir Path folder;

  static Stream<String> formats() {
    return Stream.concat(Trackers.ALL.stream().map(Tracker::id), Stream.of("json", "zip", "case"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void nothingPrivateLeaves(String format) throws IOException {
    Path log = Files.writeString(folder.resolve("zelda.log"), LOG);
    Path source =
        Files.writeString(folder.resolve("zelda-test.c"), "# 1 \"/home/zelda/a.h\"\nint a;\n");
    assertThat(export(format, log, source)).contains("llvm::last").doesNotContain(PRIVATE);
    assertThat(export(format, log, source, "--no-redact")).contains("zelda");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void norDoPeopleDevicesForksAndOddHomes(String format) throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log"),
            """
            Author: Impa Sheikah <is@example.org>
            Installing on Midna’s MacBook Pro
            clang version 17.0.0 (https://github.com/ganon7/llvm-project.git 0123456789abcdef)
            clang: C:\\Benutzer\\saria\\a.cpp:10: void f(): Assertion `ok && "ask Impa"' failed.
            Stack dump:
            0.\tProgram arguments: clang -c a.c -o /tmp/-Users-ruto-shop/a.o -DON=Midna -DBY=ganon7
             #0 0x0000000000401000 llvm::last() /var/home/darunia/a.cpp:1:0
             #1 0x0000000000402000 _GLOBAL__sub_I__home_nabooru_shop_a.cpp /opt/nabooru/a.cpp:2:0
            """);
    Path source =
        Files.writeString(folder.resolve("a.c"), "// Created by Rauru Sage on 1/3/22.\nint a;\n");
    assertThat(export(format, log, source))
        .contains("llvm::last", "17.0.0")
        .doesNotContain("Impa", "Sheikah", "Midna", "ganon7", "saria", "ruto", "darunia")
        .doesNotContain("nabooru", "Rauru");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void norDoAuthorsAndAnnotations(String format) throws IOException {
    var notes = Map.of("Annotation user", "saria", "Annotation db_password", "open \"sesame\"");
    var commit =
        new Commit("0123456789ab", "Fix it", "Reviewed By: ganon7", "Mark", Instant.EPOCH, null);
    var search =
        new SearchResult(
            "run",
            SearchResult.Space.COMMITS,
            SearchResult.Outcome.FOUND,
            List.of(),
            commit.hash(),
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(commit),
            null,
            List.of());
    Case subject =
        Sample.of(Sample.crash("No room for saria", "pay").details(notes).build())
            .withResults(List.of(search));
    assertThat(export(format, save(subject)))
        .contains("Fix it", "No room for user")
        .doesNotContain("saria", "sesame", "ganon7", "Mark");
  }

  @Test
  void aLogTooLargeToQuoteStillGivesItsNamesAway() throws IOException {
    String log =
        "saria@kokiri:~$ make\n"
            + "compiling\n".repeat(120_000)
            + "shop: a.c:1: int main(): Assertion `saria on kokiri' failed.\n";
    assertThat(export("github", Files.writeString(folder.resolve("log"), log)))
        .contains("user on host")
        .doesNotContain("saria", "kokiri");
  }

  @Test
  void aSharedCaseKeepsItsPanesLinked() throws IOException {
    export("case", Files.writeString(folder.resolve("log"), LOG));
    Case shared = PortableCase.open(folder.resolve("out"), "id", folder.resolve("files"));
    Frame last = shared.analysis().failures().getFirst().frames().getLast();
    assertThat(
            Intake.document(shared.inputs().getFirst())
                .text(Objects.requireNonNull(last.span()))
                .strip())
        .isEqualTo("#2 0x0000000000403000 llvm::last() /home/user/llvm/lib/b.cpp:2:0");
    assertThat(CliRun.of(folder, "report", folder.resolve("out")).out()).contains("llvm::last");
  }

  @Test
  void aCaseThatTheFirstReleaseSharedOpensWhole() throws IOException {
    Path file = Path.of("src/test/resources/saved-cases/shared-by-0.1.0.inquest");
    Case shared = PortableCase.open(file, "id", folder.resolve("files"));
    var log = Intake.document(shared.inputs().getFirst());
    assertThat(log.text(0, log.size())).startsWith("a line before\n").endsWith("a line after\n");
    Frame last = shared.analysis().failures().getFirst().frames().getLast();
    assertThat(log.text(Objects.requireNonNull(last.span()))).contains("_start");
    assertThat(Path.of(Objects.requireNonNull(shared.inputs().getLast().path())))
        .hasContent("int merge;");
    assertThat(export("case", file)).doesNotContain("a line before");
    assertThat(export("case", file, "--whole-text")).contains("a line before", "int merge;");
  }

  @Test
  void aStrangersCaseReachesNothingOnThisMachine() throws IOException {
    Path own = Files.writeString(folder.resolve("own.txt"), "mine");
    var input = new Input("a", Input.Kind.TEXT, own.toString(), null, 4, "");
    Case crafted =
        Sample.ofText(LOG)
            .withId("../other")
            .withInputs(List.of(input, new Input("b", Input.Kind.SOURCE, "../../b.c", null, 1, "")))
            .withSymbolPaths(List.of("\\\\server\\share"))
            .withRepository(folder.toString())
            .withResults(List.of(reduction(own, own)));
    Path file = folder.resolve("crafted.inquest");
    try (var out = Files.newOutputStream(file)) {
      PortableCase.write(crafted, Map.of("../../b.c", to -> to.write('b')), out);
    }

    Case opened = PortableCase.open(file, "new", folder.resolve("files"));
    assertThat(opened.id()).isEqualTo("new");
    assertThat(opened.inputs())
        .extracting(Input::path)
        .containsExactly(null, folder.resolve("files/0/b.c").toString());
    assertThat(opened.toString()).doesNotContain("own.txt", "server");
    assertThat(opened.repository()).isNull();
  }

  @Test
  void aCutCaseFileIsReportedAsDamaged() throws IOException {
    export("case", Files.writeString(folder.resolve("log"), LOG));
    Path cut =
        Files.write(
            folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(folder.resolve("out")), 300));
    CliRun run = CliRun.of(folder, "report", cut);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("damaged");
  }

  @Test
  void otherSourcesOfAFolderStay() throws IOException {
    Path project = Files.createDirectory(folder.resolve("project"));
    Files.writeString(project.resolve("build.log"), LOG);
    Files.writeString(project.resolve("a.c"), "int not_for_sharing;");
    Files.writeString(project.resolve("zelda-test.c"), "int crashes;");
    for (String format : List.of("llvm", "zip", "case")) {
      assertThat(export(format, project))
          .contains("int crashes;")
          .doesNotContain("not_for_sharing");
    }
  }

  @Test
  void memoryLeavesOnlyWhenChosen() throws IOException {
    Path dump = Files.writeString(folder.resolve("core"), "process memory");
    String id =
        save(
            Sample.ofText(LOG)
                .withInputs(
                    List.of(new Input("core", Input.Kind.DUMP, dump.toString(), null, 14, ""))));
    for (String format : List.of("zip", "case")) {
      assertThat(export(format, id)).doesNotContain("process memory");
      assertThat(export(format, id, "--with-dumps")).contains("process memory");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"llvm", "json", "zip", "case"})
  void whatWasMadeFromTheUsersFilesWaitsForConsent(String format) throws IOException {
    Path reduced = Files.writeString(folder.resolve("reduced.c"), "int from_my_header;");
    String id =
        save(Sample.ofText(LOG).withResults(List.of(reduction(reduced, Path.of("/etc/mine.h")))));
    assertThat(export(format, id)).doesNotContain("from_my_header");
    assertThat(CliRun.of(folder, "report", id).err()).contains("mine.h", "--with-outside-files");
    assertThat(export(format, id, "--with-outside-files")).contains("from_my_header");
  }

  @Test
  void whatTheCompilerQuotesFromARealIncludeIsHeldBack() throws IOException {
    Path clang = RealTools.need("clang-19");
    Path header =
        Files.writeString(
            Files.createDirectory(folder.resolve("mine")).resolve("mine.h"),
            "#warning from_my_header\n");
    Path source =
        Files.writeString(
            Files.createDirectory(folder.resolve("given")).resolve("a.c"),
            "#include \"" + header + "\"\n#pragma clang __debug parser_crash\n");
    CliRun run = CliRun.of(folder, "investigate", "--reduce-for", 1, "--", clang, "-c", source);
    assertThat(run.err()).contains("mine.h");
    assertThat(run.out()).doesNotContain("from_my_header");
    String id = CliRun.of(folder, "cases").out().split(" ", 2)[0];
    for (String format : List.of("llvm", "json", "zip", "case")) {
      assertThat(export(format, id)).as(format).doesNotContain("from_my_header");
    }
    assertThat(export("case", id, "--with-outside-files", "--whole-text"))
        .contains("from_my_header");
    CliRun flagsOnly =
        CliRun.of(folder, "bisect", "flags", "--format", "json", "--", clang, "-c", source);
    assertThat(flagsOnly.status()).isZero();
    assertThat(flagsOnly.out()).contains("Read by the input");
  }

  @Test
  void aRedactedReproducerStillReproduces() throws IOException {
    Path clang = RealTools.need("clang-19");
    Path source =
        Files.writeString(
            folder.resolve("crash.c"),
            """
            # 1 "/home/zelda/crash.c"
            static const char path[] = "/home/zelda/data", password[] = "open sesame";
            _Static_assert(sizeof path == 17 && sizeof password == 12, "");
            _Static_assert(sizeof API_TOKEN == 9 && SECRET_NUMBER > 0, "");
            int zelda;
            #pragma clang __debug parser_crash
            """);
    Path build = Files.createDirectory(folder.resolve("zelda"));
    String crash =
        Processes.command(
                clang.toString(),
                "-c",
                "-fno-crash-diagnostics",
                "-fintegrated-cc1",
                "-DAPI_TOKEN=\"tri4ce99\"",
                "-DSECRET_NUMBER=987654",
                "-o",
                build.resolve("crash.o").toString(),
                source.toString())
            .with("LLVM_DISABLE_SYMBOLIZATION", "1")
            .run(Progress.NONE)
            .output();
    Path log = Files.writeString(folder.resolve("log"), crash);
    assertThat(export("zip", log, source).replace("int zelda;", ""))
        .doesNotContain(PRIVATE)
        .doesNotContain("987654", "111111");

    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    for (var entry : entries(folder.resolve("out")).entrySet()) {
      Files.writeString(elsewhere.resolve(entry.getKey()), entry.getValue());
    }
    String again =
        Processes.command("sh", elsewhere.resolve("reproduce.sh").toString(), clang.toString())
            .with("LLVM_DISABLE_SYMBOLIZATION", "1")
            .run(Progress.NONE)
            .output();
    assertThat(again)
        .contains("Stack dump:", "at annotation token")
        .doesNotContain("static assertion", "undeclared");
  }

  private static SearchResult reduction(Path reduced, Path outside) {
    return new SearchResult(
        "../run",
        SearchResult.Space.INPUT,
        SearchResult.Outcome.FOUND,
        List.of(),
        null,
        List.of(),
        List.of(),
        reduced.toString(),
        List.of(
            new ProbeResult(
                1,
                SearchResult.Space.INPUT,
                "14",
                Judgement.of(Judgement.Outcome.ERROR, "from_my_header"),
                1)),
        List.of(),
        Invocation.of(List.of("/usr/bin/clang", "-c", "reduced.c")),
        List.of(new Artifact(Artifact.Role.READ_OUTSIDE, "", outside.toString())));
  }

  private String save(Case subject) {
    return new CaseStore(Folders.under(folder)).save(subject, null).id();
  }

  /** All that the export holds, names of files included. */
  private String export(String format, Object... arguments) throws IOException {
    Path out = folder.resolve("out");
    var words = new ArrayList<Object>(List.of("report", "--to", format, "-o", out));
    words.addAll(List.of(arguments));
    CliRun run = CliRun.of(folder, words.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return format.matches("zip|case") ? entries(out).toString() : Files.readString(out);
  }

  private static Map<String, String> entries(Path file) throws IOException {
    var entries = new LinkedHashMap<String, String>();
    try (var zip = new ZipFile(file.toFile())) {
      for (var entry : zip.stream().toList()) {
        entries.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
      }
    }
    return entries;
  }
}
