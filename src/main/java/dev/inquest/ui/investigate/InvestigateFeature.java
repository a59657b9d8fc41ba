package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.run.RunFeature;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;

/** The dialog that confirms a compiler's command, and the pane that follows the searches on it. */
public final class InvestigateFeature implements Feature {
  private final SearchLauncher runs;

  public InvestigateFeature(SearchLauncher runs) {
    this.runs = runs;
  }

  @Override
  public void install(Shell shell) {
    var actions = shell.actions();
    actions.add(
        Action.of(
                Action.REPRODUCE,
                Action.Menu.INVESTIGATE,
                "Reproduce…",
                () -> {
                  if (RunFeature.suits(shell.session().view())) {
                    actions.run(Action.RUN_PROGRAM);
                  } else {
                    runs.offer(List.of());
                  }
                })
            .withIcon(Feather.PLAY)
            .withKeys("Shortcut+R")
            .ordered(200));
    actions.add(
        Action.of(
                Action.INVESTIGATE,
                Action.Menu.INVESTIGATE,
                "Investigate…",
                () -> runs.offer(Space.OF_A_COMPILER))
            .withIcon(Feather.CROSSHAIR)
            .withKeys("Shortcut+I")
            .enabledWhen(view -> !RunFeature.suits(view))
            .ordered(201));
    actions.add(
        Action.of(
                "investigate-command",
                Action.Menu.INVESTIGATE,
                "Investigate Another Command…",
                () -> runs.ask(Space.OF_A_COMPILER))
            .ordered(210));
    for (Space space : Space.OF_A_COMPILER) {
      actions.add(
          Action.of(
                  "bisect-" + SearchNames.id(space),
                  Action.Menu.BISECT,
                  SearchNames.title(List.of(space)) + "…",
                  () -> runs.offer(List.of(space)))
              .enabledWhen(view -> !RunFeature.suits(view))
              .ordered(200 + Space.OF_A_COMPILER.indexOf(space)));
    }
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.INVESTIGATION, () -> new InvestigationPane(shell, runs))
                .presentWhen(runs::hasSearched));
  }
}
