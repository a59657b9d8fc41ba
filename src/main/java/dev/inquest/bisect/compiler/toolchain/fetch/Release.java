package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.platform.UserError;
import java.time.LocalDate;

/**
 * A version of a compiler that may be fetched.
 *
 * @param version such as {@code 17.0.6}, {@code 1.75} or {@code nightly-2024-01-05}; for the user's
 *     own command, also a commit
 */
public record Release(Compiler compiler, String version) {
  public Release {
    if (!version.matches("\\w[\\w.+-]{0,79}")) {
      throw new UserError(version + " is neither a version nor a commit");
    }
  }

  public static Release nightly(Compiler compiler, LocalDate day) {
    return new Release(compiler, "nightly-" + day);
  }

  public boolean isNightly() {
    return version.startsWith("nightly-");
  }

  public String name() {
    return compiler.program() + " " + version;
  }
}
