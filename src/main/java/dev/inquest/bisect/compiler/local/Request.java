package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.Invocation;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for running a reported command here.
 *
 * @param target that of the compiler in the report
 * @param folder where its relative paths start; null when that is not known
 * @param input the file to compile in place of the one that it names
 * @param allowed whether the user lets something held go through, given its {@link Change#before}
 */
public record Request(
    Invocation command,
    Toolchain toolchain,
    @Nullable String target,
    @Nullable Path folder,
    @Nullable Path input,
    Kind kind,
    Predicate<String> allowed) {

  /** Where a command comes from. */
  public enum Kind {
    /** The user's own, whose paths may lead anywhere. */
    TYPED,
    REPORTED,
    /** A reproducer's, whose input holds its headers. */
    REPRODUCER
  }

  boolean preprocessed() {
    return kind == Kind.REPRODUCER;
  }
}
