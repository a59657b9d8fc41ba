package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that a kill or a full disk leaves either the old content or the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** As {@code write}, for a file whose name is all that the user needs to hear of a failure. */
  public static void save(Path file, String text) {
    try {
      write(file, text);
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] bytes) throws IOException {
    write(file, out -> out.write(bytes));
  }

  public static void write(Path file, Content content) throws IOException {
    Path target = file.toAbsolutePath();
    Files.createDirectories(target.resolveSibling("."));
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path partial = target.resolveSibling("." + unique + ".partial");
    try {
      try (var out =
          new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
        content.writeTo(out);
      }
      try (var channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
