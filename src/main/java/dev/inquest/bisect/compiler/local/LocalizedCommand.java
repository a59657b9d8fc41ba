package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.search.Change;
import dev.inquest.platform.Host;
import dev.inquest.platform.Sandbox;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reported command made local, and how it came to differ.
 *
 * @param problem why it cannot run yet, such as an input that is not here
 */
public record LocalizedCommand(
    Compilation compilation, List<Change> changes, @Nullable String problem) {

  /** Reads response files and the input, and runs nothing. */
  public static LocalizedCommand of(Request request) {
    return request.toolchain().compiler() == Compiler.CARGO
        ? Cargo.of(request)
        : new Rewriter(request, Host.CURRENT, Sandbox.whyNone().isEmpty()).rewrite();
  }
}
