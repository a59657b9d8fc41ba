package dev.inquest.ui.dumps;

import dev.inquest.dump.code.MachineState;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.report.plain.MachineText;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;

/** The selected frame's code, registers and stack words. A click on an address shows its memory. */
final class MachinePane implements Pane {
  private static final Pattern ADDRESS = Pattern.compile(" 0x(\\p{XDigit}{5,16})\\b");

  private final OpenDump dumps;
  private final Tasks.Latest reading;
  private final CodeView text = new CodeView("Code, registers and stack words");
  private final BorderPane root = new BorderPane();

  MachinePane(Shell shell, OpenDump dumps) {
    this.dumps = dumps;
    reading = shell.tasks().latest();
    text.setId("machine");
    text.onChoose(
        place ->
            ADDRESS
                .matcher(text.area().getText(place.line()))
                .results()
                .filter(
                    found ->
                        OpenDump.isIn(shell.session().view())
                            && found.start() < place.column()
                            && place.column() <= found.end())
                .forEach(found -> dumps.showMemory(Long.parseUnsignedLong(found.group(1), 16))));
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    Failure failure = now.failure();
    CallStack stack = now.stack();
    if (failure == null
        || stack == null
        || !(now.differs(before, OpenDump::identity) || now.differs(before, View::selection))) {
      return;
    }
    // A report's text, or a case whose dump has gone, has only the thread's own registers.
    var reported =
        new MachineState(
            List.of(),
            stack.registers().entrySet().stream()
                .map(it -> new MachineState.Word(it.getKey(), it.getValue(), ""))
                .toList(),
            List.of());
    if (!OpenDump.isIn(now) || stack.frames().isEmpty()) {
      reading.cancel();
      draw(reported, "", "");
      return;
    }
    int thread = now.selection().stack();
    int frame = Math.max(0, now.selection().frame());
    Supplier<Inspection> dump = dumps.current();
    reading.<Runnable>run(
        _ -> {
          MachineState state = dump.get().state(thread, frame).orElse(reported);
          boolean faulted =
              thread == 0
                  && dump.get()
                      .faultingFrame()
                      .filter(
                          it ->
                              Objects.equals(
                                  stack.frames().get(it).address(),
                                  stack.frames().get(frame).address()))
                      .isPresent();
          return () ->
              draw(
                  state,
                  faulted ? failure.details().getOrDefault(Failure.BAD_REGISTER, "") : "",
                  "Code is shown for x86 and x86-64, from the dump or the module's binary.");
        },
        Runnable::run,
        why -> draw(reported, "", why));
  }

  private void draw(MachineState state, String remark, String withoutCode) {
    var lines = new ArrayList<CodeView.Line>();
    MachineText.code(state, remark)
        .forEach(
            line ->
                lines.add(
                    line.contains(" ; ")
                        ? new CodeView.Line(
                            line,
                            List.of(
                                new CodeView.Styled(line.indexOf(" ; "), line.length(), "comment")))
                        : CodeView.Line.plain(line)));
    if (lines.isEmpty() && !withoutCode.isEmpty()) {
      lines.add(CodeView.Line.styled(withoutCode, "comment"));
    }
    section(lines, "Registers", state.registers());
    section(lines, "Stack words", state.stack());
    if (lines.isEmpty()) {
      root.setCenter(new EmptyState("No registers", "The report has none for this thread."));
      return;
    }
    root.setCenter(text);
    text.show(CodeView.Content.of(lines));
    IntStream.range(0, state.code().size())
        .filter(i -> state.code().get(i).current())
        .forEach(
            i -> {
              text.mark(i, i + 1);
              text.reveal(i);
            });
  }

  private static void section(
      List<CodeView.Line> lines, String title, List<MachineState.Word> words) {
    if (!words.isEmpty()) {
      if (!lines.isEmpty()) {
        lines.add(CodeView.Line.plain(""));
      }
      lines.add(CodeView.Line.styled(title, "keyword"));
      MachineText.words(words).forEach(line -> lines.add(CodeView.Line.plain("   " + line)));
    }
  }
}
