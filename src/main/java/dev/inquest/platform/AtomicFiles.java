package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes files so that a kill or a full disk leaves either the old content or the new. A symbolic
 * link is replaced, never followed.
 */
public final class AtomicFiles {
  private AtomicFiles() {}

  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** As {@code write}, but a failure is a {@link UserError} that names the file. */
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
        keepPermissions(target, partial);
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

  /** A file that only its owner could read must not become public by being replaced. */
  private static void keepPermissions(Path old, Path replacement) throws IOException {
    var view = Files.getFileAttributeView(replacement, PosixFileAttributeView.class);
    if (view != null && Files.isRegularFile(old, LinkOption.NOFOLLOW_LINKS)) {
      Set<PosixFilePermission> permissions = new HashSet<>(Files.getPosixFilePermissions(old));
      permissions.add(PosixFilePermission.OWNER_WRITE);
      if (!permissions.equals(view.readAttributes().permissions())) {
        view.setPermissions(permissions);
      }
    }
  }
}
