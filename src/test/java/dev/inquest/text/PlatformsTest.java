package dev.inquest.text;

import static dev.inquest.text.Reads.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import org.junit.jupiter.api.Test;

class PlatformsTest {
  @Test
  void theThreadThatCrashedMayHaveOneFrame() {
    reads(
        """
        Program terminated with signal SIGSEGV, Segmentation fault.
        #0  main () at a.c:15
        [Current thread is 1 (Thread 0x7f10 (LWP 30))]

        Thread 2 (Thread 0x7f20 (LWP 31)):
        #0  0x00007f11 in pause () at pause.c:29
        #1  0x00007f12 in idle () at a.c:3

        Thread 1 (Thread 0x7f10 (LWP 30)):
        #0  main () at a.c:15
        """,
        "crash: SIGSEGV, Segmentation fault [main] [pause, idle]");
  }

  @Test
  void lookingRoundInGdbAddsNoFailure() {
    reads(
        """
        Program received signal SIGSEGV, Segmentation fault.
        (gdb) bt
        #0  hoist (s=0x0) at a.c:3
        #1  0x00005511 in main () at a.c:9
        (gdb) thread 2
        [Switching to thread 2 (Thread 0x7f20 (LWP 31))]
        #0  0x00007f11 in pause () at pause.c:29
        (gdb) bt
        #0  0x00007f11 in pause () at pause.c:29
        #1  0x00007f12 in idle () at a.c:5

        So this is where it goes wrong:

        > #1  0x00005511 in main () at a.c:9
        """,
        "crash: SIGSEGV, Segmentation fault [hoist, main] [pause, idle]");
  }

  @Test
  void aWinDbgSessionIsOneFailure() {
    reads(
        """
        (94.bf0): Break instruction exception - code 80000003 (first chance)
        0:000> g
        """
            + "ModLoad: 00400000 00410000   a.dll\n".repeat(20)
            + """
            (94.bf0): Access violation - code c0000005 (first chance)
            0:000> !analyze -v
               ExceptionCode: c0000005 (Access violation)
            STACK_TEXT:
            002ada98 00df2387 082104e8 002ae2f0 002ae2f0 sail!hoist+0x9
            002adabc 00de7d13 09b00310 00de94fa 002adad8 sail!main+0x17

            FAULTING_SOURCE_CODE:
              72: sail::Height
              73: sail::hoist(int n)
            0:000> k
            ChildEBP RetAddr
            002ada98 00df2387 sail!hoist+0x9
            002adabc 00de7d13 sail!main+0x17
            """,
        "crash: Access violation [hoist, main]");
  }

  @Test
  void visualStudioHidesSomeFrames() {
    reads(
        "\tsail.exe!hoist() Line 4\tC++\n\t[External Code]\t\n\tsail.exe!main() Line 9\tC++\n",
        "crash [hoist(), main()]");
  }

  @Test
  void thePlayConsoleNumbersEveryFrameZero() {
    reads(
        """
        "main" prio=5 tid=1 Native
          #00  pc 00000000000d11d4  /lib64/libc.so (abort+4)
          #00  pc 0000000000006214  /lib/libsail.so
        "Saver" daemon prio=5 tid=15 Native
          #00  pc 000000000008033c  /lib64/libc.so (syscall+28)
        """,
        "crash [abort, libsail.so+0x6214] [syscall]");
  }

  @Test
  void anIpsFileThatWasCutShort() {
    String text =
        """
        {"app_name":"Sonar","bug_type":"309"}
        {
          "procName" : "Sonar",
          "exception" : {"type":"EXC_CRASH","signal":"SIGABRT"},
          "asi" : {"libsystem_c.dylib":["Assertion failed: (n), function ping, file a.c, line 7."]},
          "faultingThread" : 1,
          "threads" : [{"frames":[{"symbol":"wait"}]},{"frames":[{"symbol":"abort"},{"symbol":"ping"},{"sym
        """;
    reads(
        text,
        "crash: Assertion failed: (n)\nEXC_CRASH (SIGABRT) @a.c:7 [abort, ping, (unknown)] [wait]");
  }

