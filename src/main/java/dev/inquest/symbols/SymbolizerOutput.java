package dev.inquest.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.Demangler;
import dev.inquest.platform.Parallel;
import dev.inquest.symbols.lookup.SourceFrame;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Answers lines of addresses in llvm-symbolizer's default format. */
public final class SymbolizerOutput {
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
    byte[][] answers = new byte[lines.size()][];
    Parallel.forEach(answers.length, i -> answers[i] = answer(lines.get(i)).getBytes(UTF_8));
    for (byte[] answer : answers) {
      out.write(answer);
    }
  }

  private String answer(String line) {
    Long address = parse(line.replace("\uFEFF", "").strip());
    List<SourceFrame> frames = address == null ? List.of() : module.lookup(address - base);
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

  private static @Nullable Long parse(String text) {
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    int radix = hex ? 16 : text.startsWith("0") ? 8 : 10;
    try {
      return Long.parseUnsignedLong(text, hex ? 2 : 0, text.length(), radix);
    } catch (NumberFormatException _) {
      return null;
    }
  }
}
