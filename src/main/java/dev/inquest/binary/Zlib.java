package dev.inquest.binary;

import dev.inquest.platform.Parallel;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.zip.Adler32;

/**
 * Inflates a zlib stream, a large one in pieces on all cores. The sink gets the output in order.
 */
final class Zlib {
  private static final int HEADER = 2;
  private static final int PIECE = 12 << 20;
  private static final int BUFFER = 1 << 18;

  /** How many buffers a piece may fill before it waits for the earlier pieces to be delivered. */
  private static final int LONGEST_BACKLOG = 128;

  /** Where a piece starts. If no block boundary is found there, the piece before it covers it. */
  private record Start(DeflateRun run, long position) {}

  private final Bytes stream;
  private final int pieceSize;
  private final Consumer<ByteBuffer> sink;
  private final Adler32 checksum = new Adler32();
  private final Queue<ByteBuffer> spare = new ConcurrentLinkedQueue<>();
  private final List<Lazy<Optional<Start>>> starts = new ArrayList<>();

  /** Each completes when the pieces before it have ended, with whether they succeeded. */
  private final List<CompletableFuture<Boolean>> turns = new ArrayList<>();

  private Zlib(Bytes stream, int pieceSize, Consumer<ByteBuffer> sink) {
    this.stream = stream;
    this.pieceSize = pieceSize;
    this.sink = sink;
  }

  static void inflate(Bytes stream, Consumer<ByteBuffer> sink) {
    inflate(stream, Parallel.CORES > 1 ? PIECE : Integer.MAX_VALUE, sink);
  }

  static void inflate(Bytes stream, int pieceSize, Consumer<ByteBuffer> sink) {
    new Zlib(stream, pieceSize, sink).run();
  }

  private void run() {
    int pieces = (int) Math.max(stream.size() / pieceSize, 1);
    turns.add(CompletableFuture.completedFuture(true));
    for (int i = 0; i < pieces; i++) {
      long from = stream.size() / pieces * i;
      starts.add(new Lazy<>(() -> enter(from)));
      turns.add(new CompletableFuture<>());
    }
    Parallel.forEach(
        pieces,
        i -> {
          try {
            starts.get(i).get().ifPresent(start -> inflatePiece(i, start.run));
            turns.get(i + 1).complete(turns.get(i).join());
          } finally {
            turns.get(i + 1).complete(false);
          }
        });
  }

  private Optional<Start> enter(long from) {
    Optional<DeflateRun> run =
        from == 0
            ? Optional.of(new DeflateRun(stream, HEADER))
            : DeflateRun.between(stream, from, from + pieceSize / 4);
    return run.map(entered -> new Start(entered, entered.position()));
  }

  private void inflatePiece(int index, DeflateRun run) {
    try (run) {
      long end = endOf(index);
      var backlog = new ArrayDeque<ByteBuffer>();
      for (boolean more = true; more; ) {
        ByteBuffer buffer = buffer();
        more = run.inflate(buffer, end);
        backlog.add(buffer);
        if (!more || backlog.size() == LONGEST_BACKLOG || turns.get(index).isDone()) {
          if (!turns.get(index).join()) {
            return;
          }
          deliver(backlog);
        }
      }
      if (end == stream.size()
          && (!run.finished()
              || new Cursor(stream, run.position(), true).u32() != checksum.getValue())) {
        throw Compression.corrupt();
      }
    }
  }

  private long endOf(int index) {
    for (Lazy<Optional<Start>> next : starts.subList(index + 1, starts.size())) {
      if (next.get().isPresent()) {
        return next.get().get().position;
      }
    }
    return stream.size();
  }

  private ByteBuffer buffer() {
    ByteBuffer buffer = spare.poll();
    return buffer != null
        ? buffer
        : ByteBuffer.allocateDirect((int) Math.min(4 * stream.size() + 64, BUFFER));
  }

  private void deliver(Queue<ByteBuffer> backlog) {
    for (ByteBuffer buffer; (buffer = backlog.poll()) != null; spare.add(buffer)) {
      checksum.update(buffer.duplicate());
      sink.accept(buffer);
    }
  }
}
