package dev.inquest.platform;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Finds the qemu-user that runs an ELF program for another processor. */
public final class Emulator {
  // Offsets in the ELF header.
  private static final int CLASS = 4;
  private static final int DATA = 5;
  private static final int MACHINE = 18;

  /** The program is for a processor that nothing here can run. */
  public static final class Missing extends UserError {
    Missing(String processor) {
      super("The program is for " + processor + ", and cannot be run here. Install qemu-user");
    }
  }

  private Emulator() {}

  /** The words that go before the program; none if this machine runs it. */
  public static List<String> of(Path program) throws IOException {
    if (!Files.isRegularFile(program, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    String processor;
    try (InputStream in = Files.newInputStream(program)) {
      processor = processor(in.readNBytes(MACHINE + 2));
    }
    String host = Host.processor();
    if (processor.isEmpty()
        || processor.equals(host)
        || (processor.equals("i386") && host.equals("x86_64"))) {
      return List.of();
    }
    Path qemu =
        Processes.find("qemu-" + processor)
            .or(() -> Processes.find("qemu-" + processor + "-static"))
            .orElseThrow(() -> new Missing(processor));
    // Where Debian and Fedora keep the libraries of a cross compiler.
    String triple =
        processor.replace("ppc", "powerpc")
            + "-linux-gnu"
            + (processor.equals("arm") ? "eabihf" : "");
    Path libraries = Path.of("/usr", triple);
    return Files.isDirectory(libraries)
        ? List.of(qemu.toString(), "-L", libraries.toString())
        : List.of(qemu.toString());
  }

  /** The e_machine of an ELF header, as qemu names it; empty for another kind of file. */
  static String processor(byte[] header) {
    if (header.length < MACHINE + 2
        || !new String(header, 0, 4, StandardCharsets.ISO_8859_1).equals("\177ELF")) {
      return "";
    }
    boolean wide = header[CLASS] == 2;
    boolean little = header[DATA] == 1;
    int machine =
        ByteBuffer.wrap(header)
            .order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
            .getShort(MACHINE);
    return switch (machine) {
      case 3 -> "i386";
      case 8 -> (wide ? "mips64" : "mips") + (little ? "el" : "");
      case 20 -> "ppc";
      case 21 -> little ? "ppc64le" : "ppc64";
      case 22 -> "s390x";
      case 40 -> little ? "arm" : "armeb";
      case 43 -> "sparc64";
      case 62 -> "x86_64";
      case 164 -> "hexagon";
      case 183 -> little ? "aarch64" : "aarch64_be";
      case 243 -> wide ? "riscv64" : "riscv32";
      case 258 -> "loongarch64";
      default -> "ELF machine " + machine;
    };
  }
}
