package dev.inquest.symbols.link;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Analysis;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.model.Symbol;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.store.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Searches the user's libraries and objects for a failed link's symbols, and makes findings of it.
 */
public final class DefinitionSearch {
  private static final String DEFINED = "symbol-defined";
  private static final String NEARLY_DEFINED = "symbol-nearly-defined";
  private static final String NOT_DEFINED = "symbol-not-defined";
  private static final int MOST_SYMBOLS = 100;
  private static final int MOST_FILES = 20_000;
  private static final Pattern LINKABLE =
      Pattern.compile("(?i).*\\.(a|lib|rlib|o|obj|dylib|dll|so(\\.[0-9a-z.]+)?)");

  private final List<WantedSymbol> wanted;
  private final List<String> unreadable = new ArrayList<>();
  private int searched;

  private DefinitionSearch(List<WantedSymbol> wanted) {
    this.wanted = wanted;
  }

  /** The analysis, with this search's findings first and in place of earlier ones. */
  public static Analysis run(Analysis analysis, List<Path> paths, Progress progress) {
    var undefined = new LinkedHashMap<String, Symbol>();
    analysis.failures().stream()
        .flatMap(failure -> failure.symbols().stream())
        .filter(symbol -> symbol.role() == Symbol.Role.UNDEFINED)
        .forEach(symbol -> undefined.putIfAbsent(symbol.raw(), symbol));
    if (undefined.isEmpty()) {
      return analysis;
    }
    var search =
        new DefinitionSearch(
            undefined.values().stream().limit(MOST_SYMBOLS).map(WantedSymbol::new).toList());
    search.readAll(files(paths, progress), progress);
    List<Finding> findings = search.findings();
    if (findings.isEmpty()) {
      // There was nothing to search, perhaps because the case has come from another machine.
      return analysis;
    }
    findings.addAll(undone(analysis).findings());
    return new Analysis(analysis.failures(), analysis.commands(), findings);
  }

  /** The analysis without this search's findings. */
  public static Analysis undone(Analysis analysis) {
    Set<String> ids = Set.of(DEFINED, NEARLY_DEFINED, NOT_DEFINED);
    return new Analysis(
        analysis.failures(),
        analysis.commands(),
        analysis.findings().stream().filter(finding -> !ids.contains(finding.id())).toList());
  }

  private static List<Path> files(List<Path> paths, Progress progress) {
    var files = new LinkedHashSet<Path>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        new FileTree(path, progress)
            .files().stream()
                .filter(file -> LINKABLE.matcher(String.valueOf(file.getFileName())).matches())
                .forEach(files::add);
      } else {
        files.add(path);
      }
    }
    return files.stream().filter(Files::isRegularFile).limit(MOST_FILES).toList();
  }

  private void readAll(List<Path> files, Progress progress) {
    var seen = new LinkedHashSet<Path>();
    for (Path file : files) {
      progress.checkCancelled();
      progress.report("Searching " + file.getFileName(), (double) seen.size() / files.size());
      String name = String.valueOf(file.getFileName());
      try {
        if (seen.add(file.toRealPath())
            && Definition.readAll(
                name, Bytes.map(file), found -> wanted.forEach(symbol -> symbol.consider(found)))) {
          searched++;
        }
      } catch (IOException | MalformedData _) {
        unreadable.add(name);
      }
    }
  }

  private List<Finding> findings() {
    var findings = new ArrayList<Finding>();
    var missing = new ArrayList<Symbol>();
    for (WantedSymbol symbol : wanted) {
      Closeness closeness = symbol.closeness();
      if (closeness == null) {
        missing.add(symbol.symbol);
      } else {
        findings.add(found(symbol, closeness));
      }
    }
    if (!missing.isEmpty() && searched + unreadable.size() > 0) {
      findings.add(notFound(missing));
    }
    return findings;
  }

  private static Finding found(WantedSymbol symbol, Closeness closeness) {
    String places =
        symbol.closest().stream()
            .map(Definition::place)
            .distinct()
            .collect(Collectors.joining(", "));
    String names =
        symbol.closest().stream()
            .map(found -> Demangler.full(found.name()))
            .distinct()
            .collect(Collectors.joining("; "));
    return new Finding(
        closeness == Closeness.DEFINES ? DEFINED : NEARLY_DEFINED,
        closeness.message.formatted(symbol.symbol.demangled(), places, names),
        closeness.nextStep,
        List.of(evidence(symbol.symbol)),
        Map.of());
  }

  private Finding notFound(List<Symbol> missing) {
    String others =
        missing.size() > 1 ? ", nor " + (missing.size() - 1) + " more of the symbols" : "";
    String files = searched == 1 ? "the one file" : "the " + searched + " files";
    return new Finding(
        NOT_DEFINED,
        "Nothing in "
            + files
            + " searched defines "
            + missing.getFirst().demangled()
            + others
            + ".",
        unreadable.isEmpty()
            ? "Add the other libraries and objects of the link, or check that its source file is"
                + " built."
            : unreadable.getFirst() + " is damaged or unreadable, and was not searched in full.",
        missing.stream().map(DefinitionSearch::evidence).toList(),
        Map.of());
  }

  private static Excerpt evidence(Symbol symbol) {
    return new Excerpt(symbol.raw(), symbol.span());
  }
}
