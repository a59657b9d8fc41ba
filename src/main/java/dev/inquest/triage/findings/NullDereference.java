package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.triage.signature.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A fault in the first pages of memory, which no system maps. */
final class NullDereference {
  static final String ID = "null-dereference";

  private static final long NULL_PAGES = 64 << 10;
  private static final Pattern ADDRESS =
      Pattern.compile("(?:address|location|at) 0x(\\p{XDigit}{1,16})\\b");

  private NullDereference() {}

  static Optional<Finding> find(Event event) {
    Matcher stated = ADDRESS.matcher(event.message());
    return Fault.address(event.failure(), Failure.FAULT_ADDRESS)
        .or(
            () ->
                stated.find()
                    ? Optional.of(Long.parseUnsignedLong(stated.group(1), 16))
                    : Optional.empty())
        .filter(
            address -> event.fault() == Fault.MEMORY_ACCESS && address >= 0 && address < NULL_PAGES)
        .map(address -> finding(event, address));
  }

  private static Finding finding(Event event, long address) {
    String hex = "0x" + Long.toHexString(address);
    boolean called = "execute".equals(event.failure().details().get("Access"));
    String message =
        called
            ? "The program called a null function pointer."
            : address == 0
                ? "The program used a null pointer."
                : "The program used address "
                    + hex
                    + ": most likely a field at offset "
                    + address
                    + " of a null pointer.";
    return new Finding(
        ID,
        message,
        "Find which pointer in the blamed frame can be null, and where it should have been set.",
        List.of(new Excerpt("Fault address " + hex, event.failure().span())),
        Map.of());
  }
}
