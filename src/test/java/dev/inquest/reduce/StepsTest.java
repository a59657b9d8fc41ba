package dev.inquest.reduce;

import static dev.inquest.reduce.syntax.Grammar.C;
import static dev.inquest.reduce.syntax.Grammar.CPP;
import static dev.inquest.reduce.syntax.Grammar.RUST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inquest.reduce.steps.Anchors;
import dev.inquest.reduce.steps.Inlining;
import dev.inquest.reduce.steps.Macros;
import dev.inquest.reduce.steps.Parameters;
import dev.inquest.reduce.steps.Renaming;
import dev.inquest.reduce.steps.Scopes;
import dev.inquest.reduce.steps.TypeStandIns;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.PendingEdits;
import dev.inquest.reduce.syntax.TokenRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepsTest {
  @Test
  void layoutKeepsEveryToken() {
    for (var sample :
        Map.of(
                String.join(
                    "\r\n",
                    "#define A(x) \\",
                    " x /* a",
                    "b */",
                    "auto s = R\"x(a\")x\" u8\"\\\"\" + 1'0e+3 - -b >> c; // d"),
                CPP,
                "fn f<'a>(x: &'a u8) { r#\"\"\"#; b'\\''; r#type; 1..2; x.0.1 << 3; /* /* */ */ 'l:"
                    + " loop {} }",
                RUST)
            .entrySet()) {
      Code code = Code.of(sample.getKey(), sample.getValue());
      assertEquals(words(code), words(Code.of(code.layout().text(), code.grammar)));
    }
    assertEquals(
        "int a ;",
        words(Code.of("\u00ef\u00bb\u00bf# 1 \"a.c\" 3\r\nint a; // b\r\n#line 7\n", C)));
  }

  @Test
  void aSliceKeepsWhatItsRootReaches() {
    assertSlice(
        CPP,
        "namespace a { int x; int y; } namespace b { int x; } int f() { return a::x; }",
        "namespace a { int x; } int f() { return a::x; }");
    assertSlice(
        CPP,
        "struct S { S(); int n; void used(); void spare(); }; void S::used() {} void S::spare() {}"
            + " void f(S s) { s.used(); }",
        "struct S { S(); int n; void used(); }; void S::used() {} void f(S s) { s.used(); }");
    assertSlice(
        CPP,
        "struct A {}; struct B {}; template <class> struct H; template <> struct H<A> {}; template"
            + " <> struct H<B> {}; void f(H<A>);",
        "struct A {}; template <class> struct H; template <> struct H<A> {}; void f(H<A>);");
    assertSlice(
        C,
        "enum { P, Q }; enum { R }; int x; int f(int x) { return x + Q; }",
        "enum { P, Q }; int f(int x) { return x + Q; }");
    assertSlice(
        RUST,
        "use std::{a::X, b::Y}; trait T { fn m(); fn n(); } struct A; struct B(Y); impl T for A {"
            + " fn m() {} fn n() {} } impl T for B {} fn f(_: X) { <A as T>::m() }",
        "use std::{a::X}; trait T { fn m(); } struct A; impl T for A { fn m() {} } fn f(_: X) { <A"
            + " as T>::m() }");
  }

  @Test
  void aDeclarationTakesItsUsesWithIt() {
    Code code = Code.of("int g(); int f() { int a = g(); a++; return 1; }", C);
    Edit edit = new Edit(code).delete(named(code, "g").getFirst());
    assertEquals(
        "int f ( ) { return 1 ; }",
        words(new PendingEdits(code).with(List.of(edit)).withoutOrphans().code()));
  }

  @Test
  void inlining() {
    assertOffers(CPP, Inlining::aliases, "template <class T> using P = T*; P<int> a;", "int* a;");
    assertOffers(C, Inlining::aliases, "typedef int V[4]; V a;", "int a[4];");
    assertOffers(C, Inlining::aliases, "typedef int F(char); F a;", "int a(char);");
    assertOffers(C, TypeStandIns::replacements, "int a(); __typeof(a) b;", "int a(); int b();");
    assertOffers(
        CPP,
        Inlining::aliases,
        "template <class T> struct I { using type = T; }; typename I<char>::type a;",
        "template <class T> struct I {}; char a;");
    assertOffers(
        C,
        Inlining::functions,
        "int g(int x) { return x * 2; } int a = g(1 + 1);",
        "int a = ((1 + 1) * 2);");
    assertOffers(
        RUST, Inlining::variables, "const N: u8 = 3; fn f() { g(N); }", "fn f() { g(3); }");
    assertOffers(
        RUST,
        Macros::expansions,
        "macro_rules! m { () => {}; ($($n:ident: $t:ty),*) => { $(struct $n($t);)* }; } m!(A: u8,"
            + " B: Map<u8, u8>);",
        "struct A(u8); struct B(Map<u8, u8>);");
  }

  @Test
  void parametersGoWithTheirArguments() {
    assertOffers(
        C,
        Parameters::ofFunctions,
        "int g(int a, int b); int x = g(1, 2);",
        "int g(int a); int x = g(1);");
    assertOffers(
        RUST,
        Parameters::ofFunctions,
        "impl A { fn g(&self, a: u8, f: F) {} } fn f() { x.g(1, |p, q| p); }",
        "impl A { fn g(&self, f: F) {} } fn f() { x.g(|p, q| p); }");
    assertOffers(
        CPP,
        Parameters::ofTemplates,
        "template <class T, int N> struct A { T x[N]; }; A<char, 2> a;",
        "template <int N> struct A { char x[N]; }; A<2> a;");
    assertOffers(
        RUST,
        Parameters::ofTemplates,
        "struct A<T>(T); impl<T> A<T> { fn f(_: T) {} }",
        "struct A(()); impl A { fn f(_: ()) {} }");
  }

  @Test
  void scopesAndTypesAreUnwrapped() {
    assertOffers(
        CPP, Scopes::namespaces, "namespace n { int a; } int b = n::a;", "int a; int b = a;");
    assertOffers(
        RUST,
        Scopes::namespaces,
        "mod m { use crate::B; struct A(B); } struct B(m::A);",
        "struct A(B); struct B(A);");
    assertOffers(
        CPP,
        Scopes::definitions,
        "struct S { int f(); }; int S::f() { return 1; }",
        "struct S { int f() { return 1; } };");
    assertOffers(
        CPP,
        Scopes::members,
        "struct S { int n; int f() const { return n; } }; int g(S s) { return s.f(); }",
        "int n; int f() { return n; } int g(int s) { return f(); }");
    assertOffers(
        CPP,
        TypeStandIns::replacements,
        "struct W { int v[2]; }; int f(W w) { return w.v[0]; }",
        "using W = int[2]; int f(W w) { return w[0]; }");
  }

  @Test
  void anInstanceThatTheBackEndNamesIsEmitted() {
    assertOffers(
        CPP,
        code -> Anchors.of(code, named(code, "f"), List.of("A<int>::f() const")).stream(),
        "template <class> struct A { void f() const {} };",
        "template <class> struct A { __attribute__((used)) void f() const {} }; template struct"
            + " A<int>;");
  }

  @Test
  void namesGetShortUnlessTheLanguageLooksForThem() {
    Code code =
        Code.of("struct Task { bool await_ready(int count); }; Task task; int main();", CPP);
    assertEquals(
        words(Code.of("struct A { bool await_ready(int a); }; A b; int main();", CPP)),
        words(new PendingEdits(code).with(Renaming.of(code).getFirst()).code()));
  }

  @Test
  void aCrateBecomesOneFile(@TempDir Path folder) throws IOException {
    Files.createDirectories(folder.resolve("a/c"));
    Files.writeString(
        folder.resolve("lib.rs"),
        "mod a; #[path = \"lib.rs\"] mod again; #[path = \"secret\"] mod s; use dep::D;");
    Files.writeString(folder.resolve("a.rs"), "mod c; // no line end");
    Files.writeString(folder.resolve("a/c/mod.rs"), "struct C;");
    Files.writeString(folder.resolve("secret"), "hidden");
    Path dependency = Files.writeString(folder.resolve("dep.rs"), "pub struct D(crate::E);");
    String text =
        Modules.inline(
            folder.resolve("lib.rs"), Map.of("dep", dependency), file -> !file.endsWith("secret"));
    assertEquals(
        words(
            Code.of(
                "mod a { mod c { struct C; } } #[path = \"lib.rs\"] mod again; #[path = \"secret\"]"
                    + " mod s; use crate::dep::D; pub mod dep { pub struct D(crate::dep::E); }",
                RUST)),
        words(Code.of(text, RUST)));
  }

  @Test
  void warningsAndTheCommandLineAreNoClues() {
    ErrorMentions remarks =
        ErrorMentions.of(
            """
            a.cpp:3:1: warning: unused function 'spare'
            0.\tProgram arguments: clang -DX='y' a.cpp:9
            1.\ta.cpp:12:4: parsing function body 'ns::A<B>::parse'
            2.\tRunning pass 'DAG' on function '@_ZN1A4emitEv'
            """,
            "a.cpp");
    assertEquals(Set.of(12), remarks.lines());
    assertEquals(Set.of("parse", "DAG", "emit"), remarks.names());
  }

  private static void assertSlice(Grammar grammar, String before, String after) {
    Code code = Code.of(before, grammar);
    assertEquals(
        words(Code.of(after, grammar)),
        words(new PendingEdits(code).reachedFrom(named(code, "f")).code()));
  }

  private static void assertOffers(
      Grammar grammar, Function<Code, Stream<Edit>> step, String before, String after) {
    Code code = Code.of(before, grammar);
    List<String> offered =
        step.apply(code)
            .map(edit -> words(new PendingEdits(code).with(List.of(edit)).code()))
            .toList();
    assertTrue(offered.contains(words(Code.of(after, grammar))), String.join("\n", offered));
  }

  private static List<Item> named(Code code, String name) {
    return code.uses().items().stream().filter(item -> code.is(item.name(), name)).toList();
  }

  private static String words(Code code) {
    return code.text(new TokenRange(0, code.size() - 1));
  }
}
