package dev.inquest.symbols.lookup;

import java.util.List;

/** A reader of one debug format. It parses only what a lookup needs; any thread may call it. */
public interface SymbolSource {
  /**
   * The frames at an offset from the module's base: inlined calls first, innermost first, then the
   * function that holds them. Empty when the offset is in no known function or line.
   *
   * @throws dev.inquest.binary.MalformedData if the part of the file that it needs is corrupt
   */
  List<SourceFrame> lookup(long offset);
}
