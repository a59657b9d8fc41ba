package dev.inquest.dump.snapshot;

/** A part of the address space whose protection is known, whether or not the dump holds it. */
public record Region(long start, long size, boolean executable) implements RangeIndex.Ranged {}
