package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.minidump.Streams.Part;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Os;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The modules of a minidump. Each system keeps its own kind of identity in the CodeView record. */
final class ModuleList {
  private static final int BUILD_ID_RECORD = 0x4270454c;
  private static final int GUID_RECORD = 0x53445352;
  private static final int LONGEST_BUILD_ID = 64;

  private ModuleList() {}

  static List<DumpedModule> read(Streams streams, Os os, List<LinuxMapping> mappings) {
    Map<Long, Long> mappedEnds = endsOfFiles(mappings);
    var modules = new ArrayList<DumpedModule>();
    for (Bytes entry : streams.list(Part.MODULES, 108)) {
      long base = entry.u64(0);
      // lldb gives the size of the first segment only, which holds no code.
      long size = Math.max(entry.u32(8), mappedEnds.getOrDefault(base, base) - base);
      String path = "module at 0x" + Long.toHexString(base);
      Bytes codeView = Bytes.EMPTY;
      try {
        path = streams.string(entry.u32(20));
        codeView = streams.located(entry, 76);
      } catch (MalformedData e) {
        streams.lost("modules");
      }
      path = path.startsWith("[vdso]") ? "[vdso]" : path;
      modules.add(new DumpedModule(path, base, size, identity(os, entry, codeView)));
    }
    return modules;
  }

  private static Identity identity(Os os, Bytes entry, Bytes codeView) {
    int kind = codeView.size() > 4 ? codeView.i32(0) : 0;
    if (kind == BUILD_ID_RECORD) {
      int length = (int) Math.min(codeView.size() - 4, LONGEST_BUILD_ID);
      return Identity.ofBuildId(codeView.toArray(4, length));
    }
    if (os == Os.WINDOWS) {
      return Identity.ofPe(entry.i32(16), entry.i32(8), codeView);
    }
    if (kind != GUID_RECORD || codeView.size() < 24 || (codeView.u64(4) | codeView.u64(12)) == 0) {
      return Identity.NONE;
    }
    String debugId = Identity.debugId(codeView.slice(4, 16), 0);
    String uuid = os == Os.MAC ? debugId.substring(0, 32).toLowerCase(Locale.ROOT) : null;
    return new Identity(uuid, null, debugId);
  }

  /** For the start of each mapping of a file, where that file's run of mappings ends. */
  private static Map<Long, Long> endsOfFiles(List<LinuxMapping> mappings) {
    var ends = new HashMap<Long, Long>();
    String path = "";
    long end = 0;
    for (LinuxMapping mapping : mappings.reversed()) {
      if (!mapping.path().isEmpty()) {
        end = mapping.path().equals(path) ? end : mapping.end();
        path = mapping.path();
        ends.put(mapping.start(), end);
      }
    }
    return ends;
  }
}
