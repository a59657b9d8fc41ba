package dev.inquest.text;

import static dev.inquest.text.Reads.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Tool;
import org.junit.jupiter.api.Test;

class CompilersTest {
  @Test
  void swiftsOwnershipVerifierSaysWhatIsWrongLongBeforeItAborts() {
    reads(
        """
        Begin Error in Function: 'hoist'
        Error! Found a leaked owned value that was never consumed.
        Value: %3 = argument of bb1 : $Sail

        End Error in Function: 'hoist'
        Found ownership error?!
        triggering standard assertion failure routine
        UNREACHABLE executed at swift/lib/SIL/Verifier/LinearLifetimeCheckerPrivate.h:211!
        Stack dump:
        0.\tProgram arguments: swift-frontend -frontend -c main.swift
        """,
        "compiler-crash swift: Found a leaked owned value that was never consumed. {hoist}");
  }

  @Test
  void jirasTagsAreMarkupOnlyAtTheEndsOfALine() {
    reads(
        "{noformat}LLVM ERROR: no {code} in {noformat} here{noformat}",
        "compiler-crash: no {code} in {noformat} here");
  }

  @Test
  void rustcSaysWhatWentWrongBeforeItsEmptyPanic() {
    reads(
        """
        error: internal compiler error: compiler/rustc_mir/src/sail.rs:81:9: no reef for `T`
         --> src/lib.rs:2:5

        thread 'rustc' panicked at compiler/rustc_errors/src/lib.rs:1651:9:
        Box<dyn Any>
        stack backtrace:
           0: std::panicking::begin_panic
           1: rustc_mir::sail::reef

        The backtrace, from another run:

        thread 'rustc' panicked at compiler/rustc_errors/src/lib.rs:1651:9:
        Box<dyn Any>
        stack backtrace:
           0:     0x7f10 - std::panicking::begin_panic::h0123456789abcdef
           1:     0x7f20 - rustc_mir[0123456789abcdef]::sail::reef
        """,
        "compiler-crash rustc: no reef for `T` @sail.rs:81 [std::panicking::begin_panic,"
            + " rustc_mir::sail::reef]");
  }

  @Test
  void delayedBugsOfOneCompilationAreOneFailure() {
    reads(
        """
        error: internal compiler error: no errors encountered even though `delay_span_bug` issued

        error: internal compiler error: broken sail
          |
          = note: delayed at    0: rustc_errors::delay
                     1: rustc_typeck::hoist

        error: internal compiler error: torn sail
        thread 'rustc' panicked at 'Box<dyn Any>', compiler/rustc_errors/src/lib.rs:1536:13
        """,
        "compiler-crash rustc: broken sail @lib.rs:1536 [rustc_errors::delay,"
            + " rustc_typeck::hoist]");
  }

  @Test
  void rustcsSignalHandlerFoldsRecursion() {
    reads(
        """
        error: rustc interrupted by SIGSEGV, printing backtrace

        /lib/librustc_driver.so(+0x10)[0x7f0010]
        /lib/libc.so.6(+0x20)[0x7f0020]

        ### cycle encountered after 2 frames with period 1
        /lib/librustc_driver.so(+0x30)[0x7f0030]
        ### recursed 253 times

        /lib/librustc_driver.so(+0x40)[0x7f0040]

        note: rustc unexpectedly overflowed its stack! this is a bug
        """,
        "compiler-crash rustc: rustc interrupted by SIGSEGV\n"
            + "rustc overflowed its stack [librustc_driver.so+0x10, libc.so.6+0x20,"
            + " librustc_driver.so+0x30, librustc_driver.so+0x40]");
  }

  @Test
  void rustcsNotesAreNotAboutAnEarlierPanicOfAnotherProgram() {
    reads(
        "thread 'main' panicked at a.rs:1:1:\nadrift\n\n"
            + "Then later.\n".repeat(9)
            + """
            error: internal compiler error: unexpected failure
            note: the compiler unexpectedly panicked. this is a bug.
            task 'rustc' failed at 'no sail', /src/librustc/ty.rs:5
            """,
        "panic: adrift @a.rs:1",
        "compiler-crash rustc: no sail @ty.rs:5");
  }

  @Test
  void theOldestRustcWordings() {
    reads(
        """
        internal compiler error: unexpected panic

        a.rs:3:5: 3:9 error: internal compiler error: cannot hoist
        task 'rustc' failed at 'Box<Any>', /src/libsyntax/diagnostic.rs:113
        """,
        "compiler-crash rustc: cannot hoist @diagnostic.rs:113");
  }

