package dev.inquest.text;

import static dev.inquest.text.Reads.blames;
import static dev.inquest.text.Reads.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.triage.Triage;
import org.junit.jupiter.api.Test;

/** Crashes in layouts and wordings that have no dialect of their own. */
class RuntimesTest {
  @Test
  void julia() {
    blames(
        """
        [4121] signal (11.1): Segmentation fault
        in expression starting at /home/ola/tide.jl:8
        gauge_read at /opt/lib/libgauge.so (unknown line)
        unknown function (ip: 0x7f20c3431000)
        level! at /home/ola/tide.jl:4 [inlined]
        #sample#2 at ./none:0
        Allocations: 2906 (Pool: 2897; Big: 9); GC: 0
        """,
        "crash: signal (11.1): Segmentation fault [*gauge_read, 0x7f20c3431000, level!,"
            + " #sample#2]");
  }

  @Test
  void goInACallToC() {
    blames(
        """
        SIGABRT: abort
        PC=0x7f1a2c29c200 m=3 sigcode=18446744073709551610
        signal arrived during cgo execution

        goroutine 21 [syscall]:
        runtime.cgocall(0x4abe40, 0xc00246ff28)
        \t/usr/local/go/src/runtime/cgocall.go:157 +0x44 fp=0xc00246fef0 sp=0xc00246feb0 pc=0x4c2724
        example.org/tide._Cfunc_gauge_close(0x0)
        \t_cgo_gotypes.go:54 +0x34
        example.org/tide.(*Gauge).Close(...)
        \t/src/gauge.go:46

        goroutine 1 [chan receive]:
        main.main()
        \t/src/main.go:26 +0x28
        """,
        "crash: SIGABRT: abort [runtime.cgocall, *example.org/tide._Cfunc_gauge_close,"
            + " example.org/tide.(*Gauge).Close] [main.main()]");
  }

  @Test
  void pythonsFaultHandler() {
    blames(
        """
        Fatal Python error: Aborted

        Thread 0x00007f01 (most recent call first):
          File "/usr/lib/python3.11/threading.py", line 324 in wait

        Current thread 0x00007f02 (most recent call first):
          File "/src/tide chart/gauge.py", line 19 in read
          File "/src/main.py", line 7 in <module>
        """,
        "crash: Aborted [*read, <module>] [wait]");
  }

  @Test
  void aKernelOopsStartsAtItsProgramCounterAndMarksItsGuesses() {
    blames(
        """
        [   71.10] BUG: kernel NULL pointer dereference, address: 0000000000000018
        [   71.11] Oops: 0000 [#1] PREEMPT SMP NOPTI
        [   71.12] RIP: 0010:buoy_poll+0x1d/0x90 [buoy]
        [   71.13] RAX: 0000000000000000 RBX: ffff8882b9c06640 RCX: 000000000000d54c
        [   71.14] Call Trace:
        [   71.15]  <TASK>
        [   71.16]  ? __die+0x23/0x70
        [   71.17]  ? asm_exc_page_fault+0x26/0x30
        [   71.18]  ? buoy_poll+0x1d/0x90 [buoy]
        [   71.19]  process_one_work+0x1c7/0x380
        [   71.20]  </TASK>
        [   71.21] RIP: 0010:buoy_poll+0x1d/0x90 [buoy]
        [   71.22] Kernel panic - not syncing: Fatal exception
        """,
        "crash: BUG: kernel NULL pointer dereference [*buoy_poll, __die, asm_exc_page_fault,"
            + " buoy_poll, process_one_work]");
  }

  @Test
  void aProgramCounterAboveAHandlersFramesIsFrameZero() {
    blames(
        """
        *** SIGSEGV received at time=1667849759 on cpu 5 ***
        PC: @           0xfb3fa9  (unknown)  Sail::Hoist()
            @     0x7f673b3e94dd        144  absl::AbslFailureSignalHandler()
            @     0x7f673b242520         48  (unknown)
            @           0xfb4100         32  Crew::Order()
        """,
        "crash: SIGSEGV [*Sail::Hoist(), absl::AbslFailureSignalHandler(), 0x7f673b242520,"
            + " Crew::Order()]");
  }

