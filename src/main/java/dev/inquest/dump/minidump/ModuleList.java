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

  // MINIDUMP_MODULE, which starts with the base address.
  private static final int MODULE_SIZE = 108;
  private static final int IMAGE_SIZE = 8;
  private static final int TIME_STAMP = 16;
  private static final int NAME = 20;
  private static final int CODE_VIEW = 76;

  // A CodeView record: "LEpB" and an ELF build id, or "RSDS", a GUID and an age.
  private static final int BUILD_ID_RECORD = 0x4270454c;
  private static final int GUID_RECORD = 0x53445352;
  private static final int ID = 4;
  private static final int GUID_SIZE = 16;
  private static final int GUID_RECORD_SIZE = 24;

  private static final int LONGEST_BUILD_ID = 64;

  private ModuleList() {}

  static List<DumpedModule> read(Streams streams, Os os, List<LinuxMapping> mappings) {
    Map<Long, Long> mappedEnds = endsOfFiles(mappings);
    var modules = new ArrayList<DumpedModule>();
    for (Bytes entry : streams.list(Part.MODULES, MODULE_SIZE)) {
      long base = entry.u64(0);
      // lldb gives the size of the first segment only, which holds no code.
      long size = Math.max(entry.u32(IMAGE_SIZE), mappedEnds.getOrDefault(base, base) - base);
      String path = "module at 0x" + Long.toHexString(base);
      Bytes codeView = Bytes.EMPTY;
      try {
        path = streams.string(entry.u32(NAME));
        codeView = streams.located(entry, CODE_VIEW);
      } catch (MalformedData e) {
        streams.lost("modules");
      }
      path = path.startsWith("[vdso]") ? "[vdso]" : path;
      modules.add(new DumpedModule(path, base, size, identity(os, entry, codeView)));
    }
    return modules;
  }

  private static Identity identity(Os os, Bytes entry, Bytes codeView) {
    int kind = codeView.size() > ID ? codeView.i32(0) : 0;
    if (kind == BUILD_ID_RECORD) {
      int length = (int) Math.min(codeView.size() - ID, LONGEST_BUILD_ID);
      return Identity.ofBuildId(codeView.toArray(ID, length));
    }
    if (os == Os.WINDOWS) {
      return Identity.ofPe(entry.i32(TIME_STAMP), entry.i32(IMAGE_SIZE), codeView);
    }
    if (kind != GUID_RECORD
        || codeView.size() < GUID_RECORD_SIZE
        || (codeView.u64(ID) | codeView.u64(ID + Long.BYTES)) == 0) {
      return Identity.NONE;
    }
    String debugId = Identity.debugId(codeView.slice(ID, GUID_SIZE), 0);
    String uuid =
        os == Os.MAC ? debugId.substring(0, 2 * GUID_SIZE).toLowerCase(Locale.ROOT) : null;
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
