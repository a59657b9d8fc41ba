package dev.inquest.dump;

import dev.inquest.binary.Bytes;
import dev.inquest.command.Family;
import dev.inquest.dump.cause.AbortMessage;
import dev.inquest.dump.core.Core;
import dev.inquest.dump.minidump.Minidump;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.text.Document;
import dev.inquest.text.TextReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A minidump or an ELF core. */
public final class Dump {
  private static final int PAGE = 4096;

  private final Snapshot snapshot;

  private Dump(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public static boolean matches(Bytes head) {
    return Minidump.matches(head) || Core.matches(head);
  }

  /** Reads all that is left of a damaged dump. Throws a {@code UserError} when nothing is. */
  public static Dump of(Bytes file) {
    return new Dump(Core.matches(file) ? Core.read(file) : Minidump.read(file));
  }

  /** {@code Minidump of shop.exe (Windows, x86-64) with 2 threads}, and what it has lost. */
  public String summary() {
    int threads = snapshot.threads().size();
    var parts = new ArrayList<>(snapshot.missing());
    parts.addFirst(
        snapshot.format()
            + (program() == null ? "" : " of " + program())
            + " ("
            + system()
            + ") with "
            + (threads == 1 ? "1 thread" : threads + " threads"));
    return String.join("; ", parts);
  }

  /** What went wrong, with no stacks: those depend on the symbols at hand. */
  public Failure failure() {
    Failure.Builder failure =
        Failure.builder(Failure.Kind.CRASH)
            .message(message())
            .modules(snapshot.modules().stream().map(DumpedModule::described).toList())
            .details(details());
    if (!snapshot.arguments().isEmpty()) {
      failure.command(Invocation.of(snapshot.arguments()));
    }
    String program = program();
    if (program != null && isToolchain(program)) {
      failure.kind(Failure.Kind.COMPILER_CRASH).tool(Tool.named(Family.toolName(program)));
    }
    if (snapshot.fault() == null && snapshot.assertion() == null && snapshot.missing().isEmpty()) {
      failure.kind(Failure.Kind.HANG);
    }
    Assertion assertion = snapshot.assertion();
    if (assertion == null
        && snapshot.fault() != null
        && snapshot.fault().name().equals("SIGABRT")) {
      assertion = AbortMessage.find(snapshot.memory(), snapshot.modules());
    }
    if (assertion != null) {
      quote(assertion, failure);
    }
    return failure.build();
  }

  /**
   * The files at the recorded paths of modules that have no build id, as rustup's toolchains have
   * none, if they start as the dump's copies do. That is good evidence, though no proof.
   */
  public List<Path> likelyFiles() {
    var files = new ArrayList<Path>();
    for (DumpedModule module : snapshot.modules()) {
      Bytes held = snapshot.memory().from(module.start());
      if (module.identity().debugId() == null && held.size() >= PAGE) {
        PathHints.localFile(module.path())
            .filter(file -> startsWith(file, held.toArray(0, PAGE)))
            .ifPresent(files::add);
      }
    }
    return files;
  }

  private static boolean startsWith(Path file, byte[] page) {
    try (var in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(PAGE), page);
    } catch (IOException e) {
      return false;
    }
  }

  public DumpedProcess with(SymbolFinder finder, Progress progress) {
    return new DumpedProcess(snapshot, finder, progress);
  }

  public boolean isCore() {
    return snapshot.format().equals("Core");
  }

  private String message() {
    if (snapshot.fault() != null) {
      return snapshot.fault().meaning();
    }
    return snapshot.missing().isEmpty()
        ? "No crash is recorded: the process was dumped as it ran"
        : "The dump has lost the record of what went wrong";
  }

  /** Read as a log would be, so that the dump and the log of one assertion share a signature. */
  private static void quote(Assertion assertion, Failure.Builder failure) {
    failure.message(assertion.text()).location(assertion.location());
    var read =
        TextReader.read(Document.of("", assertion.text()), Progress.NONE).analysis().failures();
    if (assertion.location() == null && !read.isEmpty() && read.getFirst().message() != null) {
      failure.message(read.getFirst().message()).location(read.getFirst().location());
    }
  }

  private static boolean isToolchain(String program) {
    return switch (Family.of(Invocation.of(List.of(program)))) {
      case CMAKE, CONFIGURE, BUILD, OTHER -> false;
      default -> true;
    };
  }

  private Map<String, String> details() {
    var details = new LinkedHashMap<String, String>();
    Fault fault = snapshot.fault();
    if (fault != null) {
      describe(
          fault,
          snapshot.threads().isEmpty() ? null : snapshot.threads().getFirst().registers(),
          details);
    }
    String program = program();
    if (program != null) {
      details.put(Failure.PROGRAM, program);
    }
    details.put("System", system());
    details.putAll(snapshot.facts());
    if (!snapshot.missing().isEmpty()) {
      details.put("Missing", String.join("; ", snapshot.missing()));
    }
    return details;
  }

  static void describe(Fault fault, @Nullable Registers registers, Map<String, String> details) {
    details.put(Failure.SIGNAL, fault.name());
    if (fault.address() != null) {
      details.put(Failure.FAULT_ADDRESS, "0x" + Long.toHexString(fault.address()));
    }
    if (fault.access() != null) {
      details.put(Failure.ACCESS, fault.access());
    }
    if (registers != null && fault.isMemoryAccess()) {
      details.put(Failure.STACK_POINTER, "0x" + Long.toHexString(registers.sp()));
    }
  }

  private String system() {
    return snapshot.os().label() + ", " + snapshot.arch().label();
  }

  private @Nullable String program() {
    List<DumpedModule> modules = snapshot.modules();
    return modules.isEmpty() ? null : ForeignPaths.fileName(modules.getFirst().path());
  }
}
