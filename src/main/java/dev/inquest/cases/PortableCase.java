package dev.inquest.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.Case;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A case as one {@code .inquest} file: a zip of the case and the files that it refers to. It may
 * come from a stranger, so each path in it means an entry of the zip, or nothing.
 */
public final class PortableCase {
  public static final String EXTENSION = ".inquest";

  private static final String CASE_ENTRY = "inquest-case.json";
  private static final int FIRST_NAME_OFFSET = 30;
  private static final long CASE_LIMIT = 256L << 20;
  private static final long FILES_LIMIT = 16L << 30;
  private static final int ENTRY_LIMIT = 10_000;

  private final ZipFile zip;
  private final Path target;
  private final Map<String, String> unpacked = new HashMap<>();
  private long room = FILES_LIMIT;

  private PortableCase(ZipFile zip, Path target) {
    this.zip = zip;
    this.target = target;
  }

  /** Tells from the content. */
  public static boolean is(Path file) {
    byte[] name = CASE_ENTRY.getBytes(UTF_8);
    int length = FIRST_NAME_OFFSET + name.length;
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (var in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(length);
      return head.length == length
          && head[0] == 'P'
          && head[1] == 'K'
          && Arrays.equals(head, FIRST_NAME_OFFSET, length, name, 0, name.length);
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Writes a case whose paths are the keys of {@code files}. Leaves {@code out} open. */
  public static void write(Case subject, Map<String, AtomicFiles.Content> files, OutputStream out)
      throws IOException {
    var zip = new ZipOutputStream(out);
    zip.putNextEntry(new ZipEntry(CASE_ENTRY));
    CaseFormat.write(subject, zip);
    for (var file : files.entrySet()) {
      zip.putNextEntry(new ZipEntry(file.getKey()));
      file.getValue().writeTo(zip);
    }
    zip.finish();
  }

  /** Reads the file as the new case {@code id}, and unpacks its files into {@code folder}. */
  public static Case open(Path file, String id, Path folder) {
    try (var zip = new ZipFile(file.toFile())) {
      ZipEntry entry = zip.getEntry(CASE_ENTRY);
      if (entry == null) {
        throw CaseFormat.damaged(file.toString(), "it holds no case");
      }
      if (entry.getSize() > CASE_LIMIT || zip.size() > ENTRY_LIMIT) {
        throw new UserError(file + " is past the limits of a case: 256 MiB and 10,000 files.");
      }
      Case subject = CaseFormat.read(content(zip, entry), file.toString());
      return CasePaths.moved(subject, new PortableCase(zip, folder)::unpack).withId(id);
    } catch (ZipException e) {
      throw CaseFormat.damaged(file.toString(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw UserError.cannot("open " + file, e);
    } catch (UncheckedIOException e) {
      throw new UserError("Cannot unpack " + file + ": " + e.getMessage(), e);
    }
  }

  /** A name that any system can create, and that cannot leave its folder or pass for an option. */
  public static String safeName(String path) {
    String name = ForeignPaths.fileName(path).replaceAll("[^\\p{L}\\p{N}._+-]", "_");
    name = name.substring(Math.max(0, name.length() - 80));
    return name.matches("(?i)[.-].*|(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?|") ? "_" + name : name;
  }

  private @Nullable String unpack(String name) {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null || unpacked.containsKey(name)) {
      return unpacked.get(name);
    }
    if (entry.getSize() < 0 || entry.getSize() > room) {
      throw new UserError(zip.getName() + " unpacks to more than the limit of 16 GiB.");
    }
    room -= entry.getSize();
    Path file = target.resolve(String.valueOf(unpacked.size())).resolve(safeName(name));
    try (var in = content(zip, entry)) {
      AtomicFiles.write(file, in::transferTo);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    unpacked.put(name, file.toString());
    return file.toString();
  }

  /** No more than the entry says that it holds. */
  private static InputStream content(ZipFile zip, ZipEntry entry) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setMaxCount(entry.getSize())
        .get();
  }
}
