package dev.inquest.text.event;

import dev.inquest.command.Family;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Tool;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out which program failed when the report does not say, and whether it is a compiler. */
final class FailedTool {
  private static final Set<String> COMPILERS =
      Set.of(
          "clang",
          "flang",
          "opt",
          "llc",
          "lld",
          "rustc",
          "swift",
          "gcc",
          "cl",
          "mlir-opt",
          "clangd",
          "clang-tidy",
          "clang-format",
          "llvm-mc",
          "llvm-as",
          "lli",
          "ld",
          "gold",
          "ptxas",
          "cicc",
          "cudafe++",
          "nvcc",
          "ifx",
          "ifort",
          "ldc2",
          "zig",
          "dxc",
          "ispc",
          "mold");
  private static final Regex LLVM_SOURCE =
      Regex.of(
          "\\b(?:llvm|clang|lld|mlir|polly|flang)[/\\\\](?:lib|include|tools|ELF|COFF|MachO)[/\\\\]");
  private static final Regex SWIFT_SOURCE =
      Regex.of("\\bswift[/\\\\](?:lib|include[/\\\\]swift[/\\\\](?:AST|SIL\\w*+))[/\\\\]");
  private static final Regex COMPILER_CODE = Regex.of("\\b(?:llvm|clang|mlir)::");
  private static final Regex COMPILER_BUG =
      Regex.of("(?i)bug in the \\w++ compiler|compiler (?:bug|crash|error)");
  private static final Regex RUST_PANIC =
      Regex.of("rust_begin_unwind|panicking::(?:panic|begin_panic|rust_panic)");
  private static final Regex LLVM_HANDLER =
      Regex.of("^llvm::sys::(?:PrintStackTrace|CleanupOnSignal|RunSignalHandlers)");
  private static final Regex RUSTC = Regex.of("^<?rustc_[a-z_]++::|^(?:lib)?rustc_driver");
  private static final int FRAMES_LOOKED_AT = 400;

  private FailedTool() {}

  static void name(Event event) {
    if (event.isLink() || event.kind == Kind.SANITIZER) {
      return;
    }
    List<Frame> all = event.frames();
    List<Frame> frames = all.subList(0, Math.min(all.size(), FRAMES_LOOKED_AT));
    String program = event.detail(Failure.PROGRAM);
    String tool = program == null ? null : compiler(program);
    tool = tool != null ? tool : byFrames(frames);
    if (tool == null && event.location != null && SWIFT_SOURCE.isIn(event.location.file())) {
      tool = "swift";
    }
    if (tool != null) {
      event.inCompiler(tool);
    } else if (event.kind == Kind.CRASH && isInCompiler(event, frames)) {
      event.inCompiler(null);
    } else if (event.has(Assembler.HEADLESS) && event.kind == Kind.CRASH) {
      event.kind = kindOfFragment(event.stacks.getFirst().format, frames);
    }
  }

  /** Fills in the version, if the text gives just one for the tool. */
  static void addVersion(Event event, Map<String, List<Tool>> toolVersions) {
    List<Tool> tools = event.tool == null ? null : toolVersions.get(event.tool);
    if (event.version == null && tools != null && tools.size() == 1) {
      event.version = tools.getFirst().version();
      event.commit = tools.getFirst().commit();
      event.target = event.target == null ? tools.getFirst().target() : event.target;
    }
  }

  private static @Nullable String compiler(String program) {
    String name = Family.toolName(program.replaceFirst("\\.real$", ""));
    return COMPILERS.contains(name) ? name : null;
  }

  private static @Nullable String byFrames(List<Frame> frames) {
    for (Frame frame : frames.reversed()) {
      String function = frame.function() == null ? "" : frame.function();
      String module = frame.moduleName();
      String tool =
          module == null || module.contains(".so") || module.startsWith("ld-")
              ? null
              : compiler(module);
      if (tool != null) {
        return tool;
      } else if (RUSTC.isIn(function) || (module != null && RUSTC.isIn(module))) {
        return "rustc";
      } else if (function.startsWith("cc1_main")
          || function.startsWith("clang_main")
          || function.startsWith("clang::CodeGen::")) {
        return "clang";
      } else if (function.startsWith("lld::") || function.startsWith("lld_main")) {
        return "lld";
      } else if (function.startsWith("ld::") && module == null) {
        return "ld";
      } else if (function.startsWith("swift::performFrontend")) {
        return "swift";
      } else if (function.startsWith("toplev::main") || function.startsWith("fancy_abort")) {
        return "gcc";
      }
    }
    return null;
  }

  private static boolean isInCompiler(Event event, List<Frame> frames) {
    String function = event.detail(CommonLines.IN_FUNCTION);
    if (function != null && event.detail(Failure.PROGRAM) == null && COMPILER_CODE.isIn(function)) {
      return true;
    }
    if (COMPILER_BUG.isIn(
        event.message != null ? event.firstLineOfMessage() : String.valueOf(event.outcome))) {
      return true;
    }
    if (event.has(Assembler.HEADLESS) && isPartOfDump(event.stacks.getFirst(), frames)) {
      return true;
    }
    return (event.location != null && LLVM_SOURCE.isIn(event.location.file()))
        || frames.stream().anyMatch(frame -> LLVM_HANDLER.isIn(frame.label()));
  }

  /**
   * True if at least half the frames are in LLVM's namespaces, in a format that LLVM's handler
   * prints.
   */
  private static boolean isPartOfDump(WorkingStack stack, List<Frame> frames) {
    return (stack.format == FrameFormat.LLVM || stack.format == FrameFormat.COLUMNS)
        && 2 * frames.stream().filter(frame -> COMPILER_CODE.isIn(frame.label())).count()
            >= frames.size();
  }

  private static Kind kindOfFragment(FrameFormat format, List<Frame> frames) {
    if (format == FrameFormat.VALGRIND) {
      return Kind.SANITIZER;
    }
    return frames.stream().anyMatch(frame -> RUST_PANIC.isIn(frame.label()))
        ? Kind.PANIC
        : Kind.CRASH;
  }
}