  @Test
  void aVersionGivenApartFillsInWhatTheCrashLacks() {
    String text =
        """
        rustc 1.80.0 (051478957 2024-07-21)
        host: x86_64-unknown-linux-gnu

        thread 'rustc' panicked at a.rs:1:2:
        no
        """;
    assertThat(Cases.failures(text).getFirst().tool())
        .isEqualTo(new Tool("rustc", "1.80.0", "051478957", "x86_64-unknown-linux-gnu"));
  }

  @Test
  void aTitleGivesItsMessageToAStackFarBelow() {
    reads(
        "Crash at -O2: Assertion `Reefed && \"not reefed\"' failed\n"
            + "  %x = add i32 %a, 1\n".repeat(300)
            + """
            Stack dump:
            0.\tProgram arguments: opt -passes=reef a.ll
            1.\tRunning pass "reef<no-jib;max=2>" on function "sail"
             #0 0x0000000004f053c8 abort (/lib/libc.so.6+0x287f3)
             #1 0x0000000004f02b3c llvm::reef() (/bin/opt+0x4f02b3c)
            Program terminated with signal: SIGSEGV
            """,
        "compiler-crash opt: Assertion `Reefed && \"not reefed\"' failed in reef {sail} [abort,"
            + " llvm::reef()]");
  }

  @Test
  void aTitleThatQuotesPartOfTheMessageIsNoSecondFailure() {
    reads(
        """
        LLVM ERROR: Broken module found

        I get this:

        !dbg attachment points at wrong subprogram for function
        ptr @hoist
        LLVM ERROR: Broken module found, compilation aborted!
        """,
        "compiler-crash: !dbg attachment points at wrong subprogram for function {hoist}");
  }

  @Test
  void aDriverNamedCcMayBeClang() {
    reads(
        """
        Stack dump:
        0.\tProgram arguments: /usr/bin/cc -cc1 a.c
        1.\t<eof> parser at end of file
        """,
        "compiler-crash clang");
  }

  @Test
  void aSwiftDumpWithItsHeadCutOff() {
    reads(
        """
        1.\tApple Swift version 6.0 (swiftlang-6.0.0.9.10 clang-1600.0.26.2)
        2.\tWhile evaluating request TypeCheckSourceFileRequest(source_file "a.swift")
        3.\tWhile type-checking 'hoist()' (at a.swift:3:1)
        """,
        "compiler-crash swift in TypeCheckSourceFileRequest {hoist()}");
  }

  @Test
  void aCompilerKilledForMemory() {
    for (String line :
        new String[] {
          "g++: fatal error: Killed signal terminated program cc1plus",
          "g++: internal compiler error: Killed (program cc1plus)",
          "clang: error: unable to execute command: Killed",
          "process didn't exit successfully: `rustc --crate-name a a.rs` (signal: 9, SIGKILL: kill)"
        }) {
      assertThat(Cases.failures(line))
          .as(line)
          .singleElement()
          .matches(failure -> failure.kind() == Failure.Kind.COMPILER_CRASH)
          .matches(failure -> "SIGKILL".equals(failure.details().get(Failure.SIGNAL)));
    }
  }

  @Test
  void gccsMessageWrappedByHand() {
    reads(
        "sail.c:584:1: internal compiler error:\nin reef, at rigging.c:77\n",
        "compiler-crash gcc: in reef, at rigging.c:77 @rigging.c:77");
  }

  @Test
  void msvcRepeatsItsCodeOnEachLineOrSpeaksGerman() {
    reads(
        """
        1>C:\\a.h(257,9): error C1001: Internal compiler error.
        1>C:\\a.h(257,9): error C1001: (compiler file 'D:\\p1\\trees.cpp', line 40)
        1>C:\\a.h(257,9): error C1001:  To work around this problem, try simplifying.
        """,
        "compiler-crash cl: Internal compiler error. @trees.cpp:40");
    reads(
        """
        a.cpp(3): fatal error C1001: Interner Compilerfehler.
        (Compilerdatei "msc1.cpp", Zeile 1518)
        """,
        "compiler-crash cl: Interner Compilerfehler. @msc1.cpp:1518");
  }

