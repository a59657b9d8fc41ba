package dev.inquest.dump;

import static dev.inquest.dump.MinidumpBuilder.STACK;
import static dev.inquest.dump.MinidumpBuilder.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.binary.Bytes;
import dev.inquest.model.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables and {@code what()} are a real compiler's; the dump around them is put together. */
class MsvcExceptionTest {
  private static final long BASE = 0x140000000L;
  private static final String SOURCE =
      """
      namespace std {
      class exception {
       public:
        virtual ~exception() {}
        virtual const char* what() const { return text ? text : "Unknown exception"; }
        const char* text;
      };
      }
      namespace shop {
      struct Tagged { virtual ~Tagged() {} };
      struct SoldOut : Tagged, std::exception {};
      }
      extern "C" void start() { throw shop::SoldOut(); }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void theTypeAndTextAreRead(boolean unhandled) throws IOException {
    Files.writeString(folder.resolve("shop.cpp"), SOURCE);
    RealTools.run(
        folder,
        RealTools.need("clang-19"),
        "--target=x86_64-pc-windows-msvc",
        "-O1",
        "-c",
        "shop.cpp",
        "-o",
        "shop.obj");
    RealTools.run(
        folder,
        RealTools.need("lld-link-19"),
        "shop.obj",
        "/entry:start",
        "/subsystem:console",
        "/nodefaultlib",
        "/force:unresolved",
        "/debug:symtab",
        "/out:shop.exe");
    Bytes file = Bytes.of(Files.readAllBytes(folder.resolve("shop.exe")));
    String symbols = RealTools.run(folder, RealTools.need("llvm-nm-19"), "shop.exe");
    long header = file.u32(0x3c);
    long throwInfo = address(symbols, "_TI3?AUSoldOut");
    byte[] record =
        pack(
            0xe06d7363,
            1,
            0L,
            BASE + 0x1000,
            4,
            0,
            0x19930520L,
            STACK,
            throwInfo,
            BASE,
            new byte[88]);
    var dump =
        new MinidumpBuilder(MinidumpBuilder.X64, MinidumpBuilder.WINDOWS)
            .module("C:\\shop.exe", BASE, file.i32(header + 80), file.i32(header + 8))
            .thread(
                BASE + 0x1000,
                0,
                0,
                0L,
                address(symbols, "??_7SoldOut@shop@@6Bexception"),
                STACK + 24,
                "no apples left\0\0".getBytes(UTF_8),
                unhandled ? new byte[8] : record);
    if (unhandled) {
      dump.exception(record);
    } else {
      dump.exception(0xc0000409, 0, BASE + 0x1000, 7, 0);
    }

    Failure failure =
        DumpFixtures.failure(folder.resolve("home"), dump.withoutDebugIds().writeTo(folder));
    String thrown = "shop::SoldOut: no apples left";
    if (unhandled) {
      assertThat(failure.message()).isEqualTo("Unhandled C++ exception of type " + thrown);
    } else {
      // No frame here says that terminate was called.
      assertThat(failure.details()).containsEntry("Last exception", thrown);
    }
  }

  private static long address(String symbols, String name) {
    return Long.parseLong(
        symbols
            .lines()
            .filter(line -> line.contains(" " + name))
            .findFirst()
            .orElseThrow()
            .split(" ", 2)[0],
        16);
  }
}
