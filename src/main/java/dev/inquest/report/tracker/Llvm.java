package dev.inquest.report.tracker;

import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import java.util.List;

/** LLVM has no fixed headings. Its titles start with the component, in brackets. */
final class Llvm implements Tracker {
  @Override
  public String id() {
    return "llvm";
  }

  @Override
  public String name() {
    return "LLVM";
  }

  @Override
  public String title(Material material) {
    Failure failure = material.failure();
    if (failure == null
        || failure.tool() == null
        || !(material.isCompilerCrash() || material.isWrongCode())) {
      return Titles.plain(material);
    }
    String tool = failure.tool().name();
    String place = Titles.placeIfVague(failure);
    String what =
        material.isWrongCode()
            ? " miscompilation"
            : " crash" + (place.isEmpty() ? ": " + material.message() : place);
    return material
        .result(Space.PASSES)
        .flatMap(result -> result.conclusion(PassAtFault.class))
        .map(PassAtFault::pass)
        .map(pass -> "[" + pass.name().replaceFirst("Pass$", "") + "] " + tool + what)
        .orElseGet(
            () ->
                "["
                    + tool
                    + "] "
                    + (material.isWrongCode()
                        ? "Miscompilation: " + material.message()
                        : Titles.plain(material).replace(tool + " crashed", "Crash")));
  }

  @Override
  public List<Ask> asks() {
    return List.of(Ask.values());
  }

  @Override
  public Site site(String project) {
    return Site.onGitHub("https://github.com/llvm/llvm-project", "");
  }
}
