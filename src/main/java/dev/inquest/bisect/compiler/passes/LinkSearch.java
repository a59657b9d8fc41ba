package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * For a failure that needs the link: tells the linker, ThinLTO's analysis and LTO's passes apart.
 */
record LinkSearch(PassProbes probes, ResultBuilder answer, Failing failing) {
  PassResult run() {
    Compilation compilation = failing.compilation();
    boolean lld = compilation.compiler() == Compiler.LLD;
    if (!lld
        && (!compilation.usesLto()
            || probes.fails(
                "without LTO",
                failing.with(compilation.without(option -> option.name().equals("-flto")))))) {
      return found(Stage.LINKER, null);
    } else if (compilation.compiler() == Compiler.GCC) {
      return found(
          Stage.LINK_TIME, PassResult.namedBy(failing.failure().orElse(null)).orElse(null));
    }
    IntFunction<Limited> probe = probes.underLinkLimit(failing);
    Limited all = probe.apply(-1);
    if (!all.isBad()) {
      return PassResult.unsure(
          answer, lld ? Stage.LINKER : Stage.LINK_TIME, Remark.Kind.NOT_UNDER_LIMIT);
    } else if (all.passes() == 0) {
      boolean thin = lld ? isInLto() : compilation.flags().contains("-flto=thin");
      boolean analysis =
          thin
              && probes.fails(
                  "ThinLTO's analysis only",
                  failing.with(Stages.withLtoOption(compilation, "thinlto-index-only")));
      return found(
          analysis ? Stage.THIN_LINK : lld && !isInLto() ? Stage.LINKER : Stage.LINK_TIME, null);
    }
    Boundary boundary =
        probes.narrow(new Boundary(-1, all.passes()), List.of(all.passes() - 1), probe);
    if (!boundary.isExact()) {
      return PassResult.between(
          answer, PassAtFault.in(Stage.LINK_TIME, null), boundary, probe, null);
    }
    Pass needed = probe.apply(boundary.bad()).last();
    Pass crashed = PassResult.namedBy(failing.failure().orElse(null)).orElse(null);
    return boundary.bad() == all.passes() || crashed == null
        ? found(Stage.LINK_TIME, needed)
        : PassResult.found(
            PassResult.on(answer, new PassAtFault(Stage.LINK_TIME, crashed, needed, null)),
            Optional.empty());
  }

  /** Whether the linker was given bitcode at all. */
  private boolean isInLto() {
    return failing.compilation().copied().stream().anyMatch(LinkSearch::isBitcode)
        || failing.compilation().staging().setup().toString().contains("-flto");
  }

  private static boolean isBitcode(Compilation.Source file) {
    try (InputStream in = Files.newInputStream(Path.of(file.path()))) {
      return Arrays.equals(in.readNBytes(2), new byte[] {'B', 'C'});
    } catch (IOException e) {
      throw UserError.cannot("read " + file.path(), e);
    }
  }

  private PassResult found(Stage stage, @Nullable Pass pass) {
    return PassResult.found(PassResult.on(answer, PassAtFault.in(stage, pass)), Optional.empty());
  }
}
