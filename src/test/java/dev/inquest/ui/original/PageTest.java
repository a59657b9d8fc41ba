package dev.inquest.ui.original;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Span;
import dev.inquest.text.Document;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PageTest {
  private static String text(Random random) {
    var text = new StringBuilder();
    int longest = 1 << random.nextInt(21);
    while (text.length() < 600_000) {
      text.append("é€x".repeat(random.nextInt(longest))).append('\n');
    }
    return text.toString();
  }

  @Property(seed = "1", tries = 15)
  void pagesShowAllOfTheTextOnce(@ForAll Random random) {
    String text = text(random);
    Page page = Page.from(Document.of("log", text), 0);
    var shown = new StringBuilder(String.join("", page.lines()));
    while (page.end() < page.document().size()) {
      page = page.next();
      shown.append(String.join("", page.lines()));
    }
    assertThat(shown.toString().equals(text.replace("\n", ""))).isTrue();
  }

  @Property(seed = "1", tries = 15)
  void aPageAroundAnOffsetHoldsItAndGoingBackEnds(@ForAll Random random) {
    Document document = Document.of("log", text(random));
    long offset = random.nextLong(document.size());
    Page page = Page.around(document, offset);
    assertThat(page.holds(new Span("log", offset, offset + 1))).isTrue();
    assertThat(page.spanOf(page.lineAt(offset)).contains("log", offset)).isTrue();
    assertThat(page.lines()).noneMatch(line -> line.contains("\uFFFD"));
    if (page.start() > 0) {
      assertThat(page.previous().start()).isLessThan(page.start());
      assertThat(page.previous().end()).isGreaterThanOrEqualTo(page.start());
    }
  }

  @Test
  void colourCodesAndLineEndsAreNotShown() {
    assertThat(Page.from(Document.of("log", "\033[0;1;31merror\033[0m\tx\r\n"), 0).lines())
        .containsExactly("error\tx");
  }
}