  @Test
  void aReplyByMailQuotesAndWraps() {
    reads(
        """
        On Tue, X wrote:
        > clang: /home/u/llvm-project/llvm/lib/CodeGen/RegAlloc.cpp:211: void
        > llvm::RegAlloc::assign(llvm::LiveInterval &): Assertion `!VRM->hasPhys(Reg) &&
        > "Duplicate assignment"' failed.
        > Stack dump:
        > 0.      Program arguments: clang -O2 -c a.c
        > 1.      <eof> parser at end of file
        > 2.      Code generation
        > 3.      Running pass 'Greedy Register Allocator' on function '@f'
        >  #0 0x000055d4a2e41b87 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)
        > (/home/u/build/bin/clang+0x2e41b87)
        >  #1 0x00007f60b14287f3 abort (/lib/x86_64-linux-gnu/libc.so.6+0x287f3)
        >  #2 0x000055d4a2da6c12 llvm::RegAlloc::assign(llvm::LiveInterval&)
        > /home/u/llvm-project/llvm/lib/CodeGen/RegAlloc.cpp:211:3
        """,
        "compiler-crash clang: Assertion `!VRM->hasPhys(Reg) && \"Duplicate assignment\"' failed."
            + " @RegAlloc.cpp:211 in Greedy Register Allocator {f}"
            + " [llvm::sys::PrintStackTrace(llvm::raw_ostream&, int), abort,"
            + " llvm::RegAlloc::assign(llvm::LiveInterval&)]");
  }

  @Test
  void gccsVerifierSaysWhatItFoundFirst() {
    reads(
        """
        a.c: In function 'f':
        a.c:3:1: error: definition in block 5 does not dominate use in block 4
        for SSA_NAME: _1 in statement:
        _2 = _1 + 1;
        during GIMPLE pass: pre
        a.c:3:1: internal compiler error: verify_ssa failed
        0x11a2b3c verify_ssa(bool, bool)
        \t../../gcc/tree-ssa.cc:1211
        """,
        "compiler-crash gcc: verify_ssa failed\n"
            + "definition in block 5 does not dominate use in block 4 in pre {f} [verify_ssa(bool,"
            + " bool)]");
  }

  @Test
  void theSwiftCompilerCanPrintItsStackInTwoWays() {
    reads(
        """
        Stack dump:
        0.\tProgram arguments: swift-frontend a.swift
        /usr/bin/swift-frontend(+0x61b51f3)[0x5590a61b51f3]
        /lib/x86_64-linux-gnu/libc.so.6(+0x42520)[0x7f0a3d242520]

        *** Signal 11: Backtracing from 0x5590a1... done ***

        *** Program crashed: Bad pointer dereference at 0x0000000000000008 ***

        Thread 0 "swift-frontend" crashed:

        0  0x00005590a1234567 <unknown> in swift-frontend
        """,
        "compiler-crash swift: Bad pointer dereference [swift-frontend+0x61b51f3,"
            + " libc.so.6+0x42520] [0x5590a1234567]");
  }

  @Test
  void theVerifiersComplaintNeedsNoFatalError() {
    reads(
        """
        Instruction does not dominate all uses!
          %3 = add i32 %1, 1
          %2 = mul i32 %3, 2
        error: could not compile `sail`
        """,
        "compiler-crash rustc: Instruction does not dominate all uses!");
    reads(
        """
        Invalid operand types for ICmp instruction!
          %2 = icmp eq i32 %0, %1
        opt: a.ll: error: input module is broken!
        """);
  }

  @Test
  void llvmOnWindowsAndInOtherPrograms() {
    reads(
        """
        Exception Code: 0xC0000005
         #0 0x00007ff700001000 C:\\Program Files\\LLVM\\bin\\clang.exe 0x1000 C:\\Program Files\\LLVM\\bin\\clang.exe 0x2000
        """,
        "compiler-crash clang [clang.exe+0x1000]");
    reads(
        """
        Signalled during AST worker action: Build AST
          Filename: a.cpp
        Exception Code: 0xC0000005
        """,
        "compiler-crash clangd");
    reads(
        """
        CLANGCOMPILE : fatal error : error in backend: no sail left
        clang.exe : error : clang frontend command failed with exit code 70
        """,
        "compiler-crash clang: no sail left");
    reads(
        """
        0.\tProgram arguments: clang-tidy a.cpp
        1 .\tASTMatcher: Processing 'misc-reef' against:
        """,
        "compiler-crash clang-tidy in misc-reef");
    reads(
        """
        void clang::Rig::hoist(): Assertion `mast' failed.`
        """,
        "compiler-crash: Assertion `mast' failed.");
    reads(
        """
        #7 0x0000560000001000 mlir::Rig::hoist() (/opt/sail-opt+0x1000)
        #8 0x0000560000002000 main (/opt/sail-opt+0x2000)
        """,
        "compiler-crash [mlir::Rig::hoist(), main]");
  }

