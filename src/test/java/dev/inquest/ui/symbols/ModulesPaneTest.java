package dev.inquest.ui.symbols;

import static dev.inquest.symbols.SymbolFixtures.CRASH;
import static dev.inquest.symbols.SymbolFixtures.file;
import static dev.inquest.symbols.SymbolFixtures.sanitizerReport;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.inquest.symbols.Stacks;
import dev.inquest.symbols.SymbolFixtures;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.shell.Action;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;

class ModulesPaneTest extends WindowTestBase {
  private List<String> stack() {
    return Stacks.brief(requireNonNull(view().current()));
  }

  private String details() {
    return ask(() -> lookup("#module-details").queryAs(TextArea.class).getText());
  }

  private void press(String button) {
    interact(() -> lookup(button).queryAs(Button.class).fire());
    settle();
  }

  @Test
  void droppedFilesAreRejectedOrNameTheFramesUntilTheyAreRemoved() throws IOException {
    paste(sanitizerReport("/gone/shop", false));
    open(file("other/shop"));
    assertThat(stack()).containsOnly("?");
    assertThat(details()).contains("Rejected", "another build");
    assertThat(ask(() -> shell.notice().get().text())).contains("do not match");

    open(SymbolFixtures.copy("elf/gcc-dwarf5", home.resolve("right/shop")));
    assertThat(stack()).isEqualTo(CRASH);
    assertThat(details()).contains("Functions and lines from DWARF", "Unchecked");

    run(Action.SYMBOLS);
    interact(() -> lookup("#symbol-paths").queryAs(ListView.class).getSelectionModel().selectAll());
    press("Remove");
    press("Search");
    assertThat(stack()).containsOnly("?");
  }

  @Test
  void aServerIsAskedOnceItHasBeenAdded() throws IOException {
    paste(sanitizerReport("/gone/shop", true));
    run(Action.SYMBOLS);
    TextField field = ask(() -> lookup("#new-server").queryAs(TextField.class));
    interact(() -> field.setText("srv*C:\\symbols"));
    press("Search");
    assertThat(ask(() -> shell.settings().get().symbolServers())).isEmpty();

    Path store = home.resolve("served");
    String id = SymbolFixtures.identity("elf/gcc-dwarf5").codeId();
    SymbolFixtures.copy("elf/gcc-dwarf5", store.resolve("buildid/" + id + "/debuginfo"));
    var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server =
        SimpleFileServer.createFileServer(loopback, store, SimpleFileServer.OutputLevel.NONE);
    server.start();
    try {
      interact(() -> field.setText("http://127.0.0.1:" + server.getAddress().getPort()));
      press("Search");
      assertThat(stack()).isEqualTo(CRASH);
    } finally {
      server.stop(0);
    }
  }
}
