package dev.inquest.cases;

import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Tool;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Cases for tests. */
public final class Sample {
  public static final Path TEXTS = Path.of("src/test/resources/cases");

  private Sample() {}

  public static Case ofText(String text) {
    var input = new Input("log.txt", Input.Kind.TEXT, null, text, text.length(), "Text");
    Analysis analysis = Triage.read(Document.of(input.name(), text), Progress.NONE);
    return Case.create("A title", List.of(input), analysis);
  }

  /** From a file such as {@code tools/gdb-bt.txt}. */
  public static Case ofFile(String name) {
    try {
      return ofText(Files.readString(TEXTS.resolve(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Case of(Failure failure) {
    var analysis = new Analysis(List.of(Triage.of(failure)), List.of(), List.of());
    return Case.create("A title", List.of(), analysis);
  }

  public static Failure.Builder crash(String message, String... functions) {
    var frames = Stream.of(functions).map(name -> Frame.builder().function(name).build()).toList();
    return Failure.builder(Failure.Kind.COMPILER_CRASH)
        .tool(new Tool("clang", "19.1.7", null, "x86_64-pc-linux-gnu"))
        .message(message)
        .stacks(List.of(CallStack.of("", frames)));
  }
}