  @Test
  void gameEngines() {
    blames(
        """
        Unhandled Exception: EXCEPTION_ACCESS_VIOLATION reading address 0x0000000000000030

        Regatta_Win64!ABoat::Tack() [D:\\Regatta\\Boat.cpp:61]
        Regatta_Win64!AActor::TickActor() [D:\\Engine\\Actor.cpp:1014]
        kernel32
        ntdll
        """,
        "crash: Unhandled Exception: EXCEPTION_ACCESS_VIOLATION reading address 0x0000000000000030"
            + " [*ABoat::Tack(), AActor::TickActor()]");
    blames(
        """
        ========== OUTPUTTING STACK TRACE ==================

        0x00007FF8C7033575 (regatta) Boat::Tack
        0x00007FF8C703ECBD (UnityPlayer) (function-name not available)
        0x00007FF9531E7034 (KERNEL32) BaseThreadInitThunk
        """,
        "crash [*Boat::Tack, 0x7ff8c703ecbd, BaseThreadInitThunk]");
    blames(
        """
        handle_crash: Program crashed with signal 11
        [1] /lib/libc.so.6(+0x42520) [0x7f5d1a242520] (??:0)
        [2] Boat::tack(float) (/src/boat.cpp:61)
        [3] Main::iteration() (/src/main.cpp:3425 (discriminator 2))
        [4] main (/src/godot.cpp:76)
        """,
        "crash: handle_crash: Program crashed with signal 11 [libc.so.6+0x42520,"
            + " *Boat::tack(float), Main::iteration(), main]");
  }

  @Test
  void fortran() {
    blames(
        """
        forrtl: severe (174): SIGSEGV, segmentation fault occurred
        Image              PC                Routine            Line        Source
        libpthread-2.28.s  00007F1A2C29CB20  Unknown               Unknown  Unknown
        tides              0000000000402A2D  settle_                    12  layers.f90
        tides              00000000004029DE  MAIN__                      4  tides.f90
        """,
        "crash: forrtl: severe (174): SIGSEGV, segmentation fault occurred [0x7f1a2c29cb20,"
            + " *settle_, MAIN__]");
    blames(
        """
        At line 12 of file layers.f90
        Fortran runtime error: Index '9' of dimension 1 of array 'grains' above upper bound of 8

        Error termination. Backtrace:
        #0  0x7f1a2c223960 in ???
        #1  0x55d0c1a2e1c4 in settle_
        \tat /src/layers.f90:12
        """,
        "crash: Fortran runtime error: Index '9' of dimension 1 of array 'grains' above upper bound"
            + " of 8 [0x7f1a2c223960, *settle_]");
    reads(
        "layers.f90: error #5633: **Internal compiler error: segmentation violation signal raised**"
            + " Please report this",
        "compiler-crash: Internal compiler error: segmentation violation signal raised");
    reads(
        "NVFORTRAN-F-0000-Internal compiler error. rank mismatch 7 (layers.f90: 12)",
        "compiler-crash: Internal compiler error. rank mismatch 7 (layers.f90: 12)");
  }

  @Test
  void numbersThatCountDownMayStillStartAtTheInnermostFrame() {
    blames(
        """
        PANIC in tide_init():
        3: [./tides(tide_init+0x18) [0x43c1a8]]
        2: [./tides(main+0x2a) [0x42a1b0]]
        1: [./tides(_start+0x29) [0x42a0c9]]
        """,
        "crash: PANIC in tide_init() [*tide_init, main, _start]");
  }

  @Test
  void anUnknownLoggerBeforeAnUnknownLayout() {
    blames(
        """
        2031.03.08 05:58:02.28 [ 340 ] {} <Fatal> Daemon: Received signal 11
        2031.03.08 05:58:02.29 [ 340 ] {} <Fatal> Daemon: 2. Tide::Table::merge(int) @ 0x000000000ea0704f in /usr/bin/tided
        2031.03.08 05:58:02.30 [ 340 ] {} <Fatal> Daemon: 3. ? @ 0x000000000ea0d041 in /usr/bin/tided
        """,
        "crash: Received signal 11 [*Tide::Table::merge(int), 0xea0d041]");
  }

  @Test
  void aDeletedModuleAndParametersOverSeveralLines() {
    reads(
        "#0 0x55a1e591 (/opt/sail (deleted)+0x1200)\n"
            + "#1 0x55a1e691 in reef (/opt/sail (deleted)+0x1300)",
        "crash [sail+0x1200, reef]");
    blames(
        """
        00 000000d1`8f2ff6a0 00007ff6`4a1c58e2     sail!hoist(
        \t\t\twchar_t * name = 0x000001d8`4c20a110 "jib",
        \t\t\tint n = 0n3)+0x2b [C:\\src\\sail.cpp @ 44]
        01 000000d1`8f2ff6e0 00007ff6`4a1c6104     sail!main(void)+0x52 [C:\\src\\main.cpp @ 9]
        """,
        "crash [*hoist, main(void)]");
  }

