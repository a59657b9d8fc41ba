package dev.inquest.report;

import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Location;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.model.Variable;
import dev.inquest.model.Wait;
import dev.inquest.triage.Headline;
import dev.inquest.triage.diagnosis.ThreadStates;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code analyze --format json} prints. */
public final class AnalysisJson {
  private final JsonOutput out;

  AnalysisJson(JsonOutput out) {
    this.out = out;
  }

  /** The case's analysis, with what was made of each input and which symbols were found. */
  public static void write(Case subject, OutputStream out) {
    JsonOutput.document(out, json -> new AnalysisJson(json).fields(subject));
  }

  void fields(Case subject) {
    Analysis analysis = subject.analysis();
    out.objects("failures", analysis.failures(), this::failure);
    out.objects("commands", analysis.commands(), this::command);
    out.objects("findings", analysis.findings(), this::finding);
    out.objects("inputs", subject.inputs(), this::input);
    if (!subject.modules().isEmpty()) {
      out.objects("modules", subject.modules(), this::status);
    }
  }

  private void failure(Failure failure) {
    out.text("kind", failure.kind().id());
    tool(failure.tool());
    out.text("message", failure.message());
    out.text("diagnosis", Headline.diagnosis(failure).orElse(null));
    if (failure.location() != null) {
      out.start("location");
      location(failure.location());
      out.end();
    }
    out.text("pass", failure.pass());
    out.objects("symbols", failure.symbols(), this::symbol);
    out.objects("ir", failure.ir(), excerpt -> out.text("text", excerpt.text()));
    excerpts("context", failure.context());
    var threads = new ThreadStates(failure);
    out.objects(
        "stacks",
        IntStream.range(0, failure.stacks().size()).boxed().toList(),
        index -> stack(failure.stacks().get(index), threads, index));
    if (!failure.modules().isEmpty()) {
      out.objects("modules", failure.modules(), this::module);
    }
    command("command", failure.command());
    pairs("details", failure.details());
    out.number("blame", failure.blame());
    out.text("signature", failure.signature());
  }

  private void tool(@Nullable Tool tool) {
    if (tool != null) {
      out.start("tool");
      out.text("name", tool.name());
      out.text("version", tool.version());
      out.text("commit", tool.commit());
      out.text("target", tool.target());
      out.end();
    }
  }

  private void location(Location location) {
    out.text("file", location.file());
    out.number("line", location.line());
    out.number("column", location.column());
  }

  private void symbol(Symbol symbol) {
    out.text("raw", symbol.raw());
    out.text("demangled", symbol.demangled());
    out.text("role", Ids.of(symbol.role()));
  }

  private void stack(CallStack stack, ThreadStates threads, int index) {
    out.text("title", stack.title());
    if (stack.waiting() != null) {
      Wait wait = threads.waitOf(index).orElse(stack.waiting());
      out.start("waiting");
      out.text("kind", Ids.of(wait.kind()));
      out.text("object", wait.object());
      out.text("holder", wait.holder());
      out.flag("timed", wait.timed());
      out.end();
    }
    out.objects("frames", stack.frames(), this::frame);
    if (!stack.registers().isEmpty()) {
      out.start("registers");
      stack.registers().forEach(out::hex);
      out.end();
    }
  }

  private void frame(Frame frame) {
    out.hex("address", frame.address());
    out.text("module", frame.module());
    out.hex("offset", frame.offset());
    out.text("function", frame.function());
    out.text("mangled", frame.mangled());
    out.hex("functionOffset", frame.functionOffset());
    if (frame.location() != null) {
      location(frame.location());
    }
    out.flag("inlined", frame.inlined());
    if (frame.origin() != Frame.Origin.REPORTED) {
      out.text("origin", Ids.of(frame.origin()));
    }
    if (frame.naming() != Frame.Naming.REPORTED) {
      out.text("naming", Ids.of(frame.naming()));
    }
    out.number("leftOut", frame.leftOut() == 0 ? null : frame.leftOut());
    if (!frame.variables().isEmpty()) {
      out.objects("variables", frame.variables(), this::variable);
    }
  }

  private void variable(Variable variable) {
    out.text("name", variable.name());
    out.text("type", variable.type());
    out.text("value", variable.value());
  }

  private void module(LoadedModule module) {
    out.text("path", module.path());
    out.hex("base", module.base());
    out.hex("size", module.size());
    out.text("codeId", module.codeId());
    out.text("debugFile", module.debugFile());
    out.text("debugId", module.debugId());
  }

  private void status(ModuleStatus status) {
    module(status.module());
    out.text("state", Ids.of(status.state()));
    out.text("file", status.file());
    out.text("summary", status.summary());
    out.texts("trail", status.trail());
  }

  void command(String name, @Nullable Invocation command) {
    if (command != null) {
      out.start(name);
      command(command);
      out.end();
    }
  }

  private void command(Invocation command) {
    out.text("program", command.program());
    out.texts("arguments", command.arguments());
    pairs("environment", command.environment());
  }

  private void finding(Finding finding) {
    out.text("id", finding.id());
    out.text("message", finding.message());
    out.text("nextStep", finding.nextStep());
    excerpts("evidence", finding.evidence());
    pairs("values", finding.values());
  }

  private void input(Input input) {
    out.text("name", input.name());
    out.text("kind", Ids.of(input.kind()));
    out.text("summary", input.summary());
  }

  private void excerpts(String name, List<Excerpt> excerpts) {
    if (!excerpts.isEmpty()) {
      out.texts(name, excerpts.stream().map(Excerpt::text).toList());
    }
  }

  private void pairs(String name, Map<String, String> pairs) {
    if (!pairs.isEmpty()) {
      out.start(name);
      pairs.forEach(out::text);
      out.end();
    }
  }
}
