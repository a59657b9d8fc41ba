package dev.inquest.symbols;

import dev.inquest.binary.Lazy;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MalformedData;
import dev.inquest.binary.Pe;
import dev.inquest.platform.Parallel;
import dev.inquest.symbols.dwarf.Dwarf;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import dev.inquest.symbols.pdb.Pdb;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Looks addresses up in all the files of one build. A corrupt part is noted and skipped. */
final class BuildReader implements SymbolSource {
  private static final int MOST_PROBLEMS = 20;

  private final @Nullable SymbolFile linesFile;
  private final Lazy<SymbolSource> lines;
  private final List<SymbolFile> tables;
  private final Set<String> problems = new ConcurrentSkipListSet<>();

  /** {@code tables} are the files whose symbol tables are asked, in turn. */
  BuildReader(SymbolLocations locations, ModuleFiles files, List<SymbolFile> tables) {
    linesFile = files.lines();
    // A PDB has all the exports among its public symbols.
    boolean pdb = linesFile != null && linesFile.source instanceof Pdb;
    this.tables =
        tables.stream()
            .filter(file -> !(pdb && file.binary instanceof Pe pe && !pe.hasSymbolTable()))
            .toList();
    lines = new Lazy<>(() -> open(locations, files));
  }

  private SymbolSource open(SymbolLocations locations, ModuleFiles files) {
    SymbolFile file = linesFile;
    if (file == null || file.binary == null) {
      return file != null && file.source != null ? file.source : _ -> List.of();
    }
    locations.progress.report("Reading " + file.path.getFileName(), -1);
    return new Dwarf(file.binary, new Companions(locations, files, this::note));
  }

  /** Inflates the DWARF and sorts the symbol table in parallel. Other formats need neither. */
  void prepare() {
    if (isDwarf()) {
      Parallel.forEach(
          2,
          part -> {
            var _ = part == 0 ? source() : symbolAt(0);
          });
    }
  }

  private boolean isDwarf() {
    return linesFile != null && linesFile.binary != null;
  }

  List<String> problems() {
    return List.copyOf(problems);
  }

  private void note(String problem) {
    if (problems.size() < MOST_PROBLEMS) {
      problems.add(problem);
    }
  }

  private void note(MalformedData error) {
    note((linesFile == null ? "" : linesFile.path.getFileName() + ": ") + error.getMessage());
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    List<SourceFrame> frames = lines(offset);

    if (!isDwarf() && !frames.isEmpty() && frames.getLast().name() != null) {
      return frames;
    }
    // Prefer the symbol table's name to DWARF's: it is qualified, and it tells a function from its
    // clones.
    LinkerSymbol symbol = symbolAt(offset);
    String name = symbol == null ? null : nameOf(symbol);
    if (symbol == null || name == null) {
      return frames;
    }
    if (frames.isEmpty()) {
      return List.of(new SourceFrame(name, symbol.file(), 0, 0));
    }
    var named = new ArrayList<>(frames);
    named.set(named.size() - 1, named.getLast().withName(name));
    return named;
  }

  private SymbolSource source() {
    try {
      return lines.get();
    } catch (MalformedData e) {
      note(e);
      return _ -> List.of();
    }
  }

  private List<SourceFrame> lines(long offset) {
    try {
      return source().lookup(offset);
    } catch (MalformedData e) {
      note(e);
      return List.of();
    }
  }

  private @Nullable LinkerSymbol symbolAt(long offset) {
    for (SymbolFile file : tables) {
      try {
        LinkerSymbol symbol = file.symbolAt(offset);
        if (symbol != null) {
          return symbol;
        }
      } catch (MalformedData e) {
        note(file.path.getFileName() + ": " + e.getMessage());
      }
    }
    return null;
  }

  private @Nullable String nameOf(LinkerSymbol symbol) {
    try {
      return symbol.name();
    } catch (MalformedData e) {
      note("a symbol's name: " + e.getMessage());
      return null;
    }
  }
}
