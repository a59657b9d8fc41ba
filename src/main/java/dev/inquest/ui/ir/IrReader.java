package dev.inquest.ui.ir;

import dev.inquest.ir.ControlFlow;
import dev.inquest.ir.DebugInfo;
import dev.inquest.ir.IrListing;
import dev.inquest.ir.IrModule;
import dev.inquest.ir.IrToken;
import dev.inquest.ir.References;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * The reader's place in a listing. It keeps the text, the functions, the graph and the details in
 * step.
 */
final class IrReader {
  private static final String HINT = "Click a value, block or name to see its definition and uses.";

  private record Focus(IrModule module, String name, References references, List<Integer> rows) {}

  final IrEditor text;
  final FunctionList functions;
  final FlowGraph graph;
  final DetailBar details;

  private final Shell shell;
  private final Tasks.Latest searching;
  private final IntConsumer showHiddenLine;
  private @Nullable IrListing listing;
  private @Nullable Focus focus;
  private Set<Integer> rejected = Set.of();
  private int row;
  private boolean wantsDefinition;
  private boolean graphWanted;

  /**
   * @param showHiddenLine shows the debug metadata, and goes to a line of it
   */
  IrReader(Shell shell, IntConsumer showHiddenLine) {
    this.shell = shell;
    this.showHiddenLine = showHiddenLine;
    searching = shell.tasks().latest();
    text = new IrEditor(shell);
    functions = new FunctionList(shell, this::goTo);
    graph = new FlowGraph(shell, this::goToBlock);
    details = new DetailBar(shell, this::goToDefinition, () -> goToUse(false), () -> goToUse(true));
    text.code()
        .addEventFilter(
            MouseEvent.MOUSE_PRESSED, event -> wantsDefinition = event.isShortcutDown());
    text.code().addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
  }

  /** The line of the listing's module that the reader is on. */
  int line() {
    return listing == null || listing.size() == 0 ? 0 : listing.line(row);
  }

  void show(IrListing shown, int start, Set<Integer> rejectedRows) {
    listing = shown;
    rejected = rejectedRows;
    row = start;
    searching.cancel();
    focus = null;
    text.show(
        shown,
        start,
        rejectedRows,
        () -> {
          text.mark(start > 0 || rejectedRows.contains(start) ? start : -1);
          moved(start);
        });
  }

  void clear() {
    listing = null;
    focus = null;
    searching.cancel();
    text.clear();
    graph.clear();
    functions.show(List.of());
  }

  void goTo(int target) {
    text.jump(target, target, () -> moved(target));
  }

  /** Laying a graph out takes time, so it follows the reader only while it is wanted. */
  void wantGraph(boolean wanted) {
    graphWanted = wanted;
    updateGraph();
  }

  private void updateGraph() {
    if (listing != null && graphWanted) {
      graph.follow(listing.module(row), listing.line(row));
    }
  }

  /** The user chose a row, and perhaps a reference in it. */
  void choose(int chosen, Optional<IrToken> reference) {
    IrListing shown = listing;
    searching.cancel();
    focus = null;
    text.mark(chosen);
    moved(chosen);
    if (shown == null || reference.isEmpty()) {
      return;
    }
    IrToken token = reference.get();
    String name =
        token.kind() == IrToken.Kind.GLOBAL
            ? IrPage.spell(token.symbol(), shell.session().view().names())
            : token.key();
    searching.run(
        _ -> focusOn(shown, chosen, token, name),
        found -> {
          focus = found;
          moved(chosen);
          if (wantsDefinition) {
            goToDefinition();
          }
        });
  }

  private static Focus focusOn(IrListing listing, int row, IrToken token, String name) {
    IrModule module = listing.module(row);
    References references = References.of(module, listing.line(row), token);
    List<Integer> rows =
        Stream.concat(references.definition().stream().boxed(), references.uses().stream())
            .map(line -> listing.rowOf(module, line))
            .filter(found -> found >= 0)
            .sorted()
            .toList();
    return new Focus(module, name, references, rows);
  }

  private void moved(int to) {
    if (listing == null) {
      return;
    }
    row = to;
    if (focus == null) {
      text.highlight("", List.of(), to);
      details.say(rejected.contains(to) ? "× The verifier rejects this instruction." : HINT);
    } else {
      text.highlight(focus.references().key(), focus.rows(), to);
      details.show(focus.name(), focus.references());
    }
    details.showSource(DebugInfo.source(listing.module(to), listing.line(to)));
    functions.follow(to);
    updateGraph();
  }

  private void goToBlock(IrModule module, ControlFlow.Block block) {
    int first = listing == null ? -1 : listing.rowOf(module, block.first());
    if (listing != null && first >= 0) {
      text.jump(first, Math.max(first, listing.rowOf(module, block.last())), () -> moved(first));
    }
  }

  private void goToDefinition() {
    wantsDefinition = false;
    if (listing == null || focus == null || focus.references().definition().isEmpty()) {
      return;
    }
    int line = focus.references().definition().getAsInt();
    int target = listing.rowOf(focus.module(), line);
    if (target >= 0) {
      goTo(target);
    } else if (listing.isDiff()) {
      shell.tell(
          "The definition did not change. It is on line " + (line + 1) + " of the whole module.");
    } else {
      showHiddenLine.accept(line);
    }
  }

  private void goToUse(boolean next) {
    if (focus != null && !focus.rows().isEmpty()) {
      List<Integer> rows = next ? focus.rows() : focus.rows().reversed();
      goTo(
          rows.stream()
              .filter(use -> next ? use > row : use < row)
              .findFirst()
              .orElse(rows.getFirst()));
    }
  }

  private void keyPressed(KeyEvent event) {
    if (event.getCode() == KeyCode.F12) {
      goToDefinition();
    } else if (event.getCode() == KeyCode.F4 && !event.isAltDown()) {
      goToUse(!event.isShiftDown());
    } else {
      wantsDefinition = false;
      return;
    }
    event.consume();
  }
}
