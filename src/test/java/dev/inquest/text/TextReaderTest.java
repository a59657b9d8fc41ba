package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "I get an undefined reference to `hoist' when I link, and an internal compiler error: odd.",
        "internal compiler error: seen on Tuesday",
        "LNK2019 is an error that the linker gives. See C1001 too.",
        "The segmentation fault is fixed.\nAborted\nKilled\n",
        "1. init()\n2. run()\n3. stop()\n",
        "0: first\n1: second\n",
        "#1 fixed the parser\n#2 fixed the lexer\n",
        "0 boot 0x08000000 0x0800\n1 main 0x08004000 0x4000\n",
        "0x08000000 boot\n0x08004000 main\n",
        "In file included from a.h:3,\n                 from b.c:9:\nsee a.c:12\nsee b.c:14\n",
        "a.c:3:1: error: static assertion failed: Assertion `x' failed.",
        "Caused by:\n    0: could not open the file\n    1: no such file\n",
        "\tat java.lang.Thread.run(Thread.java:750)\n\tat a.B.c(B.java:3)\n",
        "Received signal 15, shutting down\nThread 1:\nStack dump:\n",
        "Exception thrown at 0x00007FFB in a.exe: Microsoft C++ exception: std::bad_cast",
        "Wow!Nice work\nThanks!Again\n",
        "panic: runtime error: invalid memory address or nil pointer dereference\n"
            + "[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x48a1]\n\n"
            + "goroutine 1 [running]:\n"
            + "main.hoist(0x0)\n"
            + "\t/app/a.go:9 +0x1d\n"
            + "main.main()\n"
            + "\t/app/a.go:4 +0x17\n"
            + "exit status 2\n",
        "Traceback (most recent call last):\n"
            + "  File \"a.py\", line 9, in <module>\n"
            + "    hoist()\n"
            + "  File \"a.py\", line 4, in hoist\n"
            + "    assert sail\n"
            + "AssertionError\n",
        "TypeError: sail is undefined\n"
            + "    at hoist (/app/a.js:3:9)\n"
            + "    at main (/app/a.js:8:1)\n"
            + "    at node:internal/main:23:47\n",
        "Fatal error: Uncaught Error: adrift in /app/a.php:3\n"
            + "Stack trace:\n"
            + "#0 /app/a.php(9): hoist()\n"
            + "#1 /app/b.php(2): reef()\n"
            + "#2 {main}\n",
        "Unhandled exception. System.Exception: adrift\n"
            + "   at Rig.Hoist() in /src/Rig.cs:line 12\n"
            + "   at Rig.Main() in /src/Rig.cs:line 4\n",
        "#0      hoist (package:sail/rig.dart:12:5)\n#1      main (package:sail/main.dart:4:3)\n",
        "\tlibm.so.6 => /lib/libm.so.6 (0x00007f12a4c00000)\n"
            + "\tlibc.so.6 => /lib/libc.so.6 (0x00007f12a4800000)\n"
            + "\t/lib64/ld-linux-x86-64.so.2 (0x00007f12a5000000)\n",
        "0000000000401136 T sail::hoist(int)\n"
            + "0000000000401150 T sail::reef()\n"
            + "0000000000401170 T main\n",
        "0x0000000000401136 <+0>:\tpush   %rbp\n0x0000000000401137 <+1>:\tmov    %rsp,%rbp\n",
        "0x00007ffff7fc5090  0x00007ffff7fee315  Yes   /lib64/ld-linux-x86-64.so.2\n"
            + "0x00007ffff7c28700  0x00007ffff7dbd93d  Yes   /lib/libc.so.6\n",
        "55d0c1a2e000-55d0c1a30000 r-xp 00000000 08:02 1735 /usr/bin/sail\n"
            + "7f9a3c800000-7f9a3c828000 r--p 00000000 08:02 2210 /lib/libc.so.6\n",
        "0x104000000 - 0x10405ffff Sonar arm64 <5b1e7c2094ad3f68b0c37d2a61e8f495>"
            + " /Applications/Sonar\n"
            + "0x1a2b00000 - 0x1a2b3ffff libc++.1.dylib arm64 <6b1e7c2094ad3f68b0c37d2a61e8f495>"
            + " /usr/lib/libc++.1.dylib\n",
        "FAIL rig_test.c:12\nFAIL rig_test.c:40\nFAIL sail_test.c:7\n",
        "rig.c:12:  hoist(sail);\nrig.c:40:  reef(sail);\n",
        "a.cpp:3:1: note: in instantiation of hoist<int> at b.h:9\n"
            + "a.cpp:8:1: note: in instantiation of reef<int> at b.h:20\n",
        "printf(\"Caught signal 11\\n"
            + "\");\n"
            + "case SIGSEGV: return \"SIGSEGV: segmentation violation\";\n",
        "Last year we got signal 11 now and then, and I saw exit code 0xC0000005 once.\n",
        "The handler prints `Received signal 6` when the test is run by hand.\n",
        "- Fix exit code 0xC0000005 on start-up\n- Handle fatal signal 11 in the helper\n",
        "# Segmentation fault at address 0x10 when hoisting\n\nNo log, sorry.\n",
        "worker 3 exited on signal 15\nprocess killed by signal 9\nCaught signal 2, stopping\n",
        "a.c:1:10: fatal error: sail.h: No such file or directory\ncompilation terminated.\n",
        "FATAL: password authentication failed\nFATAL ERROR: no configuration was found\n",
        "1. Open rig.c:12\n2. Open sail.c:40\n",
        "cc = hoist(sail);\nld a0, -8(sp)\n%ld = load i32, ptr %p\n",
        "[    0.120000] pci 0000:00:01.0: BAR 0 [mem 0xfe000000-0xfeffffff]\n"
            + "[    0.130000] pci 0000:00:02.0: BAR 0 [mem 0xfd000000-0xfdffffff]\n",
        "[  PASSED  ] 3 tests.\n-- Performing Test HAVE_ASSERT - Failed\n"
      })
  void findsNothingInProseAndOrdinaryLogs(String text) {
    assertThat(Cases.failures(text)).isEmpty();
    assertThat(Cases.analysis(text).commands()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void spansPointIntoTheTextAsItWasGiven(Damage damage) {
    var document =
        Document.of("text", "naïve ☃\n" + damage.apply(Cases.text("tools/asan-gcc-segv")));
    Failure failure = TextReader.read(document, Progress.NONE).analysis().failures().getFirst();
    Frame frame = failure.frames().get(6);
    assertThat(document.text(frame.span()))
        .contains("0x55c588357138")
        .doesNotContain("run_shop", "0x7f001d046249");
    assertThat(failure.span().contains("text", frame.span().start())).isTrue();
  }

  @Test
  void opensUtf16AsPowerShellSavesIt(@TempDir Path folder) throws IOException {
    String text = Cases.text("tools/gcc-ice-pass");
    Path file = Files.write(folder.resolve("log"), ("\ufeff" + text).getBytes(UTF_16LE));
    for (Document document :
        List.of(Document.open("log", file), Document.of("log", text.getBytes(UTF_16)))) {
      assertThat(document.text(0, document.size())).isEqualTo(text);
    }
  }

  @Test
  void sortsTheRestIntoCommandsAndProse() {
    String text =
        """
        1.0 works, 1.1 does not.
        $ clang -O2 \\
            -c a.c
        LLVM ERROR: adrift
        $ clang -O2 -c a.c
        """;
    Reading reading = TextReader.read(Document.of("text", text), Progress.NONE);
    assertThat(reading.prose())
        .extracting(Excerpt::text)
        .containsExactly("1.0 works, 1.1 does not.");
    assertThat(reading.analysis().commands())
        .extracting(Invocation::words)
        .containsExactly(List.of("clang", "-O2", "-c", "a.c"));
    Failure failure = reading.analysis().failures().getFirst();
    assertThat(failure.command()).isEqualTo(reading.analysis().commands().getFirst());
    assertThat(failure.tool().name()).isEqualTo("clang");
  }

  @Test
  void aReportThatIsQuotedAgainIsStillOne() {
    for (Path file : Cases.in("tools")) {
      String text = Cases.text(file);
      assertThat(DamageTest.gist(text + "\nI see the same:\n\n" + Damage.QUOTING.apply(text)))
          .as("%s", file)
          .isEqualTo(DamageTest.gist(text));
    }
  }

  @Test
  void aLineThatHappensToFillATerminalIsNotJoinedToTheNext() {
    String header = "thread 'main' panicked at " + "a".repeat(45) + ".rs:57:9:";
    assertThat(header).hasSize(80);
    assertThat(Cases.failures(header + "\nadrift\n").getFirst().span().end()).isEqualTo(87);
  }

  @Property(seed = "1", tries = 400)
  void linesOfAnyReportsCutAndMixedAreReadWithSpansInsideTheText(@ForAll long seed) {
    var random = new Random(seed);
    List<Path> files = Cases.in("");
    var lines = new ArrayList<String>();
    for (int count = 0; count < 3; count++) {
      for (String line : Cases.text(files.get(random.nextInt(files.size()))).lines().toList()) {
        int cut = random.nextInt(line.length() + 1);
        lines.add(
            switch (random.nextInt(6)) {
              case 0 -> line.substring(0, cut);
              case 1 -> line.substring(cut);
              case 2 -> line.replaceAll("\\d+", "$0$0$0");
              default -> line;
            });
      }
    }
    Collections.rotate(lines, random.nextInt(lines.size()));
    Collections.shuffle(lines.subList(0, random.nextInt(lines.size())), random);
    var document = Document.of("text", String.join("\n", lines));
    for (Failure failure : TextReader.read(document, Progress.NONE).analysis().failures()) {
      assertThat(failure.span().end()).isBetween(failure.span().start(), document.size());
      assertThat(failure.stacks()).noneMatch(stack -> stack.frames().isEmpty());
    }
  }
}
