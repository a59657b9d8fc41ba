package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.Identity;
import dev.inquest.symbols.lookup.Lazy;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import dev.inquest.symbols.pdb.Layout.Contribution;
import dev.inquest.symbols.pdb.Procedures.Procedure;
import dev.inquest.symbols.pdb.Publics.Public;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A PDB. It holds its image's section headers, so it answers without the image. */
public final class Pdb implements SymbolSource {
  private static final int INFO_STREAM = 1;
  private static final int DBI_STREAM = 3;

  private final Msf msf;
  private final Identity identity;
  private final Lazy<Layout> layout;
  private final Lazy<Publics> publics;
  private final Lazy<InlineeNames> inlinees;
  private final Lazy<Bytes> fileNames = new Lazy<>(this::readFileNames);
  private final Map<Integer, Lazy<Procedures>> modules = new ConcurrentHashMap<>();

  public Pdb(Bytes file) {
    msf = new Msf(file);
    MsfStream dbi = msf.stream(DBI_STREAM);
    Bytes header = dbi.read(0, 24);
    // Tools that add to a PDB raise the age in its info stream; the image keeps this one.
    Bytes info = msf.stream(INFO_STREAM).read(0, 28);
    int age = header.i32(8) != 0 ? header.i32(8) : info.i32(8);
    identity = new Identity(null, null, Identity.debugId(info.from(12), age));
    layout = new Lazy<>(() -> new Layout(msf, dbi));
    publics =
        new Lazy<>(() ->
            new Publics(layout.get(), msf.stream(header.u16(16)), msf.stream(header.u16(20))));
    inlinees = new Lazy<>(() -> new InlineeNames(msf));
  }

  public Identity identity() {
    return identity;
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    long address = layout.get().original(offset);
    Contribution piece = layout.get().contributionAt(address);
    if (piece == null) {
      return List.of();
    }
    Procedures procedures =
        modules
            .computeIfAbsent(piece.module().stream(), _ -> new Lazy<>(() -> read(piece.module())))
            .get();
    SourceFrame place = procedures.lines.at(address);
    Procedure procedure = procedures.at(address);
    Public symbol = publics.get().before(procedure == null ? address : procedure.entry());
    if (procedure == null) {
      // A public symbol has no size, but cannot reach out of its own piece of the section.
      boolean named = symbol != null && symbol.address() >= piece.start();
      place = symbol != null && named ? place.withName(symbol.name()) : place;
      return named || place.file() != null ? List.of(place) : List.of();
    }
    var frames =
        new ArrayList<>(procedures.inlinedAt(procedure, address, id -> inlinees.get().get(id)));
    // Only the linker's name has the parameters.
    boolean exact = symbol != null && symbol.address() == procedure.entry();
    frames.add(place.withName(symbol != null && exact ? symbol.name() : procedure.name()));
    return frames;
  }

  private Procedures read(Layout.Module module) {
    MsfStream stream = msf.stream(module.stream());
    boolean stripped = stream.size() == 0;
    Bytes lines =
        stripped
            ? Bytes.EMPTY
            : stream.read(module.symbolsSize() + module.oldLinesSize(), module.linesSize());
    return new Procedures(
        stripped ? Bytes.EMPTY : stream.read(0, module.symbolsSize()),
        new ModuleLines(lines, layout.get(), fileNames.get()),
        layout.get());
  }

  /** The info stream ends in a hash table of named streams. One of them has the files' names. */
  private Bytes readFileNames() {
    var in = new Cursor(msf.stream(INFO_STREAM).all(), 28);
    Bytes names = in.take(in.u32());
    long count = in.u32();
    in.skip(4).skip(4 * in.u32());
    in.skip(4 * in.u32());
    for (long i = 0; i < count; i++) {
      String name = names.cString(in.u32());
      MsfStream stream = msf.stream(in.i32());
      if (name.equals("/names")) {
        return stream.read(12, stream.read(8, 4).u32(0));
      }
    }
    return Bytes.EMPTY;
  }
}
