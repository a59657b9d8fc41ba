package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/**
 * An executable or library of the process that failed, and what identifies its build.
 *
 * @param codeId lower-case hex: an ELF build id, a Mach-O UUID, or a PE time stamp (8 digits)
 *     followed by its image size
 * @param debugFile the PDB that a PE file names
 * @param debugId Breakpad's and SymSrv's form: 32 upper-case hex digits, then the age
 */
public record LoadedModule(
    String path,
    @Nullable Long base,
    @Nullable Long size,
    @Nullable String codeId,
    @Nullable String debugFile,
    @Nullable String debugId) {
  public boolean holds(long address) {
    return base != null && size != null && Long.compareUnsigned(address - base, size) < 0;
  }

  public String name() {
    return ForeignPaths.fileName(path);
  }
}
