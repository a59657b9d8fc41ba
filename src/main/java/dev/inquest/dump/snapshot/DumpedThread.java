package dev.inquest.dump.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * A thread as the dump holds it.
 *
 * @param name empty when it has none
 * @param registers null when the dump lacks them
 * @param systemCall the number of the system call that it is in, negative if none; null if the dump
 *     does not say
 * @param threadPointer where its thread-local variables end; 0 if the dump does not say
 */
public record DumpedThread(
    long id,
    String name,
    @Nullable Registers registers,
    @Nullable Long systemCall,
    long threadPointer) {
  public DumpedThread(long id, String name, @Nullable Registers registers) {
    this(id, name, registers, null, 0);
  }

  public String title() {
    return title(id) + (name.isEmpty() ? "" : " \"" + name + '"');
  }

  public static String title(long id) {
    return "Thread " + id;
  }
}