  @Test
  void namesThatAreOnlyTheNearestExportTakeNoBlame() {
    blames(
        """
        #0 0x00007f0000a01000 sail::Export() (/lib/libsail.so+0xa01000)
        #1 0x00007f0000e41000 sail::Export() (/lib/libsail.so+0xe41000)
        #2 0x0000550000001200 Crew::Order() (/bin/crew+0x1200)
        """,
        "crash [sail::Export(), sail::Export(), *Crew::Order()]");
    blames(
        "0  crew  0x000000010170195f main + 24114399\n"
            + "1  libdyld.dylib  0x00007fff895677e1 start + 0",
        "crash [main, start]");
  }

  @Test
  void aNameThatTheTextCutsShortTakesNoBlame() {
    blames(
        """
        #0 0x7f0000001000 in raise /src/raise.c:51
        #1 0x7f0000002000 in abort /src/abort.c:79
        #2 0x7f0000003000 in __assert_fail /src/assert.c:101
        #3 0x550000001200 in Sail::Ho\
        """,
        "crash [raise, abort, __assert_fail, Sail::Ho…]");
  }

  @Test
  void errorsConstructorsAndThrowingHelpersOnlyReport() {
    blames(
        """
        frame #0: sail::Error::Error(std::string) + 0x42 (0x7f12a4 in /lib/libsail.so)
        frame #1: sail::detail::checkFail(char const*) + 0x64 (0x7f12b4 in /lib/libsail.so)
        frame #2: sail::hoist(int) + 0x1f0 (0x7f12c4 in /lib/libsail.so)
        """,
        "crash [sail::Error::Error(std::string), sail::detail::checkFail(char const*),"
            + " *sail::hoist(int)]");
  }

  @Test
  void aVerifierOrSelectorThatOnlyReportsIsNotBlamed() {
    blames(
        """
        LLVM ERROR: Cannot select: t5: i64 = lround t3
        #0 0x00007f0000001000 llvm::report_fatal_error(llvm::Twine const&, bool) (/bin/llc+0x1000)
        #1 0x00007f0000002000 llvm::SelectionDAGISel::CannotYetSelect(llvm::SDNode*) (/bin/llc+0x2000)
        """,
        "compiler-crash llc: Cannot select: t5: i64 = lround t3"
            + " [llvm::report_fatal_error(llvm::Twine const&, bool),"
            + " llvm::SelectionDAGISel::CannotYetSelect(llvm::SDNode*)]");
    Failure verified =
        Triage.of(Cases.failures(Cases.text("tools/clang18-cold-split-verifier")).getFirst());
    assertThat(verified.blamedFrame()).isNull();
    assertThat(verified.details().get(Failure.REPORTER)).contains("VerifierLegacyPass");
  }

  @Test
  void skippedNumbersAreSaid() {
    Failure failure =
        Cases.failures("#2 0x4011 in hoist a.c:3\n...\n#7 0x4022 in main a.c:9\n").getFirst();
    assertThat(failure.details()).containsEntry("Frames not in the text", "#0 to #1, #3 to #6");
  }

  @Test
  void aProgramsLineBeatsProseAndProseBeatsATitle() {
    String stack = "#0 0x4011 in hoist a.c:3\n#1 0x4022 in main a.c:9\n";
    String title = "# Fatal: no sail\n\n";
    String prose = "I get a bus error when I hoist it.\n\n";
    reads(
        title + "rig: FATAL mast is down\n" + prose + stack,
        "crash: rig: FATAL mast is down [hoist, main]");
    reads(title + prose + stack, "crash: bus error [hoist, main]");
    reads(title + stack, "crash: Fatal: no sail [hoist, main]");
  }

  @Test
  void anOrdinaryErrorAboveACompilersBannerIsNotItsMessage() {
    reads(
        """
        a.c:3:1: fatal error: too many braces
            3 | assert(failed);
              | ^
        PLEASE submit a bug report to https://example.org/ and include the crash backtrace.
        Stack dump:
        0.\tProgram arguments: clang -c a.c
        """,
        "compiler-crash clang");
  }

  @Test
  void tracesInJunitXmlAndEscapedForMarkdown() {
    reads(
        """
        <testcase name="hoist"><failure message="died"><![CDATA[#0 0x4011 in hoist a.c:3
        #1 0x4022 in main a.c:9]]></failure></testcase>
        """,
        "crash [hoist, main]");
    reads(
        """
        \\#0 0x4011 in sail\\_hoist(Rig\\<int\\>\\*) a.cc:3
        \\#1 0x4022 in \\_\\_libc\\_start\\_main a.c:9
        """,
        "crash [sail_hoist(Rig<int>*), __libc_start_main]");
  }

