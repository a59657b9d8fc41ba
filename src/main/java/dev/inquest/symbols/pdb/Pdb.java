package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.Identity;
import dev.inquest.binary.Lazy;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import dev.inquest.symbols.pdb.Dbi.Contribution;
import dev.inquest.symbols.pdb.Dbi.Module;
import dev.inquest.symbols.pdb.Procedures.Procedure;
import dev.inquest.symbols.pdb.Publics.Public;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A PDB, as "The PDB File Format" in LLVM's documentation describes it. An address leads through
 * the DBI stream to one object file's stream of CodeView symbols and lines. A PDB holds its image's
 * section headers, so it answers without the image.
 */
public final class Pdb implements SymbolSource {
  private static final int INFO_STREAM = 1;
  private static final int DBI_STREAM = 3;

  // Offsets in the info stream.
  private static final int INFO_AGE = 8;
  private static final int INFO_GUID = 12;
  private static final int INFO_NAMED_STREAMS = 28;

  // Offsets in the /names stream.
  private static final int NAMES_SIZE = 8;
  private static final int NAMES = 12;

  private record ObjectFile(Procedures procedures, ModuleLines lines, SharedIds ids) {}

  private final Msf msf;
  private final Identity identity;
  private final Lazy<Dbi> dbi;
  private final Lazy<Publics> publics;
  private final Lazy<InlineeNames> inlinees;
  private final Lazy<Bytes> strings = new Lazy<>(this::readStrings);
  private final Map<Integer, Lazy<ObjectFile>> objects = new ConcurrentHashMap<>();

  public Pdb(Bytes file) {
    msf = new Msf(file);
    MsfStream dbiStream = msf.stream(DBI_STREAM);
    Bytes header = dbiStream.read(0, Dbi.HEADER);
    // Tools that add to a PDB raise the age in its info stream; the image keeps this one.
    Bytes info = msf.stream(INFO_STREAM).read(0, INFO_NAMED_STREAMS);
    int age = header.i32(Dbi.AGE) != 0 ? header.i32(Dbi.AGE) : info.i32(INFO_AGE);
    identity = new Identity(null, null, Identity.debugId(info.from(INFO_GUID), age));
    dbi = new Lazy<>(() -> new Dbi(msf, dbiStream));
    publics =
        new Lazy<>(
            () ->
                new Publics(
                    dbi.get(),
                    msf.stream(header.u16(Dbi.PUBLICS_STREAM)),
                    msf.stream(header.u16(Dbi.SYMBOL_RECORDS_STREAM))));
    inlinees = new Lazy<>(() -> new InlineeNames(msf));
  }

  public Identity identity() {
    return identity;
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    long address = dbi.get().original(offset);
    Contribution piece = dbi.get().contributionAt(address);
    if (piece == null) {
      return List.of();
    }
    ObjectFile object = object(piece.module());
    SourceFrame place = object.lines.at(address);
    Procedure procedure = object.procedures.at(address);
    if (procedure == null) {
      // A public symbol has no size, but cannot reach out of its own piece of the section.
      Public symbol = publics.get().before(address);
      if (symbol != null && symbol.address() >= piece.start()) {
        return List.of(place.withName(symbol.name()));
      }
      return place.file() != null ? List.of(place) : List.of();
    }
    var frames =
        new ArrayList<>(
            object.procedures.inlinedAt(
                procedure, address, object.lines, id -> inlinee(object, id)));
    frames.add(place.withName(publics.get().nameOf(procedure)));
    return frames;
  }

  /** The variables at an offset. {@code inlining} is the depth of the frame: 0 for the function. */
  public List<Local> localsAt(long offset, int inlining) {
    long address = dbi.get().original(offset);
    Contribution piece = dbi.get().contributionAt(address);
    return piece == null
        ? List.of()
        : object(piece.module())
            .procedures
            .localsAt(address, inlining, new TypeRecords(msf, TypeRecords.TYPE_STREAM));
  }

  private @Nullable String inlinee(ObjectFile caller, long id) {
    if (!SharedIds.isImported(id)) {
      return inlinees.get().get(id);
    }
    SharedIds.Import imported = caller.ids.imported(id);
    if (imported == null) {
      return null;
    }
    Module owner = dbi.get().moduleNamed(strings.get().cString(imported.module()));
    Long global = owner == null ? null : object(owner).ids.exported(imported.id());
    return global == null ? null : inlinees.get().get(global);
  }

  private ObjectFile object(Module module) {
    return objects.computeIfAbsent(module.stream(), _ -> new Lazy<>(() -> read(module))).get();
  }

  private ObjectFile read(Module module) {
    MsfStream stream = msf.stream(module.stream());
    Bytes symbols = Bytes.EMPTY;
    List<Subsection> tables = List.of();
    // A PDB made with /PDBSTRIPPED has no such streams.
    if (stream.size() > 0) {
      symbols = stream.read(0, module.symbolsSize());
      tables =
          Subsection.in(
              stream.read(module.symbolsSize() + module.oldLinesSize(), module.linesSize()));
    }
    return new ObjectFile(
        new Procedures(symbols, dbi.get()),
        new ModuleLines(tables, dbi.get(), strings.get()),
        new SharedIds(tables));
  }

  /** The info stream ends in a hash table of named streams. One of them has the names of files. */
  private Bytes readStrings() {
    var in = new Cursor(msf.stream(INFO_STREAM).all(), INFO_NAMED_STREAMS);
    Bytes names = in.take(in.u32());
    long count = in.u32();
    in.u32(); // The capacity.
    in.skip(Integer.BYTES * in.u32()); // Bit vectors of the present and the deleted buckets.
    in.skip(Integer.BYTES * in.u32());
    for (long i = 0; i < count; i++) {
      String name = names.cString(in.u32());
      MsfStream stream = msf.stream(in.i32());
      if (name.equals("/names")) {
        return stream.read(NAMES, stream.u32(NAMES_SIZE));
      }
    }
    return Bytes.EMPTY;
  }
}
