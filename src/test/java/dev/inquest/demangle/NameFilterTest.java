package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class NameFilterTest {
  @Test
  void keepsTheOrderOfManyBatches() throws IOException {
    var text = new StringBuilder();
    var expected = new StringBuilder();
    var names = RealNames.mangled();
    for (int i = 0; i < 30_000; i++) {
      var row = names.get(i % names.size());
      text.append(i).append(' ').append(row.get(0)).append('\n');
      expected.append(i).append(' ').append(row.get(1)).append('\n');
    }

    assertThat(NameFilter.apply(text.toString(), false).contentEquals(expected)).isTrue();
  }

  @Test
  void readsALineLongerThanABatch() throws IOException {
    assertThat(NameFilter.apply("_Z1fi ".repeat(300_000), false).equals("f(int) ".repeat(300_000)))
        .isTrue();
  }

  @Test
  void copiesEveryOtherByte() throws IOException {
    var out = new ByteArrayOutputStream();

    NameFilter.run(
        new ByteArrayInputStream("café \0 _Z1fv\r\n\n_Z1gv".getBytes(ISO_8859_1)), out, false);

    assertThat(out.toString(ISO_8859_1)).isEqualTo("café \0 f()\r\n\ng()");
  }

  @Test
  void readsWhatPowerShellSaves() throws IOException {
    var out = new ByteArrayOutputStream();

    NameFilter.run(new ByteArrayInputStream("\ufeff?x@@3HA\r\n".getBytes(UTF_16LE)), out, false);

    assertThat(out.toString(UTF_8)).isEqualTo("int x\r\n");
  }

  @Test
  void shortensALineThatIsADemangledNameButNoOther() throws IOException {
    String others = "called a::B::f(int)\n  a::B::f(int)\na::B::f(1);\n";

    assertThat(
            NameFilter.apply("void a::B::f<int>(int) const\r\n" + others + "in _ZN1a1B1fEi", true))
        .isEqualTo("B::f<…>(…)\r\n" + others + "in B::f(…)");
  }

  @Test
  void answersEachLineBeforeTheNextArrives() throws Exception {
    Pipe questions = Pipe.open();
    Pipe answers = Pipe.open();
    var filter =
        new FutureTask<>(
            () -> {
              NameFilter.run(
                  Channels.newInputStream(questions.source()),
                  Channels.newOutputStream(answers.sink()),
                  false);
              return "ended";
            });
    Thread.ofPlatform().daemon().start(filter);

    try (var typed = Channels.newOutputStream(questions.sink());
        var read =
            new BufferedReader(
                new InputStreamReader(Channels.newInputStream(answers.source()), UTF_8))) {
      for (String function : new String[] {"f", "g", "h"}) {
        typed.write(("_Z1" + function + "v\n").getBytes(UTF_8));
        assertThat(read.readLine()).isEqualTo(function + "()");
      }
    }
    assertThat(filter.get()).isEqualTo("ended");
  }

  @Test
  void stopsWhenItCannotWrite() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    var text = new ByteArrayInputStream("_Z1fv\n".repeat(500_000).getBytes(UTF_8));

    assertThatThrownBy(() -> NameFilter.run(text, closed, false)).isInstanceOf(IOException.class);
    assertThat(text.available()).isPositive();
  }
}
