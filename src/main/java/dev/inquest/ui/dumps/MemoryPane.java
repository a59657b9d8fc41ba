package dev.inquest.ui.dumps;

import dev.inquest.report.plain.MachineText;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Selection;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Inspection;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The dump's bytes from an address on; at first, those of the selected frame's stack. */
final class MemoryPane implements Pane {
  private static final int PAGE = 1024;

  private final Shell shell;
  private final OpenDump dumps;
  private final Tasks.Latest reading;
  private final TextField address = new TextField();
  private final CodeView text = new CodeView("Memory");
  private final BorderPane root = new BorderPane();
  private long shown;

  @SuppressWarnings("ArrayRecordComponent")
  private record Page(long start, byte[] bytes) {}

  MemoryPane(Shell shell, OpenDump dumps) {
    this.shell = shell;
    this.dumps = dumps;
    reading = shell.tasks().latest();
    text.setId("memory");
    address.setId("memory-address");
    address.setAccessibleText("Address, in hex");
    address.setPrefColumnCount(16);
    address.getStyleClass().add("mono");
    address.setOnAction(_ -> goTo(address.getText().strip()));
    root.setTop(
        Bars.top(
            Labels.line("Address", "muted"),
            address,
            Buttons.icon(
                "Lower addresses", Feather.CHEVRON_UP, () -> dumps.address().set(shown - PAGE)),
            Buttons.icon(
                "Higher addresses",
                Feather.CHEVRON_DOWN,
                () -> dumps.address().set(shown + PAGE))));
    dumps.address().addListener((_, _, _) -> load());
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, OpenDump::identity) || now.differs(before, View::selection)) {
      load();
    }
  }

  private void goTo(String typed) {
    // WinDbg parts the halves of an address with a back quote.
    String digits = typed.replaceFirst("^0[xX]", "").replace("`", "");
    if (digits.matches("\\p{XDigit}{1,16}")) {
      dumps.address().set(Long.parseUnsignedLong(digits, 16));
    } else {
      shell.tell("An address is up to 16 hex digits");
    }
  }

  private void load() {
    View view = shell.session().view();
    if (!OpenDump.isIn(view)) {
      return;
    }
    Long wanted = dumps.address().get();
    Selection at = view.selection();
    Supplier<Inspection> dump = dumps.current();
    reading.run(
        _ -> {
          long start =
              wanted != null
                  ? wanted
                  : dump.get().stackPointer(at.stack(), Math.max(0, at.frame()));
          return new Page(start, dump.get().memory(start, PAGE));
        },
        this::draw,
        why -> root.setCenter(new EmptyState("No memory", why)));
  }

  private void draw(Page page) {
    shown = page.start();
    address.setText("0x" + Long.toHexString(shown));
    text.show(CodeView.Content.plain(String.join("\n", MachineText.memory(shown, page.bytes()))));
    root.setCenter(
        page.bytes().length > 0
            ? text
            : new EmptyState(
                "Not in the dump",
                "Nothing was mapped at " + address.getText() + ", or the dump left it out."));
  }
}
