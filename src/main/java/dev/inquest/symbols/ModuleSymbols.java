package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MalformedData;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.ModuleStatus.State;
import dev.inquest.symbols.breakpad.BreakpadFile;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import dev.inquest.symbols.pdb.Local;
import dev.inquest.symbols.pdb.Pdb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was found for one module, which may be nothing. Its lookups never throw. */
public final class ModuleSymbols implements SymbolSource {
  final ModuleFiles files;

  private final LoadedModule module;
  private final BuildReader reader;
  private final boolean checked;
  private final SearchLog log;
  private final @Nullable Path offer;

  ModuleSymbols(
      LoadedModule module,
      ModuleFiles files,
      BuildReader reader,
      boolean checked,
      SearchLog log,
      @Nullable Path offer) {
    this.module = module;
    this.files = files;
    this.reader = reader;
    this.checked = checked;
    this.log = log;
    this.offer = offer;
  }

  /** The executable or library itself, with its code. */
  public Optional<Binary> image() {
    return Optional.ofNullable(files.image()).map(file -> file.binary);
  }

  /** The binary that has the DWARF, which may be the image. */
  public Optional<Binary> debugBinary() {
    return Optional.ofNullable(files.debug()).map(file -> file.binary);
  }

  public Optional<BreakpadFile> breakpad() {
    return Optional.ofNullable(files.breakpad()).map(file -> (BreakpadFile) file.source);
  }

  /** The link-time address of offset 0. It is 0 when only a PDB or Breakpad file was found. */
  public long imageBase() {
    return image().or(this::debugBinary).map(Binary::imageBase).orElse(0L);
  }

  /** Call it before looking up from several threads, which would all wait for the first. */
  public void prepare() {
    reader.prepare();
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    return reader.lookup(offset);
  }

  /**
   * Why answers are incomplete: corrupt parts and missing .dwo or dwz files that lookups have met
   * so far.
   */
  public List<String> problems() {
    return reader.problems();
  }

  /** The function or variable that holds an offset from the module's base. */
  public @Nullable LinkerSymbol symbolAt(long offset) {
    for (SymbolFile file : files.all().reversed()) {
      try {
        LinkerSymbol symbol = file.symbolAt(offset);
        if (symbol != null) {
          return symbol;
        }
      } catch (MalformedData _) {
        // Another file may have an intact table.
      }
    }
    return null;
  }

  /** Empty unless a PDB says where the variables are at an offset. */
  public List<Local> localsAt(long offset, int inlining) {
    try {
      return files.debug() != null && files.debug().source instanceof Pdb pdb
          ? pdb.localsAt(offset, inlining)
          : List.of();
    } catch (MalformedData _) {
      return List.of();
    }
  }

  public Optional<Path> imageFile() {
    return Optional.ofNullable(files.image()).map(file -> file.path);
  }

  /** The DWARF file or PDB, if it is not the image itself. */
  public Optional<Path> debugFile() {
    return Optional.ofNullable(files.debug())
        .filter(file -> !file.equals(files.image()))
        .map(file -> file.path);
  }

  public boolean hasLines() {
    return files.lines() != null;
  }

  /** The first file that had the module's name and could not be used, and why. */
  public Optional<String> rejection() {
    return Optional.ofNullable(log.firstRejection());
  }

  public ModuleStatus status() {
    var lines = new ArrayList<>(log.lines());
    problems().forEach(problem -> lines.add("Incomplete: " + problem));
    if (files.all().isEmpty()) {
      return offer != null
          ? new ModuleStatus(
              module,
              State.MISSING,
              offer.toString(),
              "A local file may fit, and was not used: " + offer,
              lines)
          : new ModuleStatus(
              module,
              rejection().isPresent() ? State.REJECTED : State.MISSING,
              null,
              rejection().or(log::firstOutage).orElse("No binary or debug file was found"),
              lines);
    }
    SymbolFile best = files.lines() != null ? files.lines() : files.all().getLast();
    String summary =
        best.hasLines()
            ? "Functions and lines from " + best.format()
            : "Names only, as no debug file was found";
    if (!problems().isEmpty()) {
      summary += ". Incomplete: " + problems().getFirst();
    }
    return new ModuleStatus(
        module, checked ? State.MATCHED : State.UNCHECKED, best.path.toString(), summary, lines);
  }
}
