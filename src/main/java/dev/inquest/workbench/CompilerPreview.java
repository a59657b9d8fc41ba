package dev.inquest.workbench;

import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Change;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link CompilerRequest} would run. Starting runs just this, so nothing can change after
 * the user has read it.
 */
public final class CompilerPreview {
  /** An installed compiler, such as "clang 19.1.7" and its path. */
  public record Installed(String name, String program) {
    static Installed of(Toolchain toolchain) {
      return new Installed(toolchain.name(), toolchain.program());
    }
  }

  final Record plan;
  final @Nullable Toolchain toolchain;
  private final List<Invocation> commands;
  private final List<Change> changes;
  private final @Nullable String missingInput;

  CompilerPreview(
      Record plan,
      @Nullable Toolchain toolchain,
      List<Invocation> commands,
      List<Change> changes,
      @Nullable String missingInput) {
    this.plan = plan;
    this.toolchain = toolchain;
    this.commands = commands;
    this.changes = changes;
    this.missingInput = missingInput;
  }

  /** Empty for cmake and configure. */
  public Optional<Installed> compiler() {
    return Optional.ofNullable(toolchain).map(Installed::of);
  }

  /** The one that fails comes first. */
  public List<Invocation> commands() {
    return commands;
  }

  /** How they differ from what the user gave. */
  public List<Change> changes() {
    return changes;
  }

  /** Why it cannot start until the user names the input. */
  public Optional<String> missingInput() {
    return Optional.ofNullable(missingInput);
  }
}
