package dev.inquest.text;

import static dev.inquest.text.Reads.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.triage.Triage;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stacks from programs' own signal handlers, and from crash reporting services. */
class HandlersTest {
  private static String logged(String prefix, String text) {
    return text.lines().map(line -> prefix + line + "\n").collect(Collectors.joining());
  }

  private static List<Frame> frames(String text) {
    return Cases.failures(text).getFirst().frames();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2026-03-04 10:15:36,614 ftp2 ftpd[30266] 127.0.1.1 (10.0.0.7[10.0.0.7]): ",
        "May 19 17:43:15 ftp2 ftpd[30266]: 0.0.0.0 (10.2.2.8[10.2.2.8]) - "
      })
  void aProcessTitleStandsForTheProgram(String prefix) {
    String text =
        logged(
            prefix,
            """
            -----BEGIN STACK TRACE-----
            [0] ftpd: 10.2.2.8:50630: AUTH TLS(call_module+0x49) [0x55b80fc91df9]
            [1] ftpd: 10.2.2.8:50630: AUTH TLS(+0x32928) [0x55b80fc6a928]
            [2] ftpd: ann - 10.2.2.8: STOR /in/a.txt(dispatch+0x47c) [0x55b80fc6b15c]
            [3] ftpd: ann - 10.2.2.8: STOR /in/a.txt(serve+0x7c) [0x55b80fc6b25c]
            [4] ftpd: (accepting connections)(main+0x788) [0x55b80fc62128]
            [5] /lib/libc.so.6(__libc_start_main+0x80) [0x7fca377fae40]
            -----END STACK TRACE-----
            Ftpd terminating (signal 11)
            """);
    reads(
        text,
        "crash: signal 11 [call_module, ftpd+0x32928, dispatch, serve, main, __libc_start_main]");
    assertThat(frames(text).subList(0, 5))
        .allMatch(frame -> "ftpd".equals(frame.module()) && frame.location() == null);
    assertThat(Triage.of(Cases.failures(text).getFirst()).signature())
        .isEqualTo("crash in call_module");
  }

  @Test
  void aProcessTitleIsNoLoggersPrefix() {
    reads(
        """
        dbd: ann shop [local] SELECT(scan_rows+0x92)[0x55d0c1a2b3c4]
        dbd: ann shop [local] SELECT(+0x2a1b3c)[0x55d0c18a1b3c]
        dbd: ann shop [local] SELECT(main+0x1f0)[0x55d0c14c2e10]
        /lib/libc.so.6(__libc_start_main+0xf3)[0x7f0d3c8e3083]
        """,
        "crash [scan_rows, dbd+0x2a1b3c, main, __libc_start_main]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop: ", "shop: ERROR ", "shop: worker 3 says "})
  void aLoggersPrefixIsNoProcessTitle(String prefix) {
    String text =
"""
/usr/bin/cart(+0x2a1b3c) [0x55d0c18a1b3c]
./cart(+0x2a1c00) [0x55d0c18a1c00]
/lib/libc.so.6(+0x2724a) [0x7f0d3c8e324a]
""";
    reads(logged(prefix, text), "crash [cart+0x2a1b3c, cart+0x2a1c00, libc.so.6+0x2724a]");
  }

  @Test
  void postgresNamesItsAssertion() {
    Reads.blames(
"""
TRAP: failed Assert("held > 0"), File: "lock.c", Line: 18, PID: 124
postgres: ann 10.8.1.2(43192) COMMIT(ExceptionalCondition+0x55)[0x9e11f5]
postgres: ann 10.8.1.2(43192) COMMIT(release+0xa)[0x8722fa]
postgres: ann 10.8.1.2(43192) COMMIT[0x57d086]
postgres: ann 10.8.1.2(43192) COMMIT[0x71e14c]
""",
        "crash: failed Assert(\"held > 0\") @lock.c:18 [ExceptionalCondition, *release, 0x57d086,"
            + " 0x71e14c]");
  }

  @Test
  void loggedRowsMayHoldOnlyAnAddress() {
    String text =
        """
        -----BEGIN STACK TRACE-----
        [0] [0x26908a0]
        [1] [0x26908f4]
        -----END STACK TRACE-----
        Ftpd terminating (signal 11)
        """;
    reads(
        logged("ftpd[16043]: 127.0.0.1 (10.1.3.44[10.1.3.44]) - ", text),
        "crash: signal 11 [0x26908a0, 0x26908f4]");
    reads("Ftpd terminating (signal 15)\n");
  }

  private static String bugsnag(String signal, String words, String stack) {
    return """
    # %1$s in MainActivity

    ## Error in Shop

    **%1$s** in **MainActivity**
    %2$s

    [View on Bugsnag](https://example.com/errors/1)

    ## Stacktrace

    %3$s
    [View full stacktrace](https://example.com/errors/1)
    """
        .formatted(signal, words, stack.indent(4));
  }

  @Test
  void bugsnagGivesALibrarysOffsetInDecimal() {
    String violation = "Segmentation violation (invalid memory reference)";
    reads(
        bugsnag("SIGSEGV", violation, "/system/lib64/libshop.so:4096 - 0x79a379c38000"),
        "crash: SIGSEGV [libshop.so+0x1000]");
    reads(bugsnag("SIGSEGV", violation, ":0 - 0x9c95f170"), "crash: SIGSEGV [0x9c95f170]");
    String text =
        bugsnag(
            "SIGABRT",
            "Abort program",
            """
            /apex/lib64/bionic/libc.so:572796 - abort
            /data/app/a-b_Q==/base.apk!/lib/arm64-v8a/libshop.so:4072 - shop::Cart::clear()
            /src/cart.cpp:41 - checkout
            """);
    reads(text, "crash: SIGABRT [abort, shop::Cart::clear(), checkout]");
    assertThat(frames(text)).extracting(Frame::offset).containsExactly(572796L, 4072L, null);
    assertThat(frames(text).getLast().location())
        .isEqualTo(new Location("/src/cart.cpp", 41, null));
    reads(
        bugsnag(
            "EXC_BAD_INSTRUCTION",
            "",
            "Shop:0 - Shop.Cart.total(of: Swift.Int) -> ()\nShop/View.swift:27 - appear"),
        "crash: EXC_BAD_INSTRUCTION [Shop.Cart.total(of: Swift.Int) -> (), appear]");
    reads("Changed:\n\ncart.cpp:41 - typo\nmain.cpp:7 - unused\n");
  }

  @Test
  void juliasOnlyFrameMayHaveNoName() {
    String text = "[22] signal (11.1): Segmentation fault\nin expression starting at REPL[9]:1\n";
    reads(
        text + "unknown function (ip: 0x7fae1b1868a2)\nAllocations: 2905 (Pool: 2894; Big: 11)\n",
        "crash: signal (11.1): Segmentation fault [0x7fae1b1868a2]");
    reads(
        text + "unknown function (ip: (nil))\n", "crash: signal (11.1): Segmentation fault [0x0]");
  }

  @Test
  void juliaOnWindowsNamesTheTopFrameTwice() {
    String head = "Exception: EXCEPTION_ACCESS_VIOLATION at 0x6b5e158a -- mark at C:\\gc.c:1424";
    reads(head + "\n", "crash: EXCEPTION_ACCESS_VIOLATION [mark]");
    reads(
        head
            + """
             [inlined]
            mark_loop at C:\\gc.c:1868
            in expression starting at no file:0
            mark at C:\\gc.c:1421 [inlined]
            mark_loop at C:\\gc.c:1868
            collect at C:\\gc.c:2468
            """,
        "crash: EXCEPTION_ACCESS_VIOLATION [mark, mark_loop, collect]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0x%s: (%s+0x1a)|0x%s: -- error: unable to obtain symbol name for this frame",
        "0x%s: (%s+0x1a)|0x%s: -- no symbol name found",
        "0x%s: (%s+0x1a)|0x%s: (+0x0)",
        "0x%s: (%s+0x1a)|0x%s:",
        "0x%s : (%s+0x1a) [0x%1$s]|0x%s : (??+0x0) [0x%1$s]",
        "0000%s <%s+0x1a>   (sp=00007ffc1a2b3c40)|0000%s       (sp=00007ffc1a2b3c80)",
        "0x%s %s + 0x1a|0x%s <unknown> + 0x0"
      })
  void libunwindsRowsMayHaveNoName(String formats) {
    String named = formats.substring(0, formats.indexOf('|')) + "\n";
    String nameless = formats.substring(formats.indexOf('|') + 1) + "\n";
    String text =
        "Caught signal 11\n"
            + nameless.formatted("7f0d3c8e3083")
            + named.formatted("55d0c1a2b111", "total")
            + nameless.formatted("55d0c1a2b222")
            + named.formatted("55d0c1a2b333", "main");
    reads(text, "crash: Caught signal 11 [0x7f0d3c8e3083, total, 0x55d0c1a2b222, main]");
    assertThat(frames(text)).allMatch(frame -> frame.module() == null && frame.offset() == null);
  }

  @Test
  void rowsOfInstructionAndStackPointersAreFramesAndNoRegisters() {
    reads(
        """
        Caught signal 11
        ip = 55d0c1a2b3c4, sp = 7ffc1a2b3c40
        ip = 7f0d3c8e3083, sp = 7ffc1a2b3c80
        """,
        "crash: Caught signal 11 [0x55d0c1a2b3c4, 0x7f0d3c8e3083]");
  }

  @Test
  void frameNumbersOfThreeDigitsAreNoSyslogEscapes() {
    var text = new StringBuilder("Caught signal 11\n");
    for (int at = 0; at < 14; at++) {
      text.append("#%03d 0x55d0c1a2b%03x in step%d a.c:7\n".formatted(at, 16 * at, at));
    }
    Failure failure = Cases.failures(text.toString()).getFirst();
    assertThat(failure.frames()).hasSize(14);
    assertThat(failure.details()).containsOnlyKeys(Failure.SIGNAL);
  }
}
