package dev.inquest.report.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.LocalUser;
import dev.inquest.source.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RedactorTest {
  private static final LocalUser NOBODY = new LocalUser("", "", "");

  private static final TextKind C = new TextKind.Source(Language.C_FAMILY);
  private static final TextKind IR = new TextKind.Source(Language.LLVM_IR);

  /** One text a line, with ⏎ for a line end. */
  private static Stream<String> texts(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/redaction", name)).stream()
        .map(line -> line.replace('⏎', '\n'));
  }

  /** What is between the marks must go, and all else must stay. */
  static Stream<Arguments> privateTexts() throws IOException {
    // Whole tokens are not spelled out, so that no scanner takes this file for a leak.
    return texts("private.txt")
        .map(
            line ->
                line.replaceAll(
                    "«(ghp_|github_pat_|glpat-|xoxb-|sk-1|npm_|hf_|AIza|sk_live_)»",
                    "«$1" + "aB3".repeat(12) + "»"))
        .map(line -> Arguments.of(line.replaceAll("[«»]", ""), line));
  }

  @Test
  void aStandInKeepsTheWordsOfACommandApart() {
    assertThat(TextKind.TEXT.standIn("\0cc\0a.c\0", Hidden.Kind.SECRET))
        .isEqualTo("\0REDACTED\0REDACTED\0");
  }

  @ParameterizedTest
  @MethodSource("privateTexts")
  void hidesExactlyWhatIsPrivate(String text, String marked) {
    var edits =
        learned(text, TextKind.TEXT).edits(text, TextKind.TEXT).stream()
            .map(e -> new Redactor.Edit(e.start(), e.end(), mark(text, e)))
            .toList();
    assertThat(Redactor.apply(text, edits)).isEqualTo(marked);
  }

  private static String mark(String text, Redactor.Edit edit) {
    return "«" + text.substring(edit.start(), edit.end()) + "»";
  }

  static Stream<String> publicTexts() throws IOException {
    return texts("public.txt");
  }

  @ParameterizedTest
  @MethodSource("publicTexts")
  void leavesWhatToolchainsWriteAlone(String text) {
    assertThat(redact(text, TextKind.TEXT)).isEqualTo(text);
  }

  @Test
  void hidesThisUserAndMachineWithNoHintInTheText() {
    var redactor =
        new Redactor(new LocalUser("alice", "/srv/ci7", "devbox.lan"), List.of(), Map.of());
    assertThat(redactor.redact("alice on devbox: /srv/ci7/a.c /srv/ci70", TextKind.TEXT))
        .isEqualTo("user on host: /srv/user/a.c /srv/ci70");
  }

  @Test
  void keepsAFunctionThatSharesTheUsersName() {
    var redactor =
        new Redactor(
            NOBODY, List.of("shop_open(int)", "f<(lambda at /home/bob/a.cc:1:1)>"), Map.of());
    String text = "/home/shop/x /home/bob/y: shop_open in shop, for bob, at /tmp/shop/a.c";
    redactor.learn(text, TextKind.TEXT);
    assertThat(redactor.redact(text, TextKind.TEXT))
        .isEqualTo("/home/user/x /home/user/y: shop_open in shop, for user, at /tmp/user/a.c");
  }

  @Test
  void hidesASecretGlobalOfIrAndKeepsItsLength() {
    String global = "@_ZL8password = internal unnamed_addr constant [8 x i8] c\"%s\\00\", align 1";
    assertThat(redact(global.formatted("hunter2"), IR)).isEqualTo(global.formatted("xxxxxxx"));
  }

  @Test
  void seesThroughColoursAndWrappedLines() {
    assertThat(
            redact(
                "\033[32malice@devbox\033[0m:~$ /home/al\u200Bice/x /tmp/ali\nce/y", TextKind.TEXT))
        .isEqualTo("\033[32muser@host\033[0m:~$ /home/user/x /tmp/user/y");
  }

  @Test
  void hidesAPrivateKey() {
    String mark = "-----%s RSA PRIVATE KEY-----";
    String text = mark.formatted("BEGIN") + "\nMIIB+a/\nb9==\n" + mark.formatted("END");
    assertThat(redact(text, TextKind.TEXT)).contains("\nREDACTED\n").doesNotContain("MIIB");
  }

  @Test
  void sourceKeepsItsLengthsAndItsCode() {
    String source =
        """
        @p = constant [16 x i8] c"/home/alice/a.c\\00"
        #define API_KEY "k-12\\n"
        int alice; const char *password = "héllo"; int token = next(secret); // alice
        """;
    assertThat(redact(source, C))
        .isEqualTo(
            """
            @p = constant [16 x i8] c"/home/xxxxx/a.c\\00"
            #define API_KEY "x-xx\\n"
            int alice; const char *password = "xxxxxx"; int token = next(secret); // alice
            """);
    assertThat(redact("cc -DSECRET=0xBEEF77u -DPIN_KEY=9876", TextKind.SCRIPT))
        .isEqualTo("cc -DSECRET=1/*REDACTED*/ -DPIN_KEY=1/*REDACTED*/");
  }

  /** One source a line, after the name of its file. */
  static Stream<Arguments> sources() throws IOException {
    return texts("sources.txt").map(line -> Arguments.of((Object[]) line.split(" ", 2)));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void inSourceHidesExactlyWhatIsPrivate(String file, String marked) {
    String text = marked.replaceAll("[«»]", "");
    var form = new TextKind.Source(Language.of(file));
    var edits =
        learned(text, form).edits(text, form).stream()
            .map(e -> new Redactor.Edit(e.start(), e.end(), mark(text, e)))
            .toList();
    assertThat(Redactor.apply(text, edits)).isEqualTo(marked);
  }

  @Test
  void aHiddenLiteralIsStillValidAndAsLong() {
    assertThat(redact("char password[] = \"\\x41\\101\\u00e9\\n\\0\";", C))
        .isEqualTo("char password[] = \"xxxx\\n\\0\";");
    assertThat(
            redact("let secret = format!(\"ab{id}\\u{e9}\");", new TextKind.Source(Language.RUST)))
        .isEqualTo("let secret = format!(\"xx{id}xx\");");
  }

  @Test
  void aSecretStaysHiddenWhereAReducerHasRenamedIt() {
    var form = new TextKind.Source(Language.C_FAMILY);
    var redactor = new Redactor(NOBODY, List.of(), Map.of("char *password = \"sesame\";", form));
    assertThat(redactor.redact("char *a = \"sesame\";", C)).isEqualTo("char *a = \"xxxxxx\";");
    assertThat(redactor.redact("@.str = constant [7 x i8] c\"sesame\\00\"", IR))
        .contains("c\"xxxxxx\\00\"");
  }

  @Test
  void aNameOfTheProgramsIsNeverReplaced() {
    var redactor = new Redactor(NOBODY, List.of("parse_header(int)", "check2go"), Map.of());
    String text =
        "TOKEN: parse_header\n-DPASSWORD=check2go\nSECRET=check2go\nin check2go, parse_header";
    redactor.learn(text, TextKind.TEXT);
    assertThat(redactor.redact(text, TextKind.TEXT))
        .isEqualTo(text.replace("SECRET=check2go", "SECRET=REDACTED"));
  }

  @Test
  void hidesForksPeopleAndMachinesInStringsAndComments() {
    String source =
        """
        //  Created by Zelda Hyrule on 1/3/22.
        !0 = !{!"clang version 17 (https://github.com/impa/llvm-project.git 0123456789ab)"}
        # 1 "\\\\\\\\nas01\\\\sdk\\\\a.h"
        const char *hostname = "devbox", *digit = "\\\\d\\\\w+"; int USER = admin;
        extern char _binary__home_midna_logo_bin_start[];
        """;
    assertThat(redact(source, C))
        .isEqualTo(
            source
                .replace("Zelda Hyrule", "xxxxx xxxxxx")
                .replace("impa", "xxxx")
                .replaceAll("nas01|midna", "xxxxx")
                .replace("devbox", "xxxxxx"));
  }

  @Test
  void aLibraryKeepsItsNameThoughAnAccountBearsIt() {
    var redactor = new Redactor(NOBODY, List.of("ganon::parse()"), Map.of());
    String text = "https://github.com/ganon/json.git ganon::parse() at include/ganon/json.hpp";
    redactor.learn(text, TextKind.TEXT);
    assertThat(redactor.redact(text, TextKind.TEXT)).isEqualTo(text.replaceFirst("ganon", "user"));
  }

  @Test
  void aMacroThatNamesCodeIsNoSecret() {
    String source = "struct Widget {};\n#define API_KEY abc123def\n";
    String script = "cc -DCACHE_KEY=Widget -DAPI_KEY=abc123def";
    Redactor redactor = learned(source, C);
    redactor.learn(script, TextKind.SCRIPT);
    assertThat(redactor.redact(script, TextKind.SCRIPT))
        .isEqualTo("cc -DCACHE_KEY=Widget -DAPI_KEY=xxxxxxxxx");
    assertThat(redactor.redact(source, C)).contains("Widget").doesNotContain("abc123def");
  }

  @Test
  void listsWhatItHid() {
    String text = "TOKEN=abc /home/alice/x /home/alice/y";
    Redactor redactor = learned(text, TextKind.TEXT);
    assertThat(redactor.redact(text, TextKind.TEXT))
        .isEqualTo("TOKEN=REDACTED /home/user/x /home/user/y");
    assertThat(redactor.hidden())
        .containsExactly(
            new Hidden(Hidden.Kind.USER, "alice", "user"),
            new Hidden(Hidden.Kind.SECRET, "abc", "REDACTED"));
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "/home/",
            "C:\\Users\\",
            "bob",
            "@",
            "://",
            ":",
            "=",
            "\"",
            "'",
            "\\",
            " ",
            "\n",
            "TOKEN",
            "-D",
            "--",
            "\033[0m",
            "\0",
            ".",
            "x.org",
            "%2F",
            "~",
            "/",
            "é",
            "\uD83D")
        .list()
        .ofMaxSize(25)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 500)
  void aNameInAHomeFolderIsHiddenInAnyCompany(@ForAll("noise") String noise) {
    for (TextKind form : List.of(TextKind.TEXT, TextKind.SCRIPT)) {
      assertThat(redact(noise + " /home/zelda/a " + noise, form)).doesNotContain("zelda");
    }
  }

  private static Redactor learned(String text, TextKind form) {
    var redactor =
        new Redactor(
            NOBODY,
            List.of(),
            form instanceof TextKind.Source source ? Map.of(text, source) : Map.of());
    redactor.learn(text, form);
    return redactor;
  }

  private static String redact(String text, TextKind form) {
    return learned(text, form).redact(text, form);
  }
}
