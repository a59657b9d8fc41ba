package dev.inquest.text;

import static dev.inquest.text.Reads.reads;

import org.junit.jupiter.api.Test;

class ProgramsTest {
  @Test
  void panicsOfSeveralLinesInBothWordings() {
    reads(
        """
        thread 'a' panicked at 'assertion failed: `(left == right)`
          left: `1`,
         right: `2`', src/a.rs:3:5
        thread 'b' panicked at C:\\src\\b.rs:4:5:
        assertion `left == right` failed
          left: 1
        note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
        """,
        "panic: assertion failed: `(left == right)`\nleft: `1`,\nright: `2` @a.rs:3",
        "panic: assertion `left == right` failed\nleft: 1 @b.rs:4");
  }

  @Test
  void theAbortAfterAPanicIsTheSameFailure() {
    reads(
        """
        thread 'main' panicked at src/a.rs:3:5:
        adrift
        thread 'main' panicked at library/core/src/panicking.rs:221:5:
        panic in a function that cannot unwind
        thread caused non-unwinding panic. aborting.
        Aborted (core dumped)
        """,
        "panic: adrift @a.rs:3");
  }

  @Test
  void rustsOlderInlinedFramesHaveNoNumber() {
    reads(
        """
           0: core::option::expect_failed
                     at src/option.rs:9
              sail::hoist
                     at src/sail.rs:2
           1: main
        """,
        "crash [core::option::expect_failed, sail::hoist, main]");
  }

  @Test
  void aFailedCheckAndTheHandlersViewOfItsAbortAreOneFailure() {
    reads(
        """
        [1:1:0324/233644:FATAL:sail.cc(29)] Check failed: !furled_.
        #0 0x55a1e591 logging::LogMessage::~LogMessage()
        #1 0x55a1e592 Sail::Hoist()
        Task trace:
        #0 0x55a1e593 Crew::Order()
        ==1==ERROR: AddressSanitizer: ABRT on unknown address 0x0539 (pc 0x7f bp 0x7f sp 0x7f T0)
            #0 0x7f1004 in raise (/lib/libc.so.6+0x4247)
        SUMMARY: AddressSanitizer: ABRT (/lib/libc.so.6+0x4247) in raise
        """,
        "crash: Check failed: !furled_. @sail.cc:29 [logging::LogMessage::~LogMessage(),"
            + " Sail::Hoist()] [Crew::Order()] [raise]");
  }

  @Test
  void abslMayShowOnlyWhereItStopped() {
    reads(
        """
        *** SIGSEGV received at time=1667849759 on cpu 5 ***
        PC: @  0xfb3fa9  (unknown)  Sail::Hoist()
        """,
        "crash: SIGSEGV [Sail::Hoist()]");
  }

  @Test
  void aLeakReportIsOneFailureAndAWarningIsNone() {
    reads(
        """
        ==9==WARNING: AddressSanitizer failed to allocate 0xffffffff bytes
        ==9==ERROR: LeakSanitizer: detected memory leaks

        Direct leak of 40 byte(s) in 1 object(s) allocated from:

            #0 0x4011 in malloc
            #1 0x4022 in hoist a.c:3
            #1 0x4022 in rig a.c:9
            #2 0x4033 in some name with spaces

        Indirect leak of 8 byte(s) in 1 object(s) allocated from:
            #0 0x4011 in calloc a.c:1
        SUMMARY: AddressSanitizer: 48 byte(s) leaked in 2 allocation(s).
        """,
        "sanitizer: LeakSanitizer: detected memory leaks [malloc, hoist, rig, some name with"
            + " spaces] [calloc]");
  }

  @Test
  void valgrindsLastWordsRepeatItsErrorAndReachableBlocksAreNone() {
    reads(
        """
        ==7== Invalid write of size 4
        ==7==    at 0x1091: hoist (a.c:3)
        ==7==
        ==7== Process terminating with default action of signal 11 (SIGSEGV)
        ==7==  Access not within mapped region at address 0x0
        ==7==    at 0x1091: hoist (a.c:3)
        ==7==
        ==7== 8 bytes in 1 blocks are still reachable in loss record 1 of 2
        ==7==    at 0x4841: malloc (in /lib/vg.so)
        ==7==
        ==7== 40 bytes in 1 blocks are definitely
              lost in loss record 2 of 2
        ==7==    at 0x4842: calloc (in /lib/vg.so)
        """,
        "sanitizer: Invalid write of size 4 [hoist]",
        "sanitizer: 40 bytes in 1 blocks are definitely lost [calloc]");
  }

  @Test
  void assertionsOfOtherLibraries() {
    reads("Assertion failed: n > 0 (a.c: pop: 7)", "crash: Assertion failed: n > 0 @a.c:7");
    reads("ERROR:a.c:7:pop: assertion failed: (n > 0)", "crash: assertion failed: (n > 0) @a.c:7");
    reads(
        "tide: lib/a.c:7: assertion n > 0 failed in pop()",
        "crash: assertion n > 0 failed in pop() @a.c:7");
    reads(
        "Tide/Level.swift:7: Fatal error: Index out of range",
        "crash: Fatal error: Index out of range @Level.swift:7");
    reads("Assertion failure: n > 0, at /src/a.cpp:7", "crash: Assertion failure: n > 0 @a.cpp:7");
  }

