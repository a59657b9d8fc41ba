package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FinderFilesTest extends WindowTestBase {
  @Test
  void opensWhatTheSystemSendsButNotTheArgumentsAgain() {
    var opened = new ArrayList<List<Path>>();
    interact(
        () -> {
          Application glass = Application.GetApplication();
          Application.EventHandler toolkit = glass.getEventHandler();
          FinderFiles.listen(List.of("given.log"), opened::add);
          glass.getEventHandler().handleOpenFilesAction(glass, 0, new String[] {"given.log"});
          glass.getEventHandler().handleOpenFilesAction(glass, 0, new String[] {"a.ips", "b.dmp"});
          glass.setEventHandler(toolkit);
        });
    assertThat(opened).containsExactly(List.of(Path.of("a.ips"), Path.of("b.dmp")));
  }

  /** A later JavaFX may listen for more. */
  @Test
  void passesOnEveryEventThatTheToolkitListensFor() {
    Class<?> toolkit = ask(() -> Application.GetApplication().getEventHandler().getClass());
    assertThat(methodsOf(FinderFiles.class)).containsAll(methodsOf(toolkit));
  }

  private static List<String> methodsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods()).map(Method::getName).toList();
  }
}
