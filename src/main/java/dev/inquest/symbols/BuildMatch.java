package dev.inquest.symbols;

import dev.inquest.binary.Identity;
import dev.inquest.model.LoadedModule;
import java.util.Locale;
import java.util.Objects;

/** Decides whether two identities are of one build. */
final class BuildMatch {
  private BuildMatch() {}

  static Identity of(LoadedModule module) {
    String codeId = module.codeId();
    return new Identity(
        codeId == null ? null : codeId.toLowerCase(Locale.ROOT),
        module.debugFile(),
        module.debugId());
  }

  static boolean isKnown(Identity identity) {
    return identity.codeId() != null || identity.debugId() != null;
  }

  /** A debug id decides where both have one: unlike a time stamp, it is never shared by chance. */
  static boolean same(Identity a, Identity b) {
    if (a.debugId() != null && b.debugId() != null) {
      return a.debugId().equalsIgnoreCase(b.debugId()) && !differPastDebugId(a, b);
    }
    if (a.codeId() != null && b.codeId() != null) {
      return a.codeId().equals(b.codeId());
    }
    return derives(a, b) || derives(b, a);
  }

  /** A debug id holds only the first 16 bytes of a build id. */
  private static boolean differPastDebugId(Identity a, Identity b) {
    return a.codeId() != null
        && b.codeId() != null
        && Math.min(a.codeId().length(), b.codeId().length()) > 32
        && !a.codeId().equals(b.codeId());
  }

  private static boolean derives(Identity code, Identity debug) {
    return code.codeId() != null
        && debug.debugId() != null
        && Identity.debugIdsOf(code.codeId()).contains(debug.debugId().toUpperCase(Locale.ROOT));
  }

  /** Fills in what a report left out from a file that matched it. */
  static Identity merge(Identity wanted, Identity found) {
    return new Identity(
        wanted.codeId() != null ? wanted.codeId() : found.codeId(),
        wanted.debugFile() != null ? wanted.debugFile() : found.debugFile(),
        wanted.debugId() != null ? wanted.debugId() : found.debugId());
  }

  static String mismatch(Identity wanted, Identity found) {
    if (!isKnown(found)) {
      return "it has no build id to check";
    }
    if (wanted.debugId() == null && found.codeId() == null && found.debugFile() == null) {
      return "the report does not say which PDB it needs; add the executable too, which does";
    }
    boolean byCode =
        wanted.codeId() != null
            && found.codeId() != null
            && !wanted.codeId().equals(found.codeId());
    return "it is another build (" + spell(found, byCode) + ", not " + spell(wanted, byCode) + ")";
  }

  private static String spell(Identity identity, boolean byCode) {
    return Objects.toString(
        byCode || identity.debugId() == null ? identity.codeId() : identity.debugId());
  }
}
