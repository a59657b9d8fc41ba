package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.workbench.Sample;
import java.util.HashSet;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class KeyboardTest extends WindowTestBase {
  private static final int MOST_STOPS = 80;

  private void open(Sample sample) {
    interact(() -> shell.opener().open(sample));
    settle();
  }

  private static boolean shows(Node node) {
    return node.isVisible() && (node.getParent() == null || shows(node.getParent()));
  }

  private Node focused() {
    return ask(() -> shell.stage().getScene().getFocusOwner());
  }

  @Test
  void noPaneTrapsTheTabKey() {
    open(Sample.CLANG);
    for (PaneSpec.Id pane : PaneSpec.Id.values()) {
      run("pane." + pane);
      var seen = new HashSet<Node>();
      while (seen.add(focused()) && seen.size() < MOST_STOPS) {
        push(KeyCode.TAB);
      }
      assertThat(seen).as(pane.name()).extracting(Node::getId).contains("bar-open");
    }
  }

  @Test
  void aReportCoversTheFramesOfALowWindowUntilTheyAreWanted() {
    open(Sample.ASAN);
    Node frames = lookup("#frames").query();
    run("pane.REPORT");
    await("the frames are covered", () -> !shows(frames));
    assertThat(focused()).isNotSameAs(frames);

    push(KeyCode.SHORTCUT, KeyCode.DIGIT1);
    await("the frames are back", () -> shows(frames) && frames.getLayoutBounds().getHeight() > 200);
    assertThat(focused()).isSameAs(frames);
  }

  @Test
  @DisabledOnOs(value = OS.MAC, disabledReason = "its menus have no Alt keys")
  void altAndALetterOpenAMenu() {
    MenuBar bar = lookup(".menu-bar").query();
    push(KeyCode.ALT, KeyCode.F);
    assertThat(ask(() -> bar.getMenus().getFirst().isShowing())).isTrue();
  }

  @Test
  void aNewCaseTakesTheFocusFromTheCaseList() {
    open(Sample.ASAN);
    interact(() -> lookup("#cases").query().requestFocus());
    open(Sample.MINIDUMP);
    assertThat(focused().getId()).isEqualTo("frames");
  }
}
