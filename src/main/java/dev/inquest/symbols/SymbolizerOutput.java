package dev.inquest.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.Demangler;
import dev.inquest.platform.Parallel;
import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.SourceFrame;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Answers lines of addresses in llvm-symbolizer's default format. */
public final class SymbolizerOutput {
  private static final long NO_ADDRESS = Long.MIN_VALUE;
  private static final int BATCHES_PER_CORE = 32;
  private static final List<SourceFrame> UNKNOWN = List.of(SourceFrame.named(null));

  private final ModuleSymbols module;
  private final long base;
  private final Map<String, String> spellings = new ConcurrentHashMap<>();

  /** {@code relative}: addresses are offsets from the module's base, not link-time addresses. */
  public SymbolizerOutput(ModuleSymbols module, boolean relative) {
    this.module = module;
    base = relative ? 0 : module.imageBase();
  }

  public void write(List<String> lines, OutputStream out) throws IOException {
    var offsets = new Longs();
    for (String line : lines) {
      offsets.add(offset(line));
    }
    // In the order of their addresses, lookups find what they need in the processor's cache.
    int[] order = offsets.sortedIndexes();
    int batch = Math.max(order.length / (BATCHES_PER_CORE * Parallel.CORES), 1);
    byte[][] answers = new byte[order.length][];
    Parallel.forEach(
        Math.ceilDiv(order.length, batch),
        part -> {
          for (int i = part * batch; i < Math.min((part + 1) * batch, order.length); i++) {
            answers[order[i]] = answer(offsets.get(order[i])).getBytes(UTF_8);
          }
        });
    for (byte[] answer : answers) {
      out.write(answer);
    }
  }

  private String answer(long offset) {
    List<SourceFrame> frames = offset == NO_ADDRESS ? List.of() : module.lookup(offset);
    var text = new StringBuilder(512);
    for (SourceFrame frame : frames.isEmpty() ? UNKNOWN : frames) {
      text.append(frame.name() == null ? "??" : spelling(frame.name())).append('\n');
      text.append(frame.file() == null || frame.file().isEmpty() ? "??" : frame.file());
      text.append(':').append(frame.line()).append(':').append(frame.column()).append('\n');
    }
    return text.append('\n').toString();
  }

  private String spelling(String name) {
    return spellings.computeIfAbsent(name, Demangler::forStack);
  }

  private long offset(String line) {
    String text = line.replace("\uFEFF", "").strip();
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    int radix = hex ? 16 : text.startsWith("0") ? 8 : 10;
    try {
      return Long.parseUnsignedLong(text, hex ? 2 : 0, text.length(), radix) - base;
    } catch (NumberFormatException _) {
      return NO_ADDRESS;
    }
  }
}
