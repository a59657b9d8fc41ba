package dev.inquest.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.demangle.Name.Scheme;
import dev.inquest.demangle.spelling.NameComponent;
import dev.inquest.demangle.spelling.NameParts;
import dev.inquest.demangle.spelling.Suffix;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemanglerTest {
  @Test
  void spellsWhatCompilersEmitAsLlvmDoes() {
    assertThat(RealNames.mangled())
        .hasSizeGreaterThan(200)
        .allSatisfy(row -> assertThat(Demangler.full(row.get(0))).isEqualTo(row.get(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          _ZNW1mWP1p1AC1Ev | A@m:p::A()
          _ZGIW1mW1n | initializer for module m.n
          _ZN1AIiEF1fEv | A<int>::friend f()
          _ZNH1A1fEOS_ | A::f(this A&&)
          _Z1fPU11objcproto1A11objc_objectU3AS1Ki | f(id<A>, int const AS1)
          _Z1fDv4_fDB8_DF16_CdDSDRm | f(float vector[4], _BitInt(8), _Float16, double complex, _Sat unsigned long _Fract)
          _Z1fUa9enable_ifIXLi1EEEi | f(int) [enable_if:1]
          _Z1fIiEDTsrNT_1AIiEE1xEv | decltype(int::A<int>::x) f<int>()
          _Z1fITpTnmJLm1ELm2EEEv1AIJXspT_EEE | void f<1ul, 2ul>(A<1ul, 2ul...>)
          _Z1fIXszgtLi1ELi2EEEvv | void f<sizeof (1 > 2)>()
          _ZZ1fvEd0_NKUlvE_clEv | f()::'lambda'()::operator()() const
          _ZGR1x_ | reference temporary for x
          __Z1fv | f()
          ___Z1fv_block_invoke_2 | invocation function for block in f()
          __imp__Z1fv | import thunk for f()
          _Z1fv.isra.0.cold | f() (.isra.0.cold)
          _Z1fv@@LIB_1.2 | f()@@LIB_1.2
          ?f@A@@$R5BA@7PPPPPPPM@BA@AEXXZ | [thunk]: public: virtual void __thiscall A::f`vtordispex{16, 8, -4, 16}'(void)
          ??_7A@B@@6BC@D@@E@F@@@ | const B::A::`vftable'{for `D::C's `F::E'}
          ??__E?i@C@@0HA@@YAXXZ | void __cdecl `dynamic initializer for `private: static int C::i''(void)
          .?AVfoo@@ | class foo `RTTI Type Descriptor Name'
          """)
  void spellsRarerFormsAsLlvmDoes(String mangled, String full) {
    assertThat(Demangler.full(mangled)).isEqualTo(full);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          _ZZ4mainENK3$_2clIiEEDaT_ | auto main::$_2::operator()<int>(int) const
          _ZNK1AcvSt6vectorImSaImEEEv | A::operator std::vector<unsigned long, std::allocator<unsigned long>>() const
          _Z1fIiEv1BIXsrSt1AIT_E1vEE | void f<int>(B<std::A<int>::v>)
          _Z1fIIicEEvDpT_ | void f<int, char>(int, char)
          _Z1fv$local | f()$local
          ?f@@YAXXZ.cold.1 | void __cdecl f(void) (.cold.1)
          __imp_?f@@YAXXZ | __declspec(dllimport) void __cdecl f(void)
          ??$f@$2UP@@H00NBEAAEAAAAAAAAAAAA@@@@YAXXZ | void __cdecl f<struct P{1, 2.5}>(void)
          ??$f@$7TU@@b@00@@@YAXXZ | void __cdecl f<union U{.b = 1}>(void)
          ??$f@$MMADPMAAAAA@@@YAXXZ | void __cdecl f<1.5f>(void)
          ??__N2UP@@H0A@@@ | `template parameter object for struct P{0}'
          ?m@X@@SAX_V$$QEAU1@_L@Z | public: static void __cdecl X::m(this struct X &&, __int128)
          _RINvC1a1fKRe616263_KVNtC1a1PS1xj1_EE | a::f::<"abc", {a::P { x: 1 }}>
          """)
  void spellsWhatLlvmRejectsOrDrops(String mangled, String full) {
    assertThat(Demangler.full(mangled)).isEqualTo(full);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "main",
        "_Z",
        "_ZN4llvm9Sour",
        "_Z1fvX",
        "_Z1fS0_",
        "_Z1fT_",
        "_RNvC1a",
        "_RB_",
        "_Reset",
        "?",
        "??",
        "?f@@YAX",
        "?f@@YAXXZZ",
        "?b@@YAHXZ@Z",
        "_Z1fv and more",
        "??@a6a285da2eea70dba6b578022be61d81@"
      })
  void leavesWhatIsNoName(String text) {
    assertThat(Demangler.demangle(text)).isEmpty();
    assertThat(Demangler.full(text)).isEqualTo(text);
  }

  @Test
  void namesFramesAsLlvmSymbolizerDoes() {
    assertThat(Demangler.forStack("?pay@Till@@UEAAHPEAUItem@@H@Z"))
        .isEqualTo("Till::pay(struct Item *, int)");
    assertThat(Demangler.forStack("_Z1fi")).isEqualTo("f(int)");
    assertThat(Demangler.forStack("_Z1fIiEv1BIXsrSt1AIT_E1vEE")).startsWith("_Z");
  }

  @Test
  void tellsTheScheme() {
    assertThat(List.of("_Z1fv", "?f@@YAXXZ", "_RNvC1a1f", "_ZN1a1f17h0123456789abcdefE.llvm.7"))
        .map(symbol -> Demangler.demangle(symbol).orElseThrow().scheme())
        .containsExactly(Scheme.ITANIUM, Scheme.MSVC, Scheme.RUST_V0, Scheme.RUST_LEGACY);
  }

  @Test
  void givesTheStructure() {
    NameParts parts = Demangler.parts("_ZNK4shop6BasketIiLi2EE3addIcEEbPT_l.cold");

    assertThat(parts.type()).isEqualTo("bool");
    assertThat(parts.path()).extracting(part -> part.name()).startsWith("shop", "Basket");
    assertThat(parts.path().get(1).arguments()).containsExactly("int", "2");
    assertThat(parts.name()).isEqualTo(new NameComponent("add", List.of("char")));
    assertThat(parts.parameters()).containsExactly("char*", "long");
    assertThat(parts.qualifiers()).isEqualTo("const");
    assertThat(parts.suffix()).isEqualTo(".cold");
  }

  @Test
  void explainsEachSuffix() {
    List<Suffix> suffixes = Demangler.suffixes("_Z1fv.isra.0.cold.1.llvm.42@plt");

    assertThat(suffixes)
        .map(Suffix::text)
        .containsExactly(".isra.0", ".cold.1", ".llvm.42", "@plt");
    assertThat(suffixes.get(1).explanation()).contains("hot/cold");
    assertThat(Demangler.suffixes("f(int) [clone .part.0] [clone .cold]"))
        .map(Suffix::text)
        .containsExactly(".part.0", ".cold");
    assertThat(Demangler.suffixes("java.lang.Thread.resume")).isEmpty();
  }
}
