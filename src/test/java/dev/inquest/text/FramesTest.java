package dev.inquest.text;

import static dev.inquest.text.Reads.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.frames.FrameReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          ¬#3 0x4011 in a::operator/(int) /my dir/a.cpp:3:9¬ ¦ a::operator/(int) ¦ ¦ ¦ /my dir/a.cpp:3
          ¬#3 0x1004 in tack+0x18 (sail:arm64+0x100003f)¬ ¦ tack ¦ sail ¦ 100003f ¦
          ¬#3 0x7f1004 in libm.so.6¬ ¦ ¦ libm.so.6 ¦ ¦
          ¬#3 0x7f1004 /opt/lib/libsail.so+0x2dce¬ ¦ ¦ /opt/lib/libsail.so ¦ 2dce ¦
          ¬#3 0x7f1004 in reef a.cc:12 <libsail.so>+0x4f¬ ¦ reef ¦ libsail.so ¦ 4f ¦ a.cc:12
          ¬#3 0x7f1004 sail::Reef() [sail/reef.cc:12]¬ ¦ sail::Reef() ¦ ¦ ¦ sail/reef.cc:12
          ¬#3 0x00007ff6 (C:\\Program Files (x86)\\a.exe+0x17)¬ ¦ ¦ C:\\Program Files (x86)\\a.exe ¦ 17 ¦
          ¬#2 ~Lock lock.h:70:34 (libsail.so+0x3a8)¬ ¦ ~Lock ¦ libsail.so ¦ 3a8 ¦ lock.h:70
          ¬#0  operator+ (a=1, b="x) at y.c:9") at sum.h:46¬ ¦ operator+ ¦ ¦ ¦ sum.h:46
          ¬#1  0x00007f12 in f(int) const () from /lib/a.so¬ ¦ f(int) const ¦ /lib/a.so ¦ ¦
          ¬#1  0x00007f12 - 1 main - beacon¬ ¦ main ¦ beacon ¦ ¦
          ¬#1  0x00007f12 n/a (/app/beacon)¬ ¦ ¦ /app/beacon ¦ ¦
          ¬#1  0x00007f12 in ?? () at /lib64/libc.so.6¬ ¦ ¦ /lib64/libc.so.6 ¦ ¦
          ¬#1  0x00007f12 in  () at /lib64/libc.so.6¬ ¦ ¦ /lib64/libc.so.6 ¦ ¦
          0a ntdll!RtlUserThreadStart ¦ RtlUserThreadStart ¦ ntdll ¦ ¦
          4  0x00007f12 in reef (s=0x0) at sail.c:7 ¦ reef ¦ ¦ ¦ sail.c:7
          (4) reef lib/sail.c:7 ¦ reef ¦ ¦ ¦ lib/sail.c:7
          reef (lib/sail.c:7) ¦ reef ¦ ¦ ¦ lib/sail.c:7
          5: [/lib/libc.so.6(abort+0x12) [0x7f4a1c]] ¦ abort ¦ /lib/libc.so.6 ¦ ¦
          2: (Osd::tick()+0x12) [0x55d0aa] ¦ Osd::tick() ¦ ¦ ¦
          1: 0xb09980 node::Abort() [node] ¦ node::Abort() ¦ node ¦ ¦
          frame #1: c10::fail(int) + 0x42 (0x7f12 in /lib/libc10.so) ¦ c10::fail(int) ¦ /lib/libc10.so ¦ ¦
          frame #1: 0x1002 Tide Clock`-[Gauge draw](self=0x1) at Gauge.m:7:2 [opt] ¦ -[Gauge draw] ¦ Tide Clock ¦ ¦ Gauge.m:7
          3   Sonar  0x0000000100a1c7e0 Sonar + 4096 ¦ ¦ Sonar ¦ 1000 ¦
          1 [inlined] [system] 0x000055d1c0c7 sum(_:) in tide at /s/Sum.swift:5:2 ¦ sum(_:) ¦ tide ¦ ¦ /s/Sum.swift:5
          1  Tide.level.getter + 80 in libTide.so ¦ Tide.level.getter ¦ libTide.so ¦ ¦
          0> C:\\src\\sail.cpp(12): sail!reef+0x1A ¦ reef ¦ sail ¦ ¦ C:\\src\\sail.cpp:12
          2#      at :0 ¦ ¦ ¦ ¦
          0012ff30 00401a2b 00000001 00000002 00000003 sail!reef+0x1e (FPO: [1,0,0]) ¦ reef ¦ sail ¦ ¦
          00000016`f1f7b508 00007ffa`3672ecd1 : 00000000`00000000 00000212`a36edc80 00000016`f1f7bbc0 00007ffa`367dff00 : sail!reef+0x2 ¦ reef ¦ sail ¦ ¦
          sail.exe!reef(int n)  Line 12 + 0x1b bytes\tC++ ¦ reef(int n) ¦ sail.exe ¦ ¦ line 12
          sail.exe!reef(int n) Línea 12\tC++ ¦ reef(int n) ¦ sail.exe ¦ ¦ line 12
          Sail::~Sail() Line 47\tC++ ¦ Sail::~Sail() ¦ ¦ ¦ line 47
          1  libsail.so!Sail::reef [sail.cc : 12 + 0x3] ¦ Sail::reef ¦ libsail.so ¦ ¦ sail.cc:12
          1  ntdll.dll + 0x1fd91 ¦ ¦ ntdll.dll ¦ 1fd91 ¦
          0x00007FF6B2A41C35, C:\\bin\\llc.exe(0x00007FF6B2A00000) + 0x41C35 byte(s) ¦ ¦ C:\\bin\\llc.exe ¦ 41c35 ¦
          ¬#01 pc 0x000000000004e1c8  /app/base.apk!libsail.so (offset 0x3000) (reef+16)¬ ¦ reef ¦ /app/base.apk!libsail.so ¦ 4e1c8 ¦
          at libsail.0x4e1c8(Native Method) ¦ ¦ libsail.so ¦ 4e1c8 ¦
          @     0x7f673b3e94dd        144  sail::Reef() ¦ sail::Reef() ¦ ¦ ¦
          sail::Reef [0x00007FF6B2A41C35+18] (sail.cc:12) ¦ sail::Reef ¦ ¦ ¦ sail.cc:12
          J 4889 c2 org.sail.Reef.run(I)V (229 bytes) @ 0x00007fdd [0x00007fdd+0x528] ¦ org.sail.Reef.run ¦ ¦ ¦
          V  [libjvm.so+0x8282d2]  Threads::run()+0x302  (threads.cpp:45) ¦ Threads::run() ¦ libjvm.so ¦ 8282d2 ¦ threads.cpp:45
          """)
  void takesEachLayoutApart(
      String line, String function, String module, String offset, String place) {
    Frame frame = FrameReader.read(line).frame();
    assertThat(frame.function()).isEqualTo(function);
    assertThat(frame.module()).isEqualTo(module);
    assertThat(frame.offset() == null ? null : Long.toHexString(frame.offset())).isEqualTo(offset);
    assertThat(frame.location() == null ? null : frame.location().toString()).isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource({
    "tools/llc14-segv, true, true",
    "tools/glibc-backtrace-symbols, true, true",
    "tools/clang22-symbolizer-markup, true, true",
    "tools/gdb-stripped, false, true",
    "tools/jvm-hs-err, false, true",
    "reports/apple-translated-plus-json, false, true",
    "reports/swift-runtime-threads, false, true",
    "tools/asan-use-after-free-unsymbolized, false, false",
    "tools/valgrind-invalid-read, false, false",
    "reports/android-logcat-abort, false, false"
  })
  void knowsWhichAddressesFollowCalls(String name, boolean first, boolean second) {
    List<Frame> frames = failure(name).frames();
    assertThat(frames.get(0).returnAddress()).isEqualTo(first);
    assertThat(frames.get(1).returnAddress()).isEqualTo(second);
  }

  @Test
  void theFrameThatASignalInterruptedHasMadeNoCall() {
    assertThat(failure("reports/lld-two-crashes-thread").frames().subList(2, 5))
        .extracting(Frame::returnAddress)
        .containsExactly(true, false, true);
  }

  @Test
  void callsThatShareAnAddressAreInlinedUnlessTheyRecurse() {
    assertThat(failure("tools/asan-gcc-segv").frames().subList(0, 4))
        .extracting(Frame::inlined)
        .containsExactly(true, true, false, false);
    assertThat(
            Cases.failures("#0 0x401a in dig a.c:1\n#1 0x401a in dig a.c:1\n").getFirst().frames())
        .noneMatch(Frame::inlined);
  }

  @Test
  void winDbgGivesEachAddressOnTheLineBefore() {
    assertThat(failure("reports/windbg-k-inline").frames().get(3).address())
        .isEqualTo(0x7ff64a1c58e2L);
  }

  @Test
  void keepsWhatIdentifiesModules() {
    assertThat(failure("tools/asan-use-after-free-unsymbolized").modules())
        .extracting(LoadedModule::codeId)
        .containsExactly(
            "47df7e9c4543081063d95d46aa581e05512baf91", "f87f3a7b85ecfce76226e7540bdc6dff59f799d7");
    LoadedModule app = failure("reports/apple-translated-plus-json").modules().getFirst();
    assertThat(List.of(app.base(), app.size(), app.codeId()))
        .containsExactly(0x104000000L, 0x60000L, "5b1e7c2094ad3f68b0c37d2a61e8f495");
    assertThat(failure("tools/clang22-symbolizer-markup").modules())
        .anyMatch(module -> module.name().equals("libc.so.6") && module.base() == 0xda21f000L);
  }

  private static Failure failure(String name) {
    return Cases.failures(Cases.text(name)).getFirst();
  }

  @Test
  void framesInQuotes() {
    reads(
        """
        "backtrace": [
          "/lib/libc.so.6(+0x1200) [0x7f0000001200]",
          "abort()",
          "(Rig::hoist(int)+0x17) [0x550000003060]"
        ],
        """,
        "crash [libc.so.6+0x1200, abort, Rig::hoist(int)]");
    reads(
        """
        {"level":"fatal","stack":["#0 0x401000 in hoist rig.c:4","#1 0x401100 in main rig.c:9"],"pid":7}
        """,
        "crash [hoist, main]");
    reads(
        """
        "#0  0x00401000 in hoist () at rig.c:4
        #1  0x00401100 in main () at rig.c:9"
        """,
        "crash [hoist, main]");
    reads(
        """
        "hoist the sail",
        "1: then reef"
        """);
  }
}
