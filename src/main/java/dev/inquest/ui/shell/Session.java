package dev.inquest.ui.shell;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Location;
import dev.inquest.model.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The open case and what is selected in it. Use it only on the UI thread. */
public final class Session {
  private static final int HISTORY = 200;

  private final List<BiConsumer<View, View>> listeners = new ArrayList<>();
  private final List<Consumer<Case>> creationListeners = new ArrayList<>();
  private final List<Consumer<Case>> preparers = new CopyOnWriteArrayList<>();
  private final Deque<Selection> back = new ArrayDeque<>();
  private final Deque<Selection> forward = new ArrayDeque<>();
  private BiConsumer<String, UnaryOperator<Case>> closedCaseUpdater = (_, _) -> {};
  private View view = View.EMPTY;
  private View announced = View.EMPTY;
  private boolean announcing;

  public View view() {
    return view;
  }

  /** Calls the listener with the view before and after each change. */
  public void onChange(BiConsumer<View, View> listener) {
    listeners.add(listener);
  }

  /** Calls the listener when new input has made a case, or has been added to one. */
  public void onNewInput(Consumer<Case> listener) {
    creationListeners.add(listener);
  }

  /** Sets the handler that applies an {@link #update} to a case that is no longer the open one. */
  public void onClosedCaseUpdate(BiConsumer<String, UnaryOperator<Case>> updater) {
    closedCaseUpdater = updater;
  }

  /** Adds background work that decides how a case is first shown. */
  public void onPrepare(Consumer<Case> preparer) {
    preparers.add(preparer);
  }

  /** Call it off the UI thread before showing a case, to spare the window a second layout. */
  public Case prepared(Case next) {
    preparers.forEach(preparer -> preparer.accept(next));
    return next;
  }

  /** Shows a case that existed before. */
  public void show(Case shown) {
    forgetHistory();
    set(new View(shown, Selections.first(shown.analysis()), view.names()));
  }

  /** Shows a case that was just made from the user's input. */
  public void showNew(Case made) {
    show(made);
    announceInput(made);
  }

  /** The open case; when there is none, a new empty one to hold the results of a search. */
  public Case ensureCase(String title) {
    Case current = view.current();
    if (current == null) {
      current = Case.create(title, List.of(), Analysis.EMPTY);
      show(current);
    }
    return current;
  }

  public void close() {
    forgetHistory();
    set(new View(null, Selection.NONE, view.names()));
  }

  /**
   * Changes a case, open or not. It takes a function, so that slow work cannot undo newer changes.
   */
  public void update(String caseId, UnaryOperator<Case> change) {
    Case current = view.current();
    if (current == null || !current.id().equals(caseId)) {
      closedCaseUpdater.accept(caseId, change);
      return;
    }
    Case changed = change.apply(current);
    Selection selection = view.selection();
    if (!changed.analysis().equals(current.analysis())) {
      forgetHistory();
      selection = Selections.carriedOver(view, changed.analysis());
    }
    set(new View(changed, selection, view.names()));
  }

  void announceInput(Case changed) {
    creationListeners.forEach(listener -> listener.accept(changed));
  }

  public void selectFailure(int failure) {
    select(Selections.ofFailure(view.analysis(), failure));
  }

  public void selectFrame(int failure, int stack, int frame) {
    select(Selections.ofFrame(view.analysis(), failure, stack, frame));
  }

  /**
   * Selects a piece of the original text, with the frame, symbol or failure that was read from it.
   */
  public void selectSpan(Span span) {
    select(Selections.at(view.analysis(), span, view.selection()));
  }

  /** Selects a symbol that is no frame's, such as a name in IR. */
  public void selectName(String name, @Nullable Span span) {
    Selection old = view.selection();
    select(new Selection(old.failure(), 0, -1, span, name, old.location()));
  }

  /** Selects a source line that is no frame's, such as that of an instruction. */
  public void selectLocation(Location location) {
    Selection old = view.selection();
    select(new Selection(old.failure(), 0, -1, old.span(), old.name(), location));
  }

  public void setNames(NameStyle names) {
    set(new View(view.current(), view.selection(), names));
  }

  public boolean canGoBack() {
    return !back.isEmpty();
  }

  public boolean canGoForward() {
    return !forward.isEmpty();
  }

  public void goBack() {
    step(back, forward);
  }

  public void goForward() {
    step(forward, back);
  }

  private void step(Deque<Selection> from, Deque<Selection> to) {
    if (!from.isEmpty()) {
      to.push(view.selection());
      set(new View(view.current(), from.pop(), view.names()));
    }
  }

  private void select(Selection selection) {
    if (selection.equals(view.selection())) {
      return;
    }
    back.push(view.selection());
    if (back.size() > HISTORY) {
      back.removeLast();
    }
    forward.clear();
    set(new View(view.current(), selection, view.names()));
  }

  private void forgetHistory() {
    back.clear();
    forward.clear();
  }

  // A listener may change the view again; the others must still see the changes in order.
  private void set(View next) {
    view = next;
    if (announcing) {
      return;
    }
    announcing = true;
    try {
      while (view.differs(announced)) {
        View before = announced;
        View after = view;
        announced = after;
        List.copyOf(listeners).forEach(listener -> listener.accept(before, after));
      }
    } finally {
      announcing = false;
    }
  }
}
