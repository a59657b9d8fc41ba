package dev.inquest.symbols.store;

import dev.inquest.binary.Identity;
import dev.inquest.model.ForeignPaths;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * The path of a file in a symbol store or on a server.
 *
 * @param parts each is a plain file name, whatever the report held
 */
public record StoreKey(Role role, Layout layout, List<String> parts) {
  public enum Role {
    DEBUG,
    BREAKPAD,
    IMAGE
  }

  public enum Layout {
    /** GDB's {@code .build-id} tree, which no server has. */
    BUILD_ID_TREE,
    DEBUGINFOD,
    /** Microsoft's. A file may also be there compressed, with {@code _} as its last letter. */
    SYMSRV,
    SSQP,
    BREAKPAD
  }

  /** Every key that a module may have. A report does not say which format its id belongs to. */
  public static List<StoreKey> of(String module, Identity identity) {
    var keys = new ArrayList<StoreKey>();
    String id = identity.codeId() != null && isHex(identity.codeId()) ? identity.codeId() : "";
    String debugId =
        identity.debugId() != null && isHex(identity.debugId()) ? identity.debugId() : "";
    String debugFile =
        identity.debugFile() == null ? module : ForeignPaths.fileName(identity.debugFile());
    String lower = module.toLowerCase(Locale.ROOT);
    boolean hasPdb = debugFile.toLowerCase(Locale.ROOT).endsWith(".pdb");
    if (hasPdb || lower.endsWith(".exe") || lower.endsWith(".dll") || id.length() % 2 != 0) {
      addWindows(keys, module, id, hasPdb ? debugFile : "", debugId);
    } else {
      addUnix(keys, module, id);
      for (String candidate : debugId.isEmpty() ? Identity.debugIdsOf(id) : List.of(debugId)) {
        add(
            keys,
            Role.BREAKPAD,
            Layout.BREAKPAD,
            debugFile,
            breakpad(candidate),
            debugFile + ".sym");
      }
    }
    keys.sort((a, b) -> a.role.compareTo(b.role));
    return keys;
  }

  private static void addWindows(
      List<StoreKey> keys, String module, String id, String pdb, String debugId) {
    if (!pdb.isEmpty() && !debugId.isEmpty()) {
      add(keys, Role.DEBUG, Layout.SYMSRV, pdb, debugId.toUpperCase(Locale.ROOT), pdb);
      String sym = pdb.substring(0, pdb.length() - 3) + "sym";
      add(keys, Role.BREAKPAD, Layout.BREAKPAD, pdb, breakpad(debugId), sym);
    }
    if (id.length() > 8) {
      String stamp = id.substring(0, 8).toUpperCase(Locale.ROOT);
      add(keys, Role.IMAGE, Layout.SYMSRV, module, stamp + id.substring(8), module);
    }
  }

  private static void addUnix(List<StoreKey> keys, String module, String id) {
    if (id.length() < 4) {
      return;
    }
    String first = id.substring(0, 2);
    add(keys, Role.DEBUG, Layout.BUILD_ID_TREE, ".build-id", first, id.substring(2) + ".debug");
    add(keys, Role.IMAGE, Layout.BUILD_ID_TREE, ".build-id", first, id.substring(2));
    add(keys, Role.DEBUG, Layout.DEBUGINFOD, "buildid", id, "debuginfo");
    add(keys, Role.IMAGE, Layout.DEBUGINFOD, "buildid", id, "executable");
    String lower = module.toLowerCase(Locale.ROOT);
    String padded = id + "0".repeat(Math.max(40 - id.length(), 0));
    add(keys, Role.DEBUG, Layout.SSQP, "_.debug", "elf-buildid-sym-" + padded, "_.debug");
    add(keys, Role.IMAGE, Layout.SSQP, lower, "elf-buildid-" + padded, lower);
    if (id.length() == 32) {
      add(keys, Role.DEBUG, Layout.SSQP, "_.dwarf", "mach-uuid-sym-" + id, "_.dwarf");
      add(keys, Role.IMAGE, Layout.SSQP, lower, "mach-uuid-" + id, lower);
    }
  }

  private static String breakpad(String debugId) {
    int age = Math.min(32, debugId.length());
    return debugId.substring(0, age).toUpperCase(Locale.ROOT)
        + debugId.substring(age).toLowerCase(Locale.ROOT);
  }

  private static void add(List<StoreKey> keys, Role role, Layout layout, String... parts) {
    for (String part : parts) {
      if (!isPlainName(part)) {
        return;
      }
    }
    keys.add(new StoreKey(role, layout, List.of(parts)));
  }

  private static boolean isPlainName(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) < ' ' || "/\\:*?\"<>|".indexOf(name.charAt(i)) >= 0) {
        return false;
      }
    }
    return !name.isEmpty() && name.length() < 200 && !name.endsWith(".") && !name.endsWith(" ");
  }

  private static boolean isHex(String text) {
    return text.chars().allMatch(HexFormat::isHexDigit);
  }

  public String fileName() {
    return parts.getLast();
  }

  /** The key of the same file in a cabinet. */
  StoreKey compressed() {
    String name = fileName().substring(0, fileName().length() - 1) + "_";
    return new StoreKey(role, layout, List.of(parts.get(0), parts.get(1), name));
  }

  @Override
  public String toString() {
    return String.join("/", parts);
  }
}
