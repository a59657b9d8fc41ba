package dev.inquest.dump.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * The signal or exception that ended a process.
 *
 * @param name such as {@code SIGSEGV}
 * @param meaning in plain words, and the same for every run of one bug
 * @param address that could not be accessed
 * @param access {@code read}, {@code write} or {@code execute}
 */
public record Fault(String name, String meaning, @Nullable Long address, @Nullable String access) {
  public Fault(String name, String meaning) {
    this(name, meaning, null, null);
  }
}