  @Test
  void aLineOfMirThatFillsATerminalIsNotJoinedToTheNext() {
    String instruction = "%5:gr32 = MOV32rm %" + "a".repeat(46);
    Failure failure =
        Cases.failures(
                "*** Bad machine code: Adrift ***\n- function:    hoist\n- instruction: "
                    + instruction
                    + "\n- operand 1:   %4\n")
            .getFirst();
    assertThat(failure.ir()).extracting(Excerpt::text).containsExactly(instruction);
  }

  @Test
  void theLinkCommandInRustcsNote() {
    Failure link =
        Cases.failures(
                """
                error: linking with `cc` failed: exit status: 1
                  = note: env -u SDKROOT LC_ALL="C" "cc" "-arch" "arm64" "a.o" "-o" "a"
                  = note: ld.lld: error: undefined symbol: hoist
                """)
            .getFirst();
    assertThat(link.command().words()).containsExactly("cc", "-arch", "arm64", "a.o", "-o", "a");
  }

  @Test
  void wineModuleWithASpace() {
    blames(
        """
        Unhandled exception: page fault on read access to 0x00000000 in 64-bit code (0x006ffff9e71000).
        Backtrace:
        =>0 0x006ffff9e71000 in tide table (+0x1000) (0000000000000000)
          1 0x006ffff9e72000 in tide table (+0x2000) (0000000000000000)
          2 0x006ff
        """,
        "crash: Unhandled exception: page fault on read access to 0x00000000 in 64-bit code"
            + " (0x006ffff9e71000). [*tide table+0x1000, tide table+0x2000]");
  }

  @Test
  void aStackThatEndsInItsPrinterBlamesNothing() {
    Failure failure =
        Cases.failures(
                """
                thread 'main' panicked at src/tide.rs:4:9:
                no gauge
                stack backtrace:
                   0:     0x55d0c0a01000 - std::sys_common::backtrace::_print_fmt
                   1:     0x55d0c0a02000 - core::fmt::write
                   2:     0x55d0c0a03000 - std::io::Write::write_fmt
                   3:     0x55d0c0a04000 - std
                """)
            .getFirst();
    assertThat(Triage.of(failure).blame()).isNull();
  }

  @Test
  void anOverflowIsBlamedOnItsRecursion() {
    var text = new StringBuilder("Program received signal SIGSEGV, Segmentation fault.\n");
    for (int at = 0; at < 60; at++) {
      String name = at == 0 ? "peek" : at % 2 == 1 ? "term" : "sum";
      text.append("#%d  0x000055550000%04x in %s () at p.c:7\n".formatted(at, name.length(), name));
    }
    assertThat(Triage.of(Cases.failures(text.toString()).getFirst()).blame()).isEqualTo(1);
  }

  @Test
  void memoryFreedTwiceByTheSameCallsKeepsBothStacks() {
    String calls =
        "    #0 0x55a300001000 in free (/a+0x1000)\n    #1 0x55a300002000 in drop s.c:6\n\n";
    String text =
        "==7==ERROR: AddressSanitizer: attempting double-free on 0x502000000010 in thread T0:\n"
            + (calls + "freed by thread T0 here:\n" + calls);
    assertThat(Cases.failures(text).getFirst().stacks()).hasSize(2);
  }

  @Test
  void clippyIsNamedAndKeepsRustcsVersion() {
    String text =
        """
        thread 'rustc' panicked at src/tools/clippy/clippy_lints/src/tide.rs:9:3:
        no gauge
        note: rustc 1.85.0 (4d91de4e4 2025-02-17) running on x86_64-unknown-linux-gnu
        note: Clippy version: clippy 0.1.85 (4d91de4e48 2025-02-17)
        """;
    assertThat(Cases.failures(text).getFirst().tool())
        .extracting("name", "version")
        .containsExactly("clippy", "1.85.0");
  }

  @Test
  void aQuotedErrorCountsOnlyWhereThereIsNoOther() {
    String quote =
        "I get an internal compiler error: in tide_expr, at cp/tide.cc:12 on Windows.\n\n";
    assertThat(Cases.failures(quote))
        .extracting(Failure::message)
        .containsExactly("in tide_expr, at cp/tide.cc:12");
    String title = "# thread 'main' panicked at 'gauge 1 is dry'\n\n";
    assertThat(Cases.failures(title + "thread 'main' panicked at 'gauge 2 is dry', a.rs:1:2\n"))
        .extracting(Failure::message)
        .containsExactly("gauge 2 is dry");
  }
}