  @Test
  void swiftGivesItsReasonInTheStackDump() {
    reads(
        """
        1.\tSwift version 6.2
        2.\tAbort: function hoist at Rig.cpp:12
        | The mast is missing
        """,
        "compiler-crash swift: The mast is missing @Rig.cpp:12");
    reads(
        """
        4.\tWhile deserializing SIL function "hoist"
        5.\t*** DESERIALIZATION FAILURE ***
        *** Some advice ***
        module 'Sail', builder version '6.0'
        no such mast
        """,
        "compiler-crash swift: DESERIALIZATION FAILURE\nno such mast");
    reads(
        """
        error: compile command failed due to signal 6
        <unknown>:0: error: fatal error encountered while reading from module 'Sail'; please submit a bug report
        """,
        "compiler-crash swift: fatal error encountered while reading from module 'Sail'");
    reads(
        """
        Swift Compiler Error: Command failed due to signal: Abort trap: 6
        """,
        "compiler-crash swift: Abort trap: 6");
  }

  @Test
  void rustcsStaleCacheIsOneFailure() {
    reads(
        """
        error: internal compiler error: encountered incremental compilation error with type_of(1-2)

        thread 'rustc' panicked at compiler/rustc_query_system/src/a.rs:7:9:
        Found unstable fingerprints for type_of(1-2): u8
        """,
        "compiler-crash rustc: encountered incremental compilation error with type_of(1-2)\n"
            + "Found unstable fingerprints for type_of(1-2): u8 @a.rs:7");
  }

  @Test
  void gccTranslatedBoldOrConfused() {
    reads(
        """
        a.c:3:1: interner Compiler-Fehler: Speicherzugriffsfehler
        """,
        "compiler-crash gcc: Speicherzugriffsfehler");
    reads(
        """
        **g++: internal compiler error**: Killed (program cc1plus)
        """,
        "compiler-crash gcc: Killed (program cc1plus)");
    reads(
        """
        a.c:3: error: unable to find a register to spill in class 'X'
        (insn 4 3 5 (nil))
        a.c:3: confused by earlier errors, bailing out
        """,
        "compiler-crash gcc: confused by earlier errors, bailing out\n"
            + "unable to find a register to spill in class 'X'");
  }

  @Test
  void msvcBehindATimeAndATab() {
    reads(
        """
        09:15:30:071\t4>a.cpp : fatal error C1001: Error interno.
        09:15:30:072\t4>  Archivo 'f:\\p2\\main.c', linea 28
        """,
        "compiler-crash cl: Error interno. @main.c:28");
  }

  @Test
  void whatTerminalsAndWebPagesAdd() {
    reads(
        """
        *** Bad machine code: No mast ***            [12/340]
        """,
        "compiler-crash: Bad machine code: No mast");
    reads(
        """
        /lib/libsail.so(hoist+0x3a)[0x7f0000001b0d]
        [ 41%] /lib/libsail.so(reef+0x2f)[0x7f00000048dd]
        """,
        "crash [hoist, reef]");
    reads(
        """
        a.c:2:5: internal compiler error: in hoist, at rig.c:98 Please submit a full bug report, with source.
        """,
        "compiler-crash gcc: in hoist, at rig.c:98 @rig.c:98");
  }

  @Test
  void aFragmentIsKnownByItsFunctions() {
    reads(
        """
        0  0x10105f648  __assert_rtn + 72
        1  0x100f93fac  ld::Rig::hoist() + 12
        """,
        "compiler-crash ld [__assert_rtn, ld::Rig::hoist()]");
  }

  @Test
  void swiftsFatalErrorIsItsNoteUnlessAVerifierSpoke() {
    reads(
        """
        <unknown>:0: error: fatal error encountered during compilation; please submit a bug report
        <unknown>:0: note: no mast
        """,
        "compiler-crash swift: no mast");
    reads(
        """
        Found ownership error?!
        <unknown>:0: error: fatal error encountered during compilation; please submit a bug report
        <unknown>:0: note: giving up
        """,
        "compiler-crash swift: Found ownership error?!");
  }
}
