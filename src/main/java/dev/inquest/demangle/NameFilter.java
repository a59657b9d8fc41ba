package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.spelling.Spelling;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a stream with its names demangled, and every other byte as it was.
 *
 * <p>Each thread reads a batch of whole lines, demangles it, and writes it when its turn comes. A
 * batch is only what has already arrived, so someone who types a line gets the answer at once.
 */
public final class NameFilter {
  private static final int BATCH_BYTES = 1 << 16;

  /** A longer line is cut, between two words if it has two. */
  private static final int MAX_LINE_BYTES = 16 << 20;

  private static final int MAX_THREADS = 4;

  private final InputStream source;
  private final OutputStream sink;
  private final boolean brief;

  private final Object reading = new Object();
  private byte[] unfinishedLine = {};
  private boolean ended;
  private long batchesRead;

  private final Object writing = new Object();
  private long batchesWritten;
  private @Nullable Throwable failure;

  private NameFilter(InputStream source, OutputStream sink, boolean brief) {
    this.source = source;
    this.sink = sink;
    this.brief = brief;
  }

  /** With {@code brief}, names are given in their short form. */
  public static void run(InputStream source, OutputStream sink, boolean brief) throws IOException {
    new NameFilter(asUtf8(source), sink, brief).run();
  }

  /** PowerShell saves a program's output as UTF-16. */
  private static InputStream asUtf8(InputStream source) throws IOException {
    var text = new PushbackInputStream(source, 2);
    byte[] mark = text.readNBytes(2);
    text.unread(mark);
    return mark.length == 2 && mark[0] == (byte) 0xff && mark[1] == (byte) 0xfe
        ? ReaderInputStream.builder()
            .setReader(new InputStreamReader(text, UTF_16))
            .setCharset(UTF_8)
            .get()
        : text;
  }

  /** As {@link #run}, for a string. */
  public static String apply(String text, boolean brief) throws IOException {
    var result = new ByteArrayOutputStream();
    run(new ByteArrayInputStream(text.getBytes(UTF_8)), result, brief);
    return result.toString(UTF_8);
  }

  private void run() throws IOException {
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()); i++) {
      helpers.add(Thread.ofPlatform().daemon().name("demangle").start(new Worker()));
    }
    new Worker().run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
    synchronized (writing) {
      // Not a pattern switch, which generates ten classes on its first use.
      if (failure instanceof IOException e) {
        throw e;
      } else if (failure != null) {
        throw new IllegalStateException(failure);
      }
    }
  }

  private final class Worker implements Runnable {
    private final Output out = new Output();
    private final NameScanner scanner = new NameScanner(out);
    private byte[] batch = new byte[BATCH_BYTES];
    private int length;
    private long number;

    @Override
    public void run() {
      try {
        while (read()) {
          demangle();
          write();
          synchronized (writing) {
            batchesWritten++;
            writing.notifyAll();
          }
        }
      } catch (IOException | InterruptedException | RuntimeException | Error e) {
        synchronized (writing) {
          failure = failure == null ? e : failure;
          writing.notifyAll();
        }
      }
    }

    private boolean read() throws IOException {
      synchronized (reading) {
        int filled = unfinishedLine.length;
        batch = filled < batch.length ? batch : new byte[2 * filled];
        System.arraycopy(unfinishedLine, 0, batch, 0, filled);
        length = 0;
        while (length == 0 && !ended) {
          if (filled == batch.length) {
            batch = Arrays.copyOf(batch, 2 * filled);
          }
          int count = source.read(batch, filled, Math.min(BATCH_BYTES, batch.length - filled));
          ended = count < 0;
          length = ended ? filled : cut(filled, filled + count);
          filled += Math.max(count, 0);
        }
        unfinishedLine = Arrays.copyOfRange(batch, length, filled);
        number = batchesRead++;
        return length > 0;
      }
    }

    /** The end of the last whole line among the bytes just read, or zero if there is none. */
    private int cut(int from, int to) {
      boolean tooLong = to > MAX_LINE_BYTES;
      for (int at = to; at > from; at--) {
        if (batch[at - 1] == '\n' || (tooLong && batch[at - 1] >= 0 && batch[at - 1] <= ' ')) {
          return at;
        }
      }
      return tooLong ? to : 0;
    }

    private void demangle() throws IOException, InterruptedException {
      scanner.reset(batch, 0, length);
      for (int done = 0; done < length; ) {
        done = copyNext(done);
        if (out.size() > Output.MAX_NAME_BYTES) {
          write();
        }
      }
    }

    /** Copies up to the end of the next word that looks mangled, and returns where that is. */
    private int copyNext(int from) {
      if (!scanner.seek()) {
        copyText(from, length);
        return length;
      }
      copyText(from, scanner.start);
      int mark = out.size();
      if (!scanner.demangle()) {
        out.add(batch, scanner.start, scanner.end);
      } else if (brief) {
        out.addUnicode(Spelling.of(out.cut(mark)).shortForm());
      }
      return scanner.end;
    }

    /** With {@code brief}, a line that is one demangled name is shortened too. */
    private void copyText(int from, int to) {
      int done = from;
      for (int start = from, end = from; brief && start < to; start = ++end) {
        while (end < to && !endsLine(end)) {
          end++;
        }
        if (end > start && (start == 0 || endsLine(start - 1)) && endsLine(end)) {
          var line = Spelling.of(new String(batch, start, end - start, UTF_8));
          if (batch[start] > ' ' && line.isOnlyAName()) {
            out.add(batch, done, start).addUnicode(line.shortForm());
            done = end;
          }
        }
      }
      out.add(batch, done, to);
    }

    private boolean endsLine(int at) {
      return at == length || batch[at] == '\n' || batch[at] == '\r';
    }

    private void write() throws IOException, InterruptedException {
      synchronized (writing) {
        while (batchesWritten != number && failure == null) {
          writing.wait();
        }
        if (failure != null) {
          throw new IOException(failure);
        }
      }
      out.drainTo(sink);
      sink.flush();
    }
  }
}
