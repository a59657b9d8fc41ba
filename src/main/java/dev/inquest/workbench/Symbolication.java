package dev.inquest.workbench;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.ModuleStatus;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.symbols.FrameNaming;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.link.DefinitionSearch;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.symbols.store.SymbolServer;
import dev.inquest.triage.Triage;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;

/** Names a case's frames from the symbols that its paths and the user's settings lead to. */
public final class Symbolication {
  private Symbolication() {}

  /**
   * Also unwinds dumps again, looks for undefined symbols, and triages afresh. It can be repeated.
   */
  public static Case run(Workspace workspace, Case subject, Progress progress) {
    return run(
        finder(workspace, latestFirst(subject.symbolPaths()), List.of(), progress),
        subject,
        progress);
  }

  /** The path that was added last is searched first. */
  static List<Path> latestFirst(List<String> paths) {
    return paths.reversed().stream().map(Path::of).toList();
  }

  /** With a finder for the case's paths, which other cases may have used already. */
  static Case run(SymbolFinder finder, Case subject, Progress progress) {
    List<Path> paths = latestFirst(subject.symbolPaths());
    Analysis analysis = Unwinding.again(subject, finder, progress).analysis();
    var failures = new ArrayList<Failure>();
    var modules = new LinkedHashMap<LoadedModule, ModuleStatus>();
    for (Failure failure : analysis.failures()) {
      FrameNaming.Result named = FrameNaming.of(failure, finder);
      failures.add(named.failure());
      for (ModuleStatus status : named.modules()) {
        modules.merge(status.module(), status, Symbolication::better);
      }
    }
    List<ModuleStatus> known = List.copyOf(modules.values());
    failures.replaceAll(failure -> Sources.withBlamedLine(subject.withModules(known), failure));
    analysis =
        DefinitionSearch.run(
            Triage.refresh(analysis.withFailures(SameCrash.joined(subject, failures, false))),
            paths,
            progress);
    return CaseTitles.follow(subject, subject.withAnalysis(analysis).withModules(known));
  }

  /**
   * Sets the case's symbol paths. If one was removed, names from unchecked files are dropped and
   * looked up again.
   */
  public static Case withPaths(
      Workspace workspace, Case subject, List<String> paths, Progress progress) {
    if (paths.containsAll(subject.symbolPaths())) {
      return run(workspace, subject.withSymbolPaths(paths), progress);
    }
    Analysis analysis = DefinitionSearch.undone(subject.analysis());
    List<Failure> plain = analysis.failures().stream().map(FrameNaming::withoutUnchecked).toList();
    return run(
        workspace,
        CaseTitles.follow(
            subject, subject.withSymbolPaths(paths).withAnalysis(analysis.withFailures(plain))),
        progress);
  }

  private static ModuleStatus better(ModuleStatus first, ModuleStatus second) {
    return first.state().compareTo(second.state()) <= 0 ? first : second;
  }

  /** A finder for some paths and servers, and after them those of the settings. */
  public static SymbolFinder finder(
      Workspace workspace, List<Path> paths, List<String> servers, Progress progress) {
    Settings settings = workspace.settings();
    var allPaths = new ArrayList<>(paths);
    for (String folder : settings.symbolFolders()) {
      try {
        allPaths.add(Path.of(folder));
      } catch (InvalidPathException _) {
        // What cannot be a path holds no symbols, and must not stop reports from being read.
      }
    }
    servers.forEach(SymbolServer::check);
    var addresses = new LinkedHashSet<>(servers);
    addresses.addAll(settings.symbolServers());
    return new SymbolFinder(
        allPaths,
        addresses.stream().map(SymbolServer::new).toList(),
        SymbolCache.of(workspace.folders(), settings.cacheGibibytes()),
        progress);
  }
}
