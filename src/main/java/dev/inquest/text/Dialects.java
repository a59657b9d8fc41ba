package dev.inquest.text;

import dev.inquest.text.compilers.ClangDriver;
import dev.inquest.text.compilers.GccIce;
import dev.inquest.text.compilers.LlvmErrors;
import dev.inquest.text.compilers.LlvmStackDump;
import dev.inquest.text.compilers.MachineVerifier;
import dev.inquest.text.compilers.Msvc;
import dev.inquest.text.compilers.Rustc;
import dev.inquest.text.compilers.SwiftFrontend;
import dev.inquest.text.compilers.SymbolizerMarkup;
import dev.inquest.text.event.OneLineRules;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.inquest.InquestReports;
import dev.inquest.text.linkers.AppleLinker;
import dev.inquest.text.linkers.FailedLinks;
import dev.inquest.text.linkers.GnuLinker;
import dev.inquest.text.linkers.Lld;
import dev.inquest.text.linkers.Loaders;
import dev.inquest.text.linkers.MsvcLinker;
import dev.inquest.text.linkers.OtherLinkErrors;
import dev.inquest.text.platforms.AppleCrash;
import dev.inquest.text.platforms.AppleIps;
import dev.inquest.text.platforms.Bugsnag;
import dev.inquest.text.platforms.Coredumpctl;
import dev.inquest.text.platforms.Gdb;
import dev.inquest.text.platforms.Lldb;
import dev.inquest.text.platforms.StackHeadings;
import dev.inquest.text.platforms.Tombstone;
import dev.inquest.text.platforms.WindowsDebuggers;
import dev.inquest.text.programs.ExitMessages;
import dev.inquest.text.programs.HotSpot;
import dev.inquest.text.programs.Julia;
import dev.inquest.text.programs.Libraries;
import dev.inquest.text.programs.RustPanic;
import dev.inquest.text.programs.Sanitizers;
import dev.inquest.text.programs.SwiftRuntime;
import dev.inquest.text.programs.Valgrind;
import java.util.List;
import java.util.stream.Stream;

/**
 * All rules, in order. The first that accepts a line gets it, so formats that quote others (an
 * Apple report quoting an assertion) come first.
 */
final class Dialects {
  static final List<Rule> RULES =
      Stream.of(
              AppleIps.RULES,
              AppleCrash.RULES,
              Tombstone.RULES,
              Bugsnag.RULES,
              LlvmStackDump.RULES,
              InquestReports.RULES,
              SymbolizerMarkup.RULES,
              RustPanic.RULES,
              Rustc.RULES,
              GccIce.RULES,
              Msvc.RULES,
              LlvmErrors.RULES,
              MachineVerifier.RULES,
              FailedLinks.RULES,
              ClangDriver.RULES,
              SwiftFrontend.RULES,
              Lld.RULES,
              GnuLinker.RULES,
              MsvcLinker.RULES,
              AppleLinker.RULES,
              Loaders.RULES,
              Valgrind.RULES,
              Sanitizers.RULES,
              HotSpot.RULES,
              SwiftRuntime.RULES,
              Julia.RULES,
              Gdb.RULES,
              Lldb.RULES,
              WindowsDebuggers.RULES,
              Coredumpctl.RULES,
              ExitMessages.RULES,
              OneLineRules.RULES,
              Libraries.RULES,
              StackHeadings.RULES,
              OtherLinkErrors.RULES)
          .flatMap(List::stream)
          .toList();

  private Dialects() {}

  /** The literals that a long log is searched for. Every failure has a line that contains one. */
  static List<String> literals() {
    return Stream.concat(
            RULES.stream().flatMap(rule -> rule.literals().stream()),
            FrameReader.SIGNS.literals().stream())
        .toList();
  }
}
