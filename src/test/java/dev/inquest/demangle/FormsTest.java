package dev.inquest.demangle;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class FormsTest {
  @Test
  void shortensWhatEachToolPrints() {
    assertThat(RealNames.rows("forms"))
        .hasSizeGreaterThan(60)
        .allSatisfy(
            row -> {
              assertThat(Demangler.shortForm(row.get(0))).isEqualTo(row.get(1));
              assertThat(Demangler.canonical(row.get(0))).isEqualTo(row.get(2));
            });
  }

  @Test
  void oneFunctionIsEqualAcrossCompilers() {
    var functions =
        Set.of(
            "shop::Item::weigh",
            "shop::Item::operator<",
            "shop::Item::operator<<",
            "shop::Item::operator new[]",
            "shop::Both::~Both",
            "shop::Both::count",
            "shop::handler",
            "shop::hidden",
            "shop::größe",
            "shop::operator\"\" _kg",
            "shop::constrained",
            "shop::local::{lambda}",
            "shop::local::Inner::get",
            "std::basic_string::append",
            "std::basic_string::basic_string",
            "vtable for shop::Base",
            "typeinfo for shop::Base");

    assertThat(canonicalNames("itanium")).containsAll(functions);
    assertThat(canonicalNames("msvc")).containsAll(functions);
  }

  @Test
  void oneFunctionIsEqualAcrossRustManglings() {
    for (String start : new String[] {"_R", "_Z"}) {
      assertThat(
              RealNames.rows("rust").stream()
                  .map(row -> row.get(0))
                  .filter(name -> name.startsWith(start)))
          .map(Demangler::canonical)
          .contains(
              "names::Crate::open",
              "names::Crate::open::{closure}",
              "names::größe",
              "names::of",
              "<&mut [T] as names::Weigh>::weigh");
    }
  }

  private static Set<String> canonicalNames(String table) {
    return RealNames.rows(table).stream()
        .map(row -> Demangler.canonical(row.get(0)))
        .collect(toSet());
  }
}
