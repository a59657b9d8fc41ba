package dev.inquest.ui.shell;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.ui.controls.Focus;
import dev.inquest.ui.shell.PaneSpec.Area;
import dev.inquest.workbench.Inspection;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;

/** The window's tabs and its side bar. */
public final class Panes {
  private final Session session;
  private final Actions actions;
  private final Map<PaneSpec.Id, Slot> slots = new EnumMap<>(PaneSpec.Id.class);
  private final Map<Area, TabPane> areas = new EnumMap<>(Area.class);
  private final Set<PaneSpec.Id> revealed = EnumSet.noneOf(PaneSpec.Id.class);
  private final BooleanProperty tall = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Node> sidebar = new SimpleObjectProperty<>();
  private final ObjectProperty<PaneSpec.Id> tool = new SimpleObjectProperty<>(PaneSpec.Id.FINDINGS);
  private Consumer<Area> roomMaker = _ -> {};
  private boolean arranging;
  private boolean detailsCovered;

  private static final class Slot {
    final PaneSpec spec;
    final Tab tab = new Tab();
    @Nullable Pane pane;
    View drawn = View.EMPTY;

    Slot(PaneSpec spec) {
      this.spec = spec;
    }
  }

  Panes(Session session, Actions actions) {
    this.session = session;
    this.actions = actions;
    session.onChange(
        (before, now) -> {
          boolean other = now.differs(before, View::caseId);
          if (other) {
            revealed.clear();
          }
          arrange(other);
        });
  }

  public void add(PaneSpec spec) {
    var slot = new Slot(spec);
    slot.tab.setId("tab-" + spec.id().name().toLowerCase(Locale.ROOT));
    slots.put(spec.id(), slot);
    actions.add(
        Action.of(
                "pane." + spec.id(),
                Action.Menu.PANES,
                spec.id().title,
                () -> {
                  reveal(spec.id());
                  focus(spec.id().area);
                })
            .ordered(List.of(PaneSpec.Id.values()).indexOf(spec.id()))
            .enabledWhen(view -> view.hasCase() && spec.present().test(view)));
  }

  /** Brings a pane to the front, making it if need be. A case must be open. */
  public void reveal(PaneSpec.Id id) {
    Slot slot = slots.get(id);
    if (slot != null) {
      revealed.add(id);
      arrange(false);
      area(id.area).getSelectionModel().select(slot.tab);
      makeRoom(id.area);
    }
  }

  /**
   * Asks each tab again whether it is there and what it counts, as background work has changed
   * that.
   */
  public void refresh() {
    arrange(false);
  }

  /** What stands at the window's left; nothing while null. */
  public ObjectProperty<@Nullable Node> sidebar() {
    return sidebar;
  }

  /** Whether the selected tool wants most of the window. */
  public ReadOnlyBooleanProperty tall() {
    return tall;
  }

  /** The tool in front. */
  public ReadOnlyObjectProperty<PaneSpec.Id> tool() {
    return tool;
  }

  /** Uncovers an area. Uncovering the details also uncovers the frames. */
  public void makeRoom(Area area) {
    roomMaker.accept(area);
  }

  /** Sets the handler for {@link #makeRoom}. */
  public void onRoomWanted(Consumer<Area> listener) {
    roomMaker = listener;
  }

  /** Covered details are not drawn until they are uncovered. */
  public void setDetailsCovered(boolean covered) {
    if (covered != detailsCovered) {
      detailsCovered = covered;
      draw(Area.DETAIL);
    }
  }

  /** The pane in front, once it has been made, unless it is covered. */
  public Optional<Pane> shown(Area area) {
    return slots.values().stream()
        .filter(_ -> area == Area.TOOL || !detailsCovered)
        .filter(slot -> slot.tab.equals(area(area).getSelectionModel().getSelectedItem()))
        .findFirst()
        .map(slot -> slot.pane);
  }

  public boolean isInFront(PaneSpec.Id id) {
    Slot slot = slots.get(id);
    return slot != null && slot.tab.isSelected() && area(id.area).getTabs().contains(slot.tab);
  }