  @Test
  void keepsTheSignalItsAddressAndTheRegisters() {
    Failure apple = Cases.failures(Cases.text("reports/apple-translated-plus-json")).getFirst();
    assertThat(apple.details())
        .containsEntry(Failure.SIGNAL, "SIGSEGV")
        .containsEntry(Failure.FAULT_ADDRESS, "0x20");
    assertThat(apple.stacks().getFirst().registers()).containsEntry("x3", 0x10L);
  }

  @Test
  void euStackCanGiveEachFramesModule() {
    Failure failure =
        Cases.failures(
                """
                TID 8:
                #0  0x00005555555553dc     main - sail
                    [32dd5c0b]@0x555555554000+0x13dc
                    /src/a.c:15:7
                """)
            .getFirst();
    assertThat(failure.frames().getFirst().offset()).isEqualTo(0x13dc);
    assertThat(failure.frames().getFirst().location().brief()).isEqualTo("a.c:15");
    assertThat(failure.modules().getFirst().codeId()).isEqualTo("32dd5c0b");
  }

  @Test
  void breakpadsStackwalk() {
    reads(
        """
        Crash reason:  SIGSEGV /SEGV_MAPERR

        Thread 0 (crashed)
         0  sail!hoist [a.c : 3 + 0x1]
            Found by: context
         1  libc.so.6 + 0x1fd9
        """,
        "crash: SIGSEGV /SEGV_MAPERR [hoist, libc.so.6+0x1fd9]");
  }

  @Test
  void theJvmsHeadOnOneLine() {
    reads(
        "# An error has been detected: # # SIGSEGV (0xb) at pc=0x4177, pid=21 # # Problematic"
            + " frame: # C [libsail.so+0x9d7]",
        "crash: SIGSEGV [libsail.so+0x9d7]");
  }

  @Test
  void anIosReportWithAnExceptionsBacktrace() {
    reads(
        """
        Process:             Sonar [812]
        Exception Type:  EXC_CRASH (SIGABRT)
        Exception Codes: 0x0000000000000000, 0x0000000000000000
        Triggered by Thread:  0

        Last Exception Backtrace:
        0   CoreFoundation                \t0x1a2b3c4d5 __exceptionPreprocess + 164 (NSException.m:202)
        1   Sonar                         \t0x100a1c7e0 0x100a10000 + 51168

        Thread 0 name:  Dispatch queue: com.apple.main-thread
        Thread 0 Crashed:
        0   libsystem_kernel.dylib        \t0x00000001e1f2a42c __pthread_kill + 8 (:-1)
        1   libsystem_c.dylib             \t0x00000001a9d1eba0 abort + 180 (abort.c:118)
        2   Sonar                         \t0x0000000100a1c900 closure #1 in Ping.send(_:) + 88 (<compiler-generated>:0)
        3   ???                           \t0x0000000100a1c999 0x0 + 4305570201

        Thread 1:
        0   libsystem_pthread.dylib       \t0x00000001f2b0a9fc start_wqthread + 0
        """,
        "crash: EXC_CRASH (SIGABRT) [__pthread_kill, abort, closure #1 in Ping.send(_:),"
            + " 0x100a1c999] [__exceptionPreprocess, Sonar+0xc7e0] [start_wqthread]");
  }

  @Test
  void visualStudioCanGiveEachFramesFile() {
    String text =
        """
        galley.exe!Stove::light() Line 12
        \tat C:\\src\\stove.cpp(12)
        galley.exe!main() Line 5
        \tat C:\\src\\main.cpp(5)
        """;
    assertThat(Cases.failures(text).getFirst().frames())
        .extracting(frame -> frame.location().brief())
        .containsExactly("stove.cpp:12", "main.cpp:5");
  }

  @Test
  void whereWinDbgStoppedIsAFrame() {
    reads(
        """
        (1a.2b): Access violation - code c0000005 (!!! second chance !!!)
        sail!Rig::hoist+0x16:
        00007ff9`00003bc6 8b01 mov eax,dword ptr [rcx]
        """,
        "crash: Access violation [Rig::hoist]");
  }
}
