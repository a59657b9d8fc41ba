package dev.inquest.text;

import dev.inquest.text.compilers.ClangDriver;
import dev.inquest.text.compilers.Gcc;
import dev.inquest.text.compilers.LlvmErrors;
import dev.inquest.text.compilers.LlvmStackDump;
import dev.inquest.text.compilers.MachineVerifier;
import dev.inquest.text.compilers.Msvc;
import dev.inquest.text.compilers.Rustc;
import dev.inquest.text.compilers.SwiftFrontend;
import dev.inquest.text.compilers.SymbolizerMarkup;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.inquest.InquestReports;
import dev.inquest.text.linkers.AppleLinker;
import dev.inquest.text.linkers.GnuLinker;
import dev.inquest.text.linkers.Links;
import dev.inquest.text.linkers.Lld;
import dev.inquest.text.linkers.Loaders;
import dev.inquest.text.linkers.MsvcLinker;
import dev.inquest.text.linkers.OtherLinkErrors;
import dev.inquest.text.platforms.AppleCrash;
import dev.inquest.text.platforms.AppleIps;
import dev.inquest.text.platforms.Coredumpctl;
import dev.inquest.text.platforms.Gdb;
import dev.inquest.text.platforms.Lldb;
import dev.inquest.text.platforms.Registers;
import dev.inquest.text.platforms.Stackwalk;
import dev.inquest.text.platforms.ThreadHeadings;
import dev.inquest.text.platforms.Tombstone;
import dev.inquest.text.platforms.WindowsDebuggers;
import dev.inquest.text.programs.Aborts;
import dev.inquest.text.programs.Assertions;
import dev.inquest.text.programs.Checks;
import dev.inquest.text.programs.Deaths;
import dev.inquest.text.programs.Glib;
import dev.inquest.text.programs.Handlers;
import dev.inquest.text.programs.HotSpot;
import dev.inquest.text.programs.RustPanic;
import dev.inquest.text.programs.Sanitizers;
import dev.inquest.text.programs.SwiftRuntime;
import dev.inquest.text.programs.Valgrind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Every dialect. A line goes to the first that takes it, so those that quote others come first. */
final class Dialects {
  private Dialects() {}

  static Set<String> anchors() {
    var anchors = new LinkedHashSet<>(FrameReader.anchors());
    fresh().forEach(dialect -> anchors.addAll(dialect.anchors()));
    return anchors;
  }

  static List<Dialect> fresh() {
    return List.of(
        new AppleIps(),
        new AppleCrash(),
        new Tombstone(),
        new LlvmStackDump(),
        new InquestReports(),
        new SymbolizerMarkup(),
        new RustPanic(),
        new Rustc(),
        new Gcc(),
        new Msvc(),
        new LlvmErrors(),
        new MachineVerifier(),
        new Links(),
        new ClangDriver(),
        new SwiftFrontend(),
        new Lld(),
        new GnuLinker(),
        new MsvcLinker(),
        new AppleLinker(),
        new Loaders(),
        new Valgrind(),
        new Sanitizers(),
        new Checks(),
        new Assertions(),
        new Glib(),
        new Aborts(),
        new HotSpot(),
        new SwiftRuntime(),
        new Gdb(),
        new Lldb(),
        new WindowsDebuggers(),
        new Stackwalk(),
        new Coredumpctl(),
        new ThreadHeadings(),
        new Registers(),
        new Deaths(),
        new OtherLinkErrors(),
        new Handlers());
  }
}
