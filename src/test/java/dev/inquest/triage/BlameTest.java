package dev.inquest.triage;

import static dev.inquest.triage.Failures.crash;
import static dev.inquest.triage.Failures.frame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.triage.stack.Fold;
import dev.inquest.triage.stack.StackShape;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlameTest {
  /** Frames from the top, with the one to blame in brackets. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "dump_trace | on_segv | __restore_rt | [app::run] | main",
        "app::print_backtrace | app::crash_handler | libc.so.6+0x3c050 | [app::run] | main",
        "[compare_items] | libc.so.6+0x3f000 | qsort_r | sort_items",
        "[app::EventHandler] | app::loop | main | libc.so.6+0x2724a | _start",
        "raise | abort | node::Abort() | node::Assert(char const*) | [node::fs::Open()]",
        "abort | __assert_fail | [clang::Sema::BuildStaticAssert] | main",
        "abort | __cxa_throw | std::__throw_out_of_range(char const*) | std::vector<int>::at(int) |"
            + " [Table::get(int)]",
        "abort | __libc_message | malloc_printerr | _int_free | free | operator delete(void*) |"
            + " [Pool::~Pool()]",
        "__assert_fail | llvm::cast<llvm::PHINode>(llvm::Value*) |"
            + " llvm::SmallVectorImpl<int>::back() | [foldPhi]",
        "libapp.so+0xc9f35e | __vdso_rt_sigreturn | [app::run] | main",
        "malloc | xmalloc | [parse_row]",
        "g_logv | g_log | g_return_if_fail_warning | g_object_unref | [device_stop]",
        "core::panicking::panic_fmt | <alloc::vec::Vec<T> as core::ops::Index<I>>::index |"
            + " [<alloc::vec::Vec<u8> as app::Decode>::read]",
        "[core::Engine::tick()] | main",
        "abort | _objc_terminate() | objc_exception_throw | -[NSString substringFromIndex:] |"
            + " [load_title]",
        "sys::backtrace::write::h559186d920312a32qYr | panicking::panic_fmt::h99704e91012c930eH8B |"
            + " [check::check_fn::h99704e91012c930eH8B]",
        "std::panicking::begin_panic | <rustc_errors::DiagCtxtHandle>::span_bug |"
            + " rustc_middle::ty::context::tls::with_opt | rustc_middle::util::bug::span_bug_fmt |"
            + " [rustc_mir_build::lower] | rustc_query_impl::typeck::__rust_end_short_backtrace",
        "internal_error(char const*, ...) | tree_check_failed(tree_node const*) |"
            + " tree_check(tree_node*) | [fold_call]",
        "[plugin.so+0x1234] | app::run"
      })
  void blamesTheFirstFrameOfOwnLogic(String stack) {
    List<String> labels = List.of(stack.split(" \\| ", -1));
    int wanted = labels.stream().map(label -> label.startsWith("[")).toList().indexOf(true);
    String[] plain =
        labels.stream().map(label -> label.replaceAll("^\\[(.*)]$", "$1")).toArray(String[]::new);
    assertThat(Triage.of(crash(plain).build()).blame()).isEqualTo(wanted);
  }

  @Test
  void blamesTheCallerOfABadPointer() {
    var frames = List.of(Frame.builder().address(0L).build(), frame("dispatch"), frame("main"));
    assertThat(Triage.of(crash(frames).build()).blame()).isEqualTo(1);
  }

  @Test
  void scannedFramesEnterNeitherBlameNorSignature() {
    Frame guess = frame("stale").toBuilder().origin(Frame.Origin.SCAN).build();
    Failure with = Triage.of(crash(List.of(frame("libc.so.6+0x10"), guess, frame("run"))).build());
    assertThat(with.blame()).isEqualTo(2);
    assertThat(with.signature()).isEqualTo("crash in run");
    assertThat(Triage.of(crash(List.of(frame("libc.so.6+0x10"), guess)).build()).blame()).isNull();
  }

  @Test
  void foldsHandlingRecursionAndStartUp() {
    var labels = new ArrayList<>(List.of("on_segv", "__restore_rt", "leaf"));
    for (int i = 0; i < 25_000; i++) {
      labels.addAll(List.of("walk", "visit", "walk", "descend"));
    }
    labels.addAll(List.of("main", "__libc_start_main", "_start"));
    assertThat(StackShape.of(crash(labels.toArray(String[]::new)).build()).folds())
        .extracting(Fold::kind, Fold::from, Fold::to)
        .containsExactly(
            tuple(Fold.Kind.HANDLING, 0, 2),
            tuple(Fold.Kind.CYCLE, 7, 100_003),
            tuple(Fold.Kind.START_UP, 100_004, 100_006));
  }

  @Provide
  Arbitrary<List<String>> stacks() {
    return Arbitraries.of(
            "a", "b", "abort", "std::f", "_start", "libc.so.6+0x1", "x+0x2", "backtrace", "die")
        .list()
        .ofMaxSize(40);
  }

  @Property(seed = "1", tries = 500)
  void foldsAreInOrderAndLeaveTheBlamedFrameInView(@ForAll("stacks") List<String> labels) {
    StackShape shape = StackShape.of(crash(labels.toArray(String[]::new)).build());
    Integer blame = shape.blame();
    int end = 0;
    for (Fold fold : shape.folds()) {
      assertThat(fold.from()).isBetween(end, fold.to() - 1);
      assertThat(blame != null && fold.from() <= blame && blame < fold.to()).isFalse();
      end = fold.to();
    }
    assertThat(end).isLessThanOrEqualTo(labels.size());
  }
}