  /** Gives the keyboard to the pane in front. */
  public void focus(Area area) {
    shown(area).ifPresent(pane -> Focus.enter(pane.node()));
  }

  public TabPane area(Area area) {
    return areas.computeIfAbsent(
        area,
        _ -> {
          var tabs = new TabPane();
          tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
          tabs.setAccessibleText(area == Area.DETAIL ? "Details" : "Tools");
          tabs.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> draw());
          return tabs;
        });
  }

  private void arrange(boolean otherCase) {
    View view = session.view();
    if (!view.hasCase()) {
      return; // The tabs are out of sight, and the next case will want most of them again.
    }
    arranging = true;
    for (Area area : Area.values()) {
      List<Tab> wanted = new ArrayList<>();
      for (Slot slot : slots.values()) {
        PaneSpec.Id id = slot.spec.id();
        if (id.area == area && (revealed.contains(id) || slot.spec.present().test(view))) {
          int count = slot.spec.count().applyAsInt(view);
          slot.tab.setText(count == 0 ? id.title : id.title + " (" + count + ")");
          wanted.add(slot.tab);
        }
      }
      place(area(area), wanted);
    }
    if (otherCase) {
      selectFirstOf(
          List.of(firstDetail(view), PaneSpec.Id.ORIGINAL, PaneSpec.Id.IR, PaneSpec.Id.SOURCE));
      selectFirstOf(
          Stream.concat(
                  slots.values().stream()
                      .filter(slot -> slot.spec.leads().test(view))
                      .map(slot -> slot.spec.id()),
                  Stream.of(PaneSpec.Id.FINDINGS))
              .toList());
    }
    arranging = false;
    draw();
  }

  private static PaneSpec.Id firstDetail(View view) {
    Case current = view.current();
    Failure failure = view.failure();
    if (current == null || failure == null) {
      return PaneSpec.Id.ORIGINAL;
    } else if (!failure.ir().isEmpty()) {
      return PaneSpec.Id.IR;
    }
    boolean hasSource =
        current.repository() != null
            || Inspection.dumpOf(current, failure).isPresent()
            || (failure.kind() != Failure.Kind.COMPILER_CRASH
                && current.inputs().stream().anyMatch(input -> input.kind() == Input.Kind.SOURCE));
    return hasSource && view.selection().location() != null
        ? PaneSpec.Id.SOURCE
        : PaneSpec.Id.ORIGINAL;
  }

  private static void place(TabPane tabs, List<Tab> wanted) {
    Tab selected = tabs.getSelectionModel().getSelectedItem();
    tabs.getTabs().retainAll(wanted);
    for (int i = 0; i < wanted.size(); i++) {
      if (!tabs.getTabs().contains(wanted.get(i))) {
        tabs.getTabs().add(i, wanted.get(i));
      }
    }
    if (selected != null && wanted.contains(selected)) {
      tabs.getSelectionModel().select(selected);
    }
  }

  private void selectFirstOf(List<PaneSpec.Id> choices) {
    for (PaneSpec.Id id : choices) {
      Slot slot = slots.get(id);
      if (slot != null && area(id.area).getTabs().contains(slot.tab)) {
        area(id.area).getSelectionModel().select(slot.tab);
        return;
      }
    }
  }

  private void draw() {
    // The tool first, as a tall one may cover the details.
    draw(Area.TOOL);
    draw(Area.DETAIL);
  }

  private void draw(Area area) {
    if (arranging || (area == Area.DETAIL && detailsCovered)) {
      return;
    }
    for (Slot slot : slots.values()) {
      PaneSpec.Id id = slot.spec.id();
      View view = session.view();
      if (!view.hasCase() || !slot.tab.equals(area(area).getSelectionModel().getSelectedItem())) {
        continue;
      }
      if (slot.pane == null) {
        slot.pane = slot.spec.factory().get();
        slot.tab.setContent(slot.pane.node());
      }
      if (id.area == Area.TOOL) {
        tall.set(id.tall);
        tool.set(id);
      }
      View before = slot.drawn;
      slot.drawn = view;
      if (view.differs(before)) {
        slot.pane.show(before, view);
      }
    }
  }
}
