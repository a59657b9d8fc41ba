package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.core.CoreNotes.FileMapping;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.RangeIndex;
import dev.inquest.dump.snapshot.Region;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out a core's modules from its mapped files, and their identities from their first pages.
 */
final class CoreModules {
  private static final String DELETED = " (deleted)";
  private static final int PAGE = 4096;

  private final Memory memory;
  private final RangeIndex<Region> regions;
  private final CoreNotes notes;

  CoreModules(Memory memory, List<Region> regions, CoreNotes notes) {
    this.memory = memory;
    this.regions = new RangeIndex<>(regions);
    this.notes = notes;
  }

  List<DumpedModule> list() {
    List<FileMapping> files =
        notes.files().isEmpty() ? LinkMap.read(memory, regions, notes) : notes.files();
    var modules = new ArrayList<DumpedModule>();
    for (int i = 0; i < files.size(); ) {
      FileMapping first = files.get(i);
      Header header = header(first.start());
      long end = header == null ? Long.MAX_VALUE : first.start() + header.size;
      int next = i + 1;
      while (next < files.size() && continues(files.get(next - 1), files.get(next), end)) {
        next++;
      }
      List<FileMapping> run = files.subList(i, next);
      if (first.first() && (header != null || !memory.has(first.start(), 4)) && mayHoldCode(run)) {
        String path = first.path();
        path = path.endsWith(DELETED) ? path.substring(0, path.length() - DELETED.length()) : path;
        Identity identity = header == null ? Identity.NONE : header.identity;
        var module =
            new DumpedModule(path, first.start(), run.getLast().end() - first.start(), identity);
        modules.add(
            module.holds(notes.auxiliary(CoreNotes.PROGRAM_HEADERS)) ? 0 : modules.size(), module);
      }
      i = next;
    }
    long vdso = notes.auxiliary(CoreNotes.VDSO);
    Header header = header(vdso);
    if (header != null) {
      modules.add(new DumpedModule("[vdso]", vdso, header.size, header.identity));
    }
    return modules;
  }

  /** lld lets segments share a page, so several mappings of a small file may each be its first. */
  private static boolean continues(FileMapping last, FileMapping next, long moduleEnd) {
    return next.path().equals(last.path())
        && next.start() < moduleEnd
        && (!next.first() || moduleEnd != Long.MAX_VALUE || next.start() == last.end());
  }

  /** Programs also map libraries as plain data, to read their own symbols. */
  private boolean mayHoldCode(List<FileMapping> run) {
    for (FileMapping mapping : run) {
      Region region = regions.at(mapping.start());
      // gcore does not list the code that it leaves out.
      if (region == null || region.executable() || region.end() < mapping.end()) {
        return true;
      }
    }
    return false;
  }

  private record Header(Identity identity, long size) {}

  private @Nullable Header header(long address) {
    Bytes held = memory.from(address);
    try {
      if (held.size() < 64 || held.u32(0) != 0x464c457f) {
        return null;
      }
      // Only so much of the memory is laid out as the file is.
      Elf elf = Elf.of(held.slice(0, Math.min(held.size(), 16 * PAGE)));
      long end = 0;
      for (Elf.Segment segment : elf.segments()) {
        if (segment.type() == Elf.Segment.LOAD) {
          end = Math.max(end, segment.address() + segment.size());
        }
      }
      return new Header(identityOf(elf), end - elf.imageBase());
    } catch (MalformedData e) {
      return null;
    }
  }

  private static Identity identityOf(Elf elf) {
    try {
      return elf.identity();
    } catch (MalformedData e) {
      // With no build id in its notes, the search went on to a section table that is not loaded.
      return Identity.NONE;
    }
  }
}
