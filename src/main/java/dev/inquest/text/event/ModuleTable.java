package dev.inquest.text.event;

import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Places frames in the modules that a report lists. */
final class ModuleTable {
  private final TreeMap<Long, LoadedModule> byBase = new TreeMap<>(Long::compareUnsigned);

  ModuleTable(Collection<LoadedModule> modules) {
    for (LoadedModule module : modules) {
      if (module.base() != null) {
        byBase.put(module.base(), module);
      }
    }
  }

  /** Gives a frame its module's full path and its offset there, if its address is in one. */
  Frame place(Frame frame) {
    Long address = frame.address();
    Map.Entry<Long, LoadedModule> below = address == null ? null : byBase.floorEntry(address);
    if (address == null || below == null) {
      return frame;
    }
    long offset = address - below.getKey();
    Long size = below.getValue().size();
    if (size == null || Long.compareUnsigned(offset, size) >= 0) {
      return frame;
    }
    // Apple may name a module by its bundle, which tells a reader more than its path does.
    String path = below.getValue().path();
    boolean renamed = frame.module() != null && !path.endsWith(frame.module());
    return frame.toBuilder().module(renamed ? frame.module() : path).offset(offset).build();
  }
}
