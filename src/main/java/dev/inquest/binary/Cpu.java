package dev.inquest.binary;

/** The processor that a binary was built for. */
public enum Cpu {
  X86,
  X86_64,
  ARM,
  ARM64,
  OTHER
}
