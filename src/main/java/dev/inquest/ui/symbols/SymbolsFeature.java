package dev.inquest.ui.symbols;

import dev.inquest.model.Case;
import dev.inquest.model.ModuleStatus;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import org.kordamp.ikonli.feather.Feather;

public final class SymbolsFeature implements Feature {

  @Override
  public void install(Shell shell) {
    var searches = new SymbolSearches(shell);
    shell
        .actions()
        .add(
            Action.of(
                    Action.SYMBOLS,
                    Action.Menu.INVESTIGATE,
                    "Symbols…",
                    () -> SymbolsDialog.open(shell, searches))
                .ordered(100)
                .withIcon(Feather.TAG)
                .withKeys("Shortcut+Y")
                .enabledWhen(View::hasFailure));
    shell
        .actions()
        .add(
            Action.of(
                    "symbols-again",
                    Action.Menu.INVESTIGATE,
                    "Search for Symbols Again",
                    searches::again)
                .ordered(101)
                .enabledWhen(View::hasFailure));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.MODULES, () -> new ModulesPane(shell, searches))
                .presentWhen(view -> !ModuleRow.in(view).isEmpty())
                .counting(view -> ModuleRow.in(view).size()));
    shell.session().onNewInput(changed -> afterInput(shell, searches, changed));
    shell
        .settings()
        .addListener(
            (_, before, now) -> {
              if (!before.symbolServers().equals(now.symbolServers())
                  || !before.symbolFolders().equals(now.symbolFolders())) {
                searches.again();
              }
            });
  }

  /** A new case is shown with what is on this machine; servers are asked after that. */
  private static void afterInput(Shell shell, SymbolSearches searches, Case changed) {
    if (!changed.id().equals(shell.session().view().caseId())) {
      return;
    }
    if (!changed.modules().isEmpty() && !shell.settings().get().symbolServers().isEmpty()) {
      searches.again();
    }
    // A dropped file that changes nothing must not do so in silence.
    changed.modules().stream()
        .filter(status -> refusesGiven(changed, status))
        .findFirst()
        .ifPresent(
            refused -> {
              shell.panes().reveal(PaneSpec.Id.MODULES);
              shell.tell(
                  "The symbols given for "
                      + refused.module().name()
                      + " do not match it, and are not used");
            });
  }

  private static boolean refusesGiven(Case subject, ModuleStatus status) {
    return status.state() == ModuleStatus.State.REJECTED
        && subject.symbolPaths().stream().anyMatch(status.summary()::contains);
  }
}
