package dev.inquest.dump.snapshot;

import dev.inquest.platform.UserError;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process at the moment that it was dumped.
 *
 * @param format {@code Minidump} or {@code Core}
 * @param threads the one that crashed first
 * @param modules the program first
 * @param fault null when the process was dumped while it was running
 * @param arguments the command line; empty when the dump lacks it
 * @param facts further details, keyed by the words that name them for a reader
 * @param missing what a damaged dump has lost, each as a phrase
 */
public record Snapshot(
    String format,
    Os os,
    Arch arch,
    List<DumpedThread> threads,
    List<DumpedModule> modules,
    Memory memory,
    List<Region> regions,
    @Nullable Fault fault,
    @Nullable Assertion assertion,
    List<String> arguments,
    Map<String, String> facts,
    List<String> missing) {
  /** A dump with more threads or modules than this is refused. */
  public static final int MOST_LISTED = 50_000;

  public static UserError tooMany(String what) {
    return new UserError("it lists more than " + MOST_LISTED + " " + what);
  }
}
