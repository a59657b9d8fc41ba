package dev.inquest.report.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of {@code private.rules}. */
class RulesTest {
  static Stream<Named<PrivacyRule>> rules() {
    return PrivacyRule.ALL.stream().map(rule -> Named.of(rule.id(), rule));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachRuleAgreesWithItsExamples(PrivacyRule rule) {
    assertThat(rule.hides()).isNotEmpty().allMatch(example -> example.contains("«"));
    assertThat(rule.keeps()).isNotEmpty().noneMatch(example -> example.contains("«"));
    assertThat(rule.flags()).isSubsetOf("as-spelled", "here", "lines", "not-in-source", "in-code");
    assertThat(rule.regex().literals()).as("what the prefilter looks for").doesNotContain("");
    Stream.concat(rule.hides().stream(), rule.keeps().stream())
        .map(example -> example.replace('⏎', '\n'))
        .forEach(
            marked -> assertThat(marked(rule, marked.replaceAll("[«»]", ""))).isEqualTo(marked));
  }

  @Test
  void idsAreUnique() {
    assertThat(PrivacyRule.ALL).extracting(PrivacyRule::id).doesNotHaveDuplicates();
  }

  /** A line on which a rule gives up is hidden whole, so none may on what builds really print. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-I/home/alice/src/llvm-project/llvm/include ",
        "/IC:\\Users\\John Smith\\source\\repos\\x ",
        "\"-D\" \"NAME=a@b\" -Wl,-rpath,@loader_path/../lib https://github.com/llvm/x.git ",
        "?readFile@Actions@?A0x8C4B31D0@@UEAA?AV?$unique_ptr@VBuffer@llvm@@PEBUToken@ninja@@@Z",
        "std::__1::basic_string<char, MacAllocator<Key>, 10.0> at dot ",
        "{\"imageOffset\":1234,\"symbol\":\"Foo"
            + " Bar\",\"path\":\"\\/Users\\/a\\/iPhone\",\"name\":\"x\"},",
        "CMakeFiles/shop.dir/src/home_screen/users-list/a.internal.cpp.o "
      })
  void noRuleGivesUpOnALongLine(String piece) {
    String line = piece.repeat(60_000 / piece.length());
    assertThat(PrivacyRule.ALL)
        .filteredOn(rule -> rule.regex().allUnlessTooCostly(line).isEmpty())
        .extracting(PrivacyRule::id)
        .isEmpty();
  }

  @Test
  void aLineThatCannotBeSearchedIsHidden() {
    var costly =
        new PrivacyRule(
            "costly", Set.of(), Regex.of("(?<secret>a.*a.*a.*b)"), List.of(), List.of());
    String line = "b" + "a".repeat(500);
    assertThat(marked(costly, "first\n" + line)).isEqualTo("first\n«" + line + "»");
  }

  private static String marked(PrivacyRule rule, String text) {
    var found = new ArrayList<PrivateSpan>();
    PrivacyRule.find(List.of(rule), text, found);
    return Redactor.apply(
        text,
        PrivateSpan.merged(found).stream()
            .map(
                m ->
                    new Redactor.Edit(
                        m.start(), m.end(), "«" + text.substring(m.start(), m.end()) + "»"))
            .toList());
  }
}
