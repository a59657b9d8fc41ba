package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.local.Staging;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the miscompiled source file, by linking mixes of objects from the bad and the good build.
 */
record GuiltyFile(PassProbes probes, Failing failing, Compilation reference) {
  /**
   * @param withObjects compiles that source and links it with objects of the others; null if the
   *     program is then right
   */
  record Found(Source source, @Nullable Failing withObjects) {}

  /** Empty if the program is right when it is built file by file. */
  Optional<Found> find() {
    List<Source> sources = failing.compilation().inputs();
    Boundary boundary =
        new Boundary(0, sources.size()).narrow(List.of(), 1, count -> link(count).verdict());
    if (!boundary.isExact()
        || (boundary.bad() == sources.size() && !link(boundary.bad()).isBad())) {
      return Optional.empty();
    }
    Source guilty = sources.get(boundary.good());
    var others = new ArrayList<>(objects(boundary.good()));
    others.remove(boundary.good());
    Failing alone = failing.with(beside(failing.compilation(), guilty, others));
    return Optional.of(
        new Found(
            guilty,
            probes.fails(guilty.word() + " with the others' objects", alone) ? alone : null));
  }

  /** A command with one input, in which {@code others} are operands that stay as they are. */
  static Compilation beside(Compilation line, Source input, List<Source> others) {
    Staging staging = line.staging();
    return line.withInput(input)
        .withFlags(Stream.concat(others.stream().map(Source::word), line.flags().stream()).toList())
        .with(staging.withFiles(Stream.concat(staging.files().stream(), others.stream()).toList()));
  }

  /** The first {@code count} sources are from the bad build. */
  private ProbeResult link(int count) {
    List<Source> objects = objects(count);
    if (!objects.stream().allMatch(object -> Files.exists(Path.of(object.path())))) {
      return new ProbeResult(0, Space.PASSES, "", Judgement.of(Judgement.Outcome.BUILD_BROKEN), 0);
    }
    Compilation linking =
        failing.compilation().without(option -> option.name().equals("-x")).withInputs(objects);
    return probes.probe(
        "link " + count + " of " + objects.size() + " files from the bad build",
        failing.with(linking));
  }

  private List<Source> objects(int count) {
    return probes.prober.each(
        IntStream.range(0, failing.compilation().inputs().size()).boxed().toList(),
        index -> object(index, index < count));
  }

  private Source object(int index, boolean bad) {
    Path file = probes.prober.file("objects", (bad ? "bad-" : "good-") + index + ".o");
    Compilation line =
        Stages.withoutLinking(bad ? failing.compilation() : reference)
            .withInput(failing.compilation().inputs().get(index))
            .plus("-o", Execution.OUTPUT);
    probes
        .prober
        .run()
        .learn(
            "object " + file.getFileName(),
            Boolean.class,
            running -> probes.prober.execution(line).keeping(file).run(running).succeeded());
    return Source.of(file);
  }
}
