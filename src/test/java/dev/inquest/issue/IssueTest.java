package dev.inquest.issue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.model.search.Complaint;
import dev.inquest.text.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IssueTest {
  private static final Path ISSUES = Path.of("src/test/resources/issues");
  private static final String C = "int f(int x) {\n  return x / 0;\n}\n";

  private static Issue read(String text) {
    return Issue.read(Document.of("issue", text));
  }

  private static IssueRecipe first(String text) {
    return read(text).recipes().getFirst();
  }

  private static List<String> lines(String text) {
    return read(text).recipes().stream().map(IssueRecipe::line).toList();
  }

  private static String fenced(String label, String code) {
    return "\n```" + label + "\n" + code + "```\n";
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo '%s' | clang -O2 -xc -c -", "clang -O2 -xc -c - <<< '%s'"})
  void codeOnACommandLineIsKeptAsTyped(String command) {
    String code = "int f(int x) { puts(\"a\\n\"); return x << 3; }";
    IssueRecipe recipe =
        first(
            "clang crashes"
                + fenced("", "$ " + command.formatted(code) + "\nSegmentation fault\n"));
    assertThat(recipe.files().getFirst().text()).isEqualTo(code + "\n");
    assertThat(recipe.line()).isEqualTo("clang -O2 -xc -c repro.c");
  }

  @Test
  void commentsWithNoCodeAreSearchedOnce() {
    assertThat(read("/* note */\n".repeat(30_000)).recipes()).isEmpty();
  }

  @Test
  void aCrossCompilersNameGivesTheTarget() {
    String issue =
        "It crashes" + fenced("c", C) + fenced("", "$ riscv32-unknown-elf-%s -O2 -c a.c\n");
    assertThat(first(issue.formatted("clang")).line())
        .isEqualTo("clang --target=riscv32-unknown-elf -O2 -c a.c");
    assertThat(first(issue.formatted("gcc")).guesses())
        .contains("this machine's target, not riscv32-unknown-elf");
  }

  @Test
  void theOrderOfItsFilesDoesNotMakeOtherCode() throws IOException {
    List<IssueRecipe> recipes =
        read(Files.readString(ISSUES.resolve("wrong-sum-two-files.md"))).recipes();
    assertThat(
            recipes.stream()
                .filter(recipe -> recipe.files().size() == recipes.getFirst().files().size()))
        .hasSizeGreaterThan(1)
        .allMatch(recipes.getFirst()::hasCodeOf);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          abort-numbered-prompt|WRONG_CODE|21|clang -O2 ledger.c
          async-edition-header|CRASH|21|rustc --edition=2018 --crate-type lib repro.rs
          const-default-bare-fence|CRASH|10|RUSTC_BOOTSTRAP=1 rustc --crate-type lib repro.rs
          coroutine-loop-smaller-later|CRASH|27|clang++ -g -S -std=c++20 -O2 -Wall backoff.cpp
          empty-struct-exchange|CRASH|7|clang -c repro.c
          garbage-level-no-command|WRONG_CODE|20|clang -O2 repro.c
          gcc-bugzilla-co-await|CRASH|20|g++ -std=c++20 -c login.cpp
          hang-nested-loops|HANG|16|clang -O3 -c blink.c
          index-bound-no-trace|CRASH|32|rustc repro.rs
          llc-unreachable-vs-segfault|CRASH|7|llc -mtriple=aarch64-linux-gnu -mattr=+sve2 reduced.ll
          llvm-segv-later-comment|CRASH|13|rustc -Copt-level=3 --crate-type=lib --edition=2018 repro.rs
          overflow-check-removed|WRONG_CODE|12|clang -O2 quota.c
          riscv-mail|CRASH|6|clang --target=riscv32 -march=rv32ixventanacondops -c timer.c
          silent-lambda-constraint|CRASH|8|clang++ -std=c++20 -c measure.cpp
          slp-run-line|CRASH|27|opt -S -passes=slp-vectorizer -slp-threshold=-99999 repro.ll
          thinlto-ifunc-web-page|CRASH|9|clang -flto=thin -fuse-ld=lld codec.c
          two-crates-five-fences|CRASH|8|cargo build
          wrong-sum-two-files|WRONG_CODE|8|clang -O2 main.c ramp.c
          """)
  void theFirstRecipeIsTheReporters(String name, Complaint complaint, long lines, String command)
      throws IOException {
    String text = Files.readString(ISSUES.resolve(name + ".md"));
    for (String saved :
        List.of(text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), "\ufeff" + text)) {
      Issue issue = read(saved);
      IssueRecipe recipe = issue.recipes().getFirst();
      assertThat(issue.complaint()).isEqualTo(complaint);
      assertThat(recipe.line()).isEqualTo(command);
      assertThat(recipe.files().getFirst().text().lines().count()).isEqualTo(lines);
    }
  }

  @Test
  void aSpanHoldsItsCodeEvenInJson() throws IOException {
    var document = Document.of("issue", "Größe → crash\n" + fenced("c", C));
    assertThat(document.text(Issue.read(document).files().getFirst().span())).isEqualTo(C.strip());

    var json = Document.open("issue", ISSUES.resolve("delayed-bug-gh-json.md"));
    CodeFile file = Issue.read(json).files().getFirst();
    assertThat(file.text()).startsWith("use std::marker::PhantomData;\n\n").contains("With<'a>");
    assertThat(json.text(file.span())).startsWith("use std::marker").endsWith("}\\r");
  }

  @Test
  void aTraceAloneGivesNothingToRun() throws IOException {
    assertThat(read(Files.readString(ISSUES.resolve("trace-only-private-code.md"))).recipes())
        .isEmpty();
    assertThat(read("It crashes: https://godbolt.org/z/abc123").links())
        .containsExactly("https://godbolt.org/z/abc123");
  }

  @Test
  void aBareExitCodeIsNoTraceToCompareWith() {
    String died = "clang: error: clang frontend command failed with exit code 136\n";
    assertThat(read(fenced("c", C) + fenced("", died)).traces()).isEmpty();
  }

  @Test
  void optsOldSpellingOfPassesIsTriedInTheNewOneFirst() {
    assertThat(
            lines(
                "`opt -instcombine -gvn -S a.ll`"
                    + fenced("", "define void @f() {\n  ret void\n}\n")))
        .startsWith("opt -S -passes=instcombine,gvn a.ll", "opt -instcombine -gvn -S a.ll");
  }

  @Test
  void whatIsNoCodeIsNotTakenForSome() {
    assertThat(read("It crashes in release builds;\nnever in debug ones.\n").recipes()).isEmpty();
    assertThat(read("").recipes()).isEmpty();
    assertThatThrownBy(() -> read("ELF\0".repeat(10) + "int a;"))
        .hasMessageContaining("is not text");
  }

  @Test
  void codeIsFoundHoweverItIsMarkedUp() {
    for (String text :
        List.of(
            "<details>\n```c\n" + C + "```\n</details>",
            "1. Save this:\n" + fenced("", C).indent(3),
            "Someone wrote:\n" + fenced("c", C).replaceAll("(?m)^", "> "),
            "Someone wrote:\n" + C.replaceAll("(?m)^", "> "),
            "{code:c}\n" + C + "{code}\n",
            "<pre>" + C + "</pre>",
            "It is this:\n" + C.replace(' ', '\u00a0') + "and it crashes.",
            fenced("console", "$ cat > a.c <<'EOF'\n" + C + "EOF\n$ clang a.c\n"),
            fenced("", C + "a.c:2:3: warning: division by zero\n  return x / 0;\n"),
            fenced("", "$ cat -n a.c\n   1\tint f(int x) {\n   2\t  return x / 0;\n   3\t}\n"),
            fenced("", "a.c:\n" + C),
            fenced("", "==> a.c <==\n" + C),
            fenced("", "➜  work git:(main) ✗ cat a.c\n" + C),
            "~~~\n" + C)) {
      assertThat(read(text).files()).as(text).extracting(CodeFile::text).containsExactly(C);
    }
    assertThat(first("$ echo 'int a[-1u];' | clang -x c -O1 -c -").line())
        .isEqualTo("clang -x c -O1 -c repro.c");
  }

  @Test
  void aCommandIsFoundInTheMiddleOfASentence() {
    assertThat(
            first("It fails if I run clang-17 -O1 -mavx2 -S t.c, as here." + fenced("c", C)).line())
        .isEqualTo("clang -O1 -mavx2 -S t.c");
    assertThat(
            first(
                    "Try RUSTFLAGS=\"-Zpolonius\" cargo +nightly build --release on it"
                        + fenced("rust", "fn main() {}\n"))
                .line())
        .isEqualTo("RUSTC_BOOTSTRAP=1 rustc -Zpolonius -Copt-level=3 --edition=2018 repro.rs");
  }

  @Test
  void whatIsGuessedIsSaid() {
    IssueRecipe recipe =
        first("clang crashes" + fenced("", "template <class T> concept C = true;\n"));
    assertThat(recipe.line()).isEqualTo("clang++ -std=c++20 -c repro.cpp");
    assertThat(recipe.guesses()).containsExactly("-std=c++20");
    assertThat(lines("[RISCV] Crash" + fenced("llvm", "define void @f() {\n  ret void\n}\n")))
        .startsWith("llc -mtriple=riscv64-linux-gnu repro.ll")
        .contains("opt -O2 -o out.bc repro.ll");
  }

  @Test
  void nothingOfTheReportersMachineIsKept() {
    String command =
        "$ LD_PRELOAD=/x.so /opt/bin/clang-trunk -I/home/me -include /etc/passwd -fplugin=p.so"
            + " -B/tmp @more -O2 -c ../../a.c -o /tmp/a.o && rm -rf x\n";
    assertThat(first(fenced("c", C) + fenced("", command)).line()).isEqualTo("clang -O2 -c a.c");
    assertThat(first(fenced("", "$ cat ../../.ssh/a.c\n" + C)).files().getFirst().name())
        .isEqualTo("a.c");
  }

  @Test
  void earlierCommandsMakeWhatTheFailingOneReads() {
    String modules =
        """
        // RUN: %clang_cc1 -std=c++20 %t/a.cppm -emit-module-interface -o %t/a.pcm
        // RUN: %clang_cc1 -std=c++20 %t/b.cpp -fmodule-file=a=%t/a.pcm -fsyntax-only -verify
        //--- a.cppm
        export module a;
        //--- b.cpp
        import a;
        """;
    assertThat(first(fenced("cpp", modules)).line())
        .isEqualTo(
            "clang -cc1 -std=c++20 -emit-module-interface a.cppm -o a.pcm && clang -cc1 -std=c++20"
                + " -fmodule-file=a=a.pcm -fsyntax-only b.cpp");
    assertThat(
            first(fenced("c", C) + "Run `clang -c -emit-llvm a.c -o - | llc -O0` to see it.\n")
                .line())
        .isEqualTo("clang -c -emit-llvm a.c -o piped1.bc && llc -O0 piped1.bc");
    assertThat(lines(fenced("c", C) + "$ clang -flto -c a.c\n$ ld.lld -shared a.o\n"))
        .contains("clang -flto -c a.c && ld.lld -shared a.o");
  }

  @Test
  void aSecondCrateIsBuiltFirst() {
    String crates = "// dep.rs\npub trait T {}\n\n// main.rs\nuse dep::T;\nfn main() {}\n";
    assertThat(first("ICE, edition 2021" + fenced("rust", crates)).line())
        .isEqualTo(
            "rustc --edition=2021 --crate-type=lib --crate-name=dep dep.rs && rustc -L . --extern"
                + " dep --edition=2021 main.rs");
  }

  @Test
  void aHeaderComesWithTheSourceThatIncludesIt() {
    IssueRecipe recipe =
        first(
            "**a.h**"
                + fenced("c", "struct s;\n")
                + "**a.c**"
                + fenced("c", "#include \"a.h\"\n" + C));
    assertThat(recipe.files()).extracting(CodeFile::name).containsExactly("a.c", "a.h");
  }

  @Test
  void anyMixOfReportsIsReadWithinItsBounds() throws IOException {
    var pool = new ArrayList<String>();
    try (var files = Files.list(ISSUES)) {
      for (Path file : files.sorted().toList()) {
        pool.addAll(Files.readAllLines(file));
      }
    }
    var random = new Random(15);
    for (int round = 0; round < 150; round++) {
      var text = new StringBuilder();
      for (int piece = 0; piece < 8; piece++) {
        int from = random.nextInt(pool.size() - 10);
        String some = String.join("\n", pool.subList(from, from + 1 + random.nextInt(9)));
        text.append(
                some, 0, random.nextInt(4) == 0 ? random.nextInt(some.length() + 1) : some.length())
            .append('\n');
      }
      var document = Document.of("issue", text.toString());
      for (IssueRecipe recipe : Issue.read(document).recipes()) {
        assertThat(Programs.plain(recipe.command().program()))
            .isEqualTo(recipe.command().program());
        assertThat(recipe.files()).allMatch(file -> file.span().end() <= document.size());
        assertThat(recipe.command().arguments()).noneMatch(word -> word.startsWith("/"));
      }
    }
  }
}
