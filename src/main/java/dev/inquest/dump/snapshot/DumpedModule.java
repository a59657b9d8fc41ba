package dev.inquest.dump.snapshot;

import dev.inquest.binary.Identity;
import dev.inquest.model.LoadedModule;

/** An executable or library, and where it was loaded. */
public record DumpedModule(String path, long start, long size, Identity identity)
    implements RangeIndex.Ranged {
  public LoadedModule described() {
    return new LoadedModule(
        path, start, size, identity.codeId(), identity.debugFile(), identity.debugId());
  }
}
