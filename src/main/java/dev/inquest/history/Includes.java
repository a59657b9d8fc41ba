package dev.inquest.history;

import dev.inquest.platform.Progress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;

/** Which translation units of a commit depend on each file, as far as its include lines tell. */
public final class Includes {
  private static final Pattern UNIT =
      Pattern.compile(".*\\.(c|cc|cpp|cxx|m|mm|cu|rs|swift|go|zig)");
  private static final Pattern INCLUDING =
      Pattern.compile(".*\\.(c|cc|cpp|cxx|m|mm|cu|h|hh|hpp|hxx|inc|inl|ipp|tcc|def)");

  /** What a generator reads. Its output is included under a name that is not in the tree. */
  private static final Pattern GENERATING = Pattern.compile(".*\\.(td|in|y|l|proto|idl|fbs)");

  private static final Pattern INCLUDE =
      Pattern.compile("#[ \\t]*+include[ \\t]*+[\"<](?:\\.\\.?/)*+([^\">\\n]++)");

  private final Map<String, Integer> units = new HashMap<>();
  private final Map<String, List<String>> includers = new HashMap<>();
  private final Map<String, List<String>> byFolder = new HashMap<>();
  private final Map<String, BitSet> reached = new HashMap<>();

  /** Only the files that {@code matter} are read. */
  public Includes(
      GitRepository repository, String commit, Predicate<String> matter, Progress progress) {
    List<String> files = repository.files(commit).stream().filter(matter).toList();
    files.stream().filter(UNIT.asMatchPredicate()).forEach(unit -> units.put(unit, units.size()));
    List<String> sources = files.stream().filter(INCLUDING.asMatchPredicate()).toList();
    var byName = sources.stream().collect(Collectors.groupingBy(FilenameUtils::getName));
    List<List<String>> named =
        ChangeReader.forEach(
            repository,
            sources,
            progress,
            "Reading the include lines",
            (_, path) -> included(repository.read(commit, path).orElse(new byte[0])));
    for (int i = 0; i < sources.size(); i++) {
      String source = sources.get(i);
      String folder = FilenameUtils.getPath(source);
      byFolder.computeIfAbsent(folder, _ -> new ArrayList<>()).add(source);
      for (String name : named.get(i)) {
        List<String> namesakes = byName.getOrDefault(FilenameUtils.getName(name), List.of());
        (namesakes.contains(folder + name) ? List.of(folder + name) : namesakes)
            .stream()
                .filter(path -> ("/" + path).endsWith("/" + name))
                .forEach(
                    path -> includers.computeIfAbsent(path, _ -> new ArrayList<>()).add(source));
      }
    }
  }

  private static List<String> included(byte[] source) {
    return INCLUDE
        .matcher(new String(source, StandardCharsets.ISO_8859_1))
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  public int unitCount() {
    return units.size();
  }

  /** The numbers of the units that are compiled again when this file changes. Not to be changed. */
  public BitSet rebuiltBy(String path) {
    return reached.computeIfAbsent(path, this::walk);
  }

  private BitSet walk(String path) {
    var pending = new ArrayDeque<>(List.of(path));
    if (GENERATING.matcher(path).matches()) {
      pending.addAll(byFolder.getOrDefault(FilenameUtils.getPath(path), List.of()));
    }
    var seen = new HashSet<>(pending);
    var found = new BitSet();
    while (!pending.isEmpty()) {
      String file = pending.pop();
      Optional.ofNullable(units.get(file)).ifPresent(found::set);
      includers.getOrDefault(file, List.of()).stream().filter(seen::add).forEach(pending::add);
    }
    return found;
  }
}
