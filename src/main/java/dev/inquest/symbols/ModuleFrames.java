package dev.inquest.symbols;

import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import java.util.List;
import java.util.Set;

/**
 * One failure's frames in one module.
 *
 * @param all its frames as they were reported
 * @param innermost the frames that start a stack, and so are no callers
 * @param program the path of the failing program, or empty
 */
record ModuleFrames(LoadedModule module, List<Frame> all, Set<Frame> innermost, String program) {
  /**
   * False if every frame has a name, in which case this machine's own libraries are not searched.
   */
  boolean lacksNames() {
    return all.isEmpty() || all.stream().anyMatch(frame -> frame.function() == null);
  }
}
