package dev.inquest.dump.core;

import dev.inquest.binary.Identity;
import dev.inquest.dump.core.CoreNotes.FileMapping;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.RangeIndex;
import dev.inquest.dump.snapshot.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * Works out a core's modules from its mapped files, and their identities from their first pages.
 */
final class CoreModules {
  static final String VDSO = "[vdso]";
  private static final String DELETED = " (deleted)";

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
      FirstPage header = FirstPage.at(memory, first.start());
      long end =
          header == null || header.size() == 0 ? Long.MAX_VALUE : first.start() + header.size();
      int next = i + 1;
      while (next < files.size() && continues(files.get(next - 1), files.get(next), end)) {
        next++;
      }
      List<FileMapping> run = files.subList(i, next);
      if (first.first() && (header != null || !memory.has(first.start(), 4)) && mayHoldCode(run)) {
        String path = first.path();
        path = path.endsWith(DELETED) ? path.substring(0, path.length() - DELETED.length()) : path;
        Identity identity = header == null ? Identity.NONE : header.identity();
        var module =
            new DumpedModule(path, first.start(), run.getLast().end() - first.start(), identity);
        modules.add(module.holds(notes.auxiliary(CoreNotes.AT_PHDR)) ? 0 : modules.size(), module);
      }
      i = next;
    }
    long vdso = notes.auxiliary(CoreNotes.AT_SYSINFO_EHDR);
    FirstPage header = FirstPage.at(memory, vdso);
    if (header != null && modules.stream().noneMatch(module -> module.path().equals(VDSO))) {
      modules.add(new DumpedModule(VDSO, vdso, header.size(), header.identity()));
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
}
