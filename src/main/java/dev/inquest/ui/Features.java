package dev.inquest.ui;

import dev.inquest.ui.bisect.BisectFeature;
import dev.inquest.ui.cases.CasesFeature;
import dev.inquest.ui.compare.CompareFeature;
import dev.inquest.ui.dumps.DumpsFeature;
import dev.inquest.ui.findings.FindingsPane;
import dev.inquest.ui.help.HelpFeature;
import dev.inquest.ui.investigate.InvestigateFeature;
import dev.inquest.ui.investigate.SearchLauncher;
import dev.inquest.ui.ir.IrFeature;
import dev.inquest.ui.issue.IssueFeature;
import dev.inquest.ui.names.NamesFeature;
import dev.inquest.ui.original.OriginalPane;
import dev.inquest.ui.report.ReportFeature;
import dev.inquest.ui.run.RunFeature;
import dev.inquest.ui.settings.SettingsFeature;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.symbols.SymbolsFeature;
import java.util.List;

/** Every part of the window. */
final class Features {
  private Features() {}

  static void installAll(Shell shell) {
    var runs = new SearchLauncher(shell);
    List<Feature> features =
        List.of(
            new BasicActions(),
            OriginalPane::install,
            FindingsPane::install,
            new NamesFeature(),
            new CompareFeature(),
            new IrFeature(),
            new SymbolsFeature(),
            new DumpsFeature(),
            new RunFeature(),
            new BisectFeature(),
            new InvestigateFeature(runs),
            new IssueFeature(runs),
            new CasesFeature(),
            new ReportFeature(),
            new SettingsFeature(),
            new HelpFeature());
    features.forEach(feature -> feature.install(shell));
  }
}
