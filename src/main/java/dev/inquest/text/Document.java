package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.binary.Bytes;
import dev.inquest.model.Span;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A named text of any size. Spans are offsets into its bytes.
 *
 * @param bytes UTF-8, with no byte order mark
 */
public record Document(String name, Bytes bytes) {
  /** The largest file that is opened. */
  public static final long SIZE_LIMIT = 16L << 30;

  public static Document of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  /** From UTF-8, or from UTF-16 with a byte order mark, as PowerShell saves it. */
  public static Document of(String name, byte[] content) {
    Bytes bytes = Bytes.of(content);
    return isUtf16(bytes) ? of(name, new String(content, UTF_16)) : withoutMark(name, bytes);
  }

  /** Maps a file in either of the encodings of {@link #of(String, byte[])}. */
  public static Document open(String name, Path file) {
    try {
      if (Files.size(file) > SIZE_LIMIT) {
        throw new UserError(
            file + " is larger than " + (SIZE_LIMIT >> 30) + " GiB. Split it, or cut it down.");
      }
      Bytes bytes = Bytes.map(file);
      return isUtf16(bytes) ? new Document(name, transcoded(file)) : withoutMark(name, bytes);
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Whether the bytes start with a UTF-16 byte order mark: they are text, despite their zeros. */
  public static boolean isUtf16(Bytes bytes) {
    return bytes.size() >= 2 && (bytes.u16(0) == 0xfeff || bytes.u16(0) == 0xfffe);
  }

  public long size() {
    return bytes.size();
  }

  public String text(long start, long end) {
    return bytes.utf8(start, Math.toIntExact(end - start));
  }

  public String text(Span span) {
    return text(span.start(), span.end());
  }

  /** The offset of the first byte of the line that holds {@code offset}. */
  public long lineStart(long offset) {
    long at = offset;
    while (at > 0 && bytes.u8(at - 1) != '\n') {
      at--;
    }
    return at;
  }

  private static Document withoutMark(String name, Bytes bytes) {
    boolean marked = bytes.size() >= 3 && bytes.utf8(0, 3).equals("\ufeff");
    return new Document(name, marked ? bytes.from(3) : bytes);
  }

  /** Converts UTF-16 to UTF-8 in a temporary file, which keeps a large log off the heap. */
  private static Bytes transcoded(Path file) throws IOException {
    Path copy = Files.createTempFile("inquest", ".txt");

    try (var in = new InputStreamReader(Files.newInputStream(file), UTF_16);
        var out = Files.newBufferedWriter(copy)) {
      in.transferTo(out);
    }
    return Bytes.mapAndDelete(copy);
  }
}
