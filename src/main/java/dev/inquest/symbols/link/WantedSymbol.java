package dev.inquest.symbols.link;

import dev.inquest.binary.LinkerSymbol.Scope;
import dev.inquest.demangle.Demangler;
import dev.inquest.demangle.spelling.NameParts;
import dev.inquest.model.Symbol;
import dev.inquest.symbols.lookup.SymbolNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An undefined symbol, and the closest definitions seen so far. Linkers often print it demangled.
 */
final class WantedSymbol {
  private static final int MOST_SHOWN = 3;
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern ABI_MARK = Pattern.compile("\\[abi:\\w+]|__cxx11::|__(ndk)?1::");
  private static final Pattern IMPORTED = Pattern.compile("^(__imp_|__declspec\\(dllimport\\) )");

  final Symbol symbol;

  private final boolean imported;
  private final String raw;
  private final String full;
  private final String canonical;
  private final NameParts parts;

  /** A related symbol contains this word even when mangled, so the others need not be demangled. */
  private final String word;

  private final Set<Definition> closest = new LinkedHashSet<>();
  private @Nullable Closeness closeness;

  WantedSymbol(Symbol symbol) {
    this.symbol = symbol;
    imported = IMPORTED.matcher(symbol.raw()).find();
    raw = SymbolNames.withoutVersion(IMPORTED.matcher(symbol.raw()).replaceFirst(""));
    full = Demangler.full(raw);
    canonical = Demangler.canonical(full);
    parts = Demangler.parts(full);
    List<String> words =
        WORD.matcher(canonical.replaceFirst("\\boperator\\b.*", ""))
            .results()
            .map(MatchResult::group)
            .toList();
    word = words.isEmpty() ? "" : words.getLast().replaceFirst("^_", "");
  }

  @Nullable Closeness closeness() {
    return closeness;
  }

  Set<Definition> closest() {
    return closest;
  }

  void consider(Definition definition) {
    Closeness found = definition.name().contains(word) ? compare(definition) : null;
    if (found == null || (closeness != null && found.compareTo(closeness) > 0)) {
      return;
    }
    if (found != closeness) {
      closest.clear();
    }
    closeness = found;
    if (closest.size() < MOST_SHOWN) {
      closest.add(definition);
    }
  }

  private @Nullable Closeness compare(Definition definition) {
    String name = SymbolNames.withoutVersion(definition.name());
    String other = Demangler.full(name);
    // Mach-O and 32-bit Windows put an underscore before every name, and linkers print it.
    boolean same =
        spaceless(other).equals(spaceless(full))
            || (definition.underscored() && raw.equals("_" + name));
    if (same
        && (definition.linked()
            ? definition.scope() != Scope.GLOBAL
            : definition.scope() == Scope.LOCAL)) {
      return definition.linked() ? Closeness.NOT_EXPORTED : Closeness.INTERNAL;
    }
    if (same) {
      boolean forDll =
          definition.linked() || definition.place().toLowerCase(Locale.ROOT).endsWith(".dll)");
      return imported && !forDll ? Closeness.NOT_IMPORTED : Closeness.DEFINES;
    }
    return compareParts(definition, other, Demangler.parts(other));
  }

  private @Nullable Closeness compareParts(Definition definition, String other, NameParts others) {
    boolean isC = other.equals(SymbolNames.withoutVersion(definition.name()));
    boolean wantsC =
        parts.parameters() == null
            && parts.path().size() == 1
            && full.equals(raw)
            && !full.contains("[");
    String own = wantsC && definition.underscored() ? canonical.replaceFirst("^_", "") : canonical;
    boolean sameName = Demangler.canonical(other).equals(own);
    boolean sameParameters =
        spaceless(String.valueOf(parts.parameters()))
            .equals(spaceless(String.valueOf(others.parameters())));
    if (!others.suffix().isEmpty() || !others.lead().equals(parts.lead())) {
      return null;
    }
    if (definition.scope() == Scope.LOCAL) {
      return sameName && sameParameters && !definition.linked() ? Closeness.INTERNAL : null;
    }
    if (sameName && isC != wantsC) {
      return isC ? Closeness.HAS_C_LINKAGE : Closeness.HAS_CPP_LINKAGE;
    }
    if (sameName) {
      return differsInAbi(other, others) ? Closeness.OTHER_ABI : Closeness.OTHER_SIGNATURE;
    }
    // A method such as size() is in every class, so one of the two must be a free function.
    boolean oneIsFree = parts.path().size() == 1 || others.path().size() == 1;
    boolean sameLast = parts.name().name().equals(others.name().name());
    if (sameLast && isC && parts.parameters() != null) {
      return Closeness.HAS_C_LINKAGE;
    }
    return sameLast && sameParameters && oneIsFree ? Closeness.OTHER_SCOPE : null;
  }

  private boolean differsInAbi(String other, NameParts others) {
    boolean sameCount = count(parts.parameters()) == count(others.parameters());
    boolean bothUseLibrary = other.contains("std::") == full.contains("std::");
    return sameCount && bothUseLibrary && !marks(other).equals(marks(full));
  }

  private static int count(@Nullable List<String> parameters) {
    return Objects.requireNonNullElse(parameters, List.of()).size();
  }

  private static List<String> marks(String name) {
    return ABI_MARK.matcher(name).results().map(MatchResult::group).distinct().sorted().toList();
  }

  /** Demanglers differ in their spaces. */
  private static String spaceless(String name) {
    return name.replace(" ", "");
  }
}
