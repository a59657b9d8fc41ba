package dev.inquest.bisect.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class TermsTest {
  private static List<String> found(String wanted, String text) {
    var terms = new Terms();
    terms.add(wanted, Terms.Origin.REPORT, 1);
    var found = new ArrayList<String>();
    terms.find(text, term -> found.add(terms.get(term).spelling));
    return found;
  }

  @Test
  void caseAndPunctuationDoNotCount() {
    assertThat(found("arm.get.fpscr", "getFPSCR")).containsExactly("get", "fpscr", "get.fpscr");
    assertThat(found("SCEVExpander", "scev-expand")).contains("SCEV", "SCEVExpander");
    assertThat(found("the vectorizer", "LoopVectorize")).containsExactly("vectorizer");
  }

  @Test
  void aPairDoesNotSpanLines() {
    assertThat(found("line table", "line\ntables")).containsExactly("line", "table");
  }

  @Property(seed = "1", tries = 300)
  void aTextHasAllItsOwnTerms(
      @ForAll
          @Chars({'a', 'b', 's', 'A', 'B', '1', '_', ' ', '\n', 'é', '…'})
          @StringLength(max = 200)
          String text) {
    var terms = new Terms();
    terms.add(text, Terms.Origin.INPUT, 1);
    var found = new BitSet();
    terms.find(text, found::set);
    assertThat(found.cardinality()).isEqualTo(terms.size());
  }
}