  @Test
  void aGlibCheckCountsOnlyWhenNothingElseDoes() {
    String check = "(tide:22): Gtk-CRITICAL **: gtk_show: assertion 'w != NULL' failed\n";
    reads(check, "crash: assertion 'w != NULL' failed [gtk_show]");
    reads(check + "thread 'main' panicked at a.rs:1:1:\nadrift\n", "panic: adrift @a.rs:1");
  }

  @Test
  void framesFromACommitMessage() {
    reads(
        """
        The crash is in

          0  0x00007f4a in hoist (sail=0x0,
        height=3)
             at lib/sail.c:12
          1  0x00007f4b in reef ()
          from /lib/librig.so
          ...
          7  main (argc=1) at main.c:3

        and also

          1  raise()
          2  tack()
        """,
        "crash [hoist, reef, main]",
        "crash [raise(), tack()]");
  }

  @Test
  void aStackPastedAboveItsMessageWithANameEatenAsATag() {
    reads(
        """
           0: rust_begin_unwind
           1: core::panicking::panic_fmt
           2: ::hoist
           3: main

        It says:

        thread 'main' panicked at a.rs:1:1:
        adrift
        """,
        "panic: adrift @a.rs:1 [rust_begin_unwind, core::panicking::panic_fmt, ::hoist, main]");
  }

  @Test
  void frameNumbersThatCameBackFromMailAsLinks() {
    reads(
        "> #0 0x4011 in hoist a.c:3\n> #1 <https://example.org/1> 0x4022 in main a.c:9\n",
        "crash [hoist, main]");
  }

  @Test
  void loggersThatEscapeLoseOrDoubleTheLines() {
    reads(
        "{\"log\":\"boom\\n#0 0x4011 in hoist a.c:3\\n#1 0x4022 in main a.c:9\\n\"}",
        "crash [hoist, main]");
    reads(
        "#0 0x4011 in hoist a.c:3 #1 0x4022 in reef a.c:5 #2 0x4033 in main a.c:9",
        "crash [hoist, reef, main]");
    reads(
        "[log] @  0x4011 hoist\n".repeat(2)
            + "[log] @  0x4022 reef\n".repeat(2)
            + "[log] @  0x4033 main\n".repeat(2),
        "crash [hoist, reef, main]");
    reads(
        "#0 0x4011 in hoist a.c:3\nhttps://example.org/o/r/issues/1 0x4022 in main a.c:9\n",
        "crash [hoist, main]");
  }

  @Test
  void theAssertionBoxOfWindows() {
    reads(
        """
        Assertion failed!

        Program: C:\\app\\tide.exe
        File: C:\\src\\gauge.cpp
        Line: 12

        Expression: level >= 0
        """,
        "crash: Assertion failed: level >= 0 @gauge.cpp:12");
  }

  @Test
  void bareWordsOfDifferentCrashesStayApart() {
    reads(
        """
        SUMMARY: AddressSanitizer: heap-use-after-free a.c:3 in hoist
        SUMMARY: AddressSanitizer: heap-use-after-free b.c:9 in reef
        """,
        "sanitizer: AddressSanitizer: heap-use-after-free @a.c:3",
        "sanitizer: AddressSanitizer: heap-use-after-free @b.c:9");
    reads(
        """
        Segmentation fault (core dumped)
        thread 'main' panicked at a.rs:1:1:
        adrift
        """,
        "crash: Segmentation fault",
        "panic: adrift @a.rs:1");
  }

  @Test
  void sanitizersOwnChecksAndGlobals() {
    reads(
        """
        ==7==AddressSanitizer CHECK failed: asan_rig.cpp:15 "((mast)) != (0)" (0x0, 0x0)
        """,
        "sanitizer: AddressSanitizer: CHECK failed: ((mast)) != (0) @asan_rig.cpp:15");
    reads(
        """
        ==7==ERROR: AddressSanitizer: odr-violation (0x5000):
          [1] size=4 'mast' a.c:1:5
        """,
        "sanitizer: AddressSanitizer: odr-violation: global 'mast'");
  }

  @Test
  void aSanitizersReportWithoutItsHeadIsOneFailure() {
    reads(
        """
            #3 hoist rig.c:4 (sail+0x10)
            #4 main rig.c:9 (sail+0x20)

          Mutex M2 (0x7b00) created at:
            #0 rig rig.c:2 (sail+0x30)
            #1 main rig.c:8 (sail+0x40)

        SUMMARY: ThreadSanitizer: data race (sail+0x10) in hoist
        """,
        "sanitizer: ThreadSanitizer: data race [hoist, main] [rig, main]");
  }

  @Test
  void aBacktraceOfOneFrame() {
    reads(
        """
        thread 'main' panicked at src/a.rs:2:5:
        no wind
        stack backtrace:
           0: sail::main
        """,
        "panic: no wind @a.rs:2 [sail::main]");
  }
}
