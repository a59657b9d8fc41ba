package dev.inquest.issue;

import dev.inquest.model.ForeignPaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a report, with one piece of code chosen as the main file. */
final class Project {
  private static final Pattern INCLUDE =
      Pattern.compile("#\\h*+(?:include|import)\\h*+[\"<]([\\w./+-]++)");

  private final Listing code;
  private final CodeFile main;
  private final Map<String, CodeFile> others = new LinkedHashMap<>();

  /** Of several files with one name, the nearest above counts: a later post may change only one. */
  Project(Listing code, FileType language, List<Listing> all) {
    this.code = code;
    String name = code.name() != null ? code.name() : "repro." + language.extension();
    main = new CodeFile(name, language, code.text(), code.span());
    for (Listing other : all) {
      if (other.name() != null
          && other.language() != null
          && !other.name().equals(name)
          && (other.position() < code.position() || !others.containsKey(other.name()))) {
        others.put(
            other.name(), new CodeFile(other.name(), other.language(), other.text(), other.span()));
      }
    }
  }

  Listing code() {
    return code;
  }

  CodeFile main() {
    return main;
  }

  Collection<CodeFile> others() {
    return others.values();
  }

  /** The file that a command's operand means, whatever folder it was in. */
  Optional<CodeFile> find(String operand) {
    String name = ForeignPaths.fileName(operand);
    return Stream.concat(Stream.of(main), others.values().stream())
        .filter(file -> ForeignPaths.fileName(file.name()).equals(name))
        .max(Comparator.comparing(file -> operand.endsWith(file.name())));
  }

  /** The sources, and then the headers that they include, where the includes look for them. */
  List<CodeFile> withHeaders(List<CodeFile> sources) {
    var files = new ArrayList<>(sources);
    for (int at = 0; at < files.size() && files.size() < 100; at++) {
      String folder = files.get(at).name().replaceFirst("[^/]*+$", "");
      for (MatchResult include : INCLUDE.matcher(files.get(at).text()).results().toList()) {
        find(include.group(1))
            .map(header -> header.named(folder + include.group(1)))
            .filter(header -> files.stream().noneMatch(file -> file.name().equals(header.name())))
            .ifPresent(files::add);
      }
    }
    return files;
  }
}
