package dev.inquest.dump;

import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.List;

/** The dumps that tests read, and the way that a user's dump is read. */
public final class DumpFixtures {
  public static final Path FOLDER = Path.of("src/test/resources/dumps").toAbsolutePath();

  /** Holds shop.dmp, which was written under Wine, with its exe and PDB. */
  public static final Path SHOP =
      Path.of("src/main/resources/dev/inquest/workbench/samples").toAbsolutePath();

  private DumpFixtures() {}

  public static Workspace workspace(Path home) {
    return new Workspace(Folders.under(home), Settings.DEFAULTS);
  }

  public static Intake intake(Path home) {
    return new Intake(workspace(home));
  }

  public static Case open(Path home, Path... files) {
    return intake(home).open(List.of(files), Progress.NONE);
  }

  public static Failure failure(Path home, Path... files) {
    return open(home, files).analysis().failures().getFirst();
  }

  /** The frames that are really on the stack: neither inlined nor guessed. */
  public static List<Frame> certain(CallStack stack) {
    return stack.frames().stream()
        .filter(frame -> !frame.inlined() && frame.origin() != Frame.Origin.SCAN)
        .toList();
  }
}
