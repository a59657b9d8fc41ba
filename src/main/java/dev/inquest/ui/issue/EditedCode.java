package dev.inquest.ui.issue;

import dev.inquest.command.Options;
import dev.inquest.issue.CodeFile;
import dev.inquest.issue.FileType;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.UserError;
import dev.inquest.report.search.IssueWords;
import dev.inquest.workbench.IssueDrafts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files and the command line in the editor.
 *
 * @param base the issue's recipe that they started as; null if there is none
 */
record EditedCode(List<CodeFile> files, String line, @Nullable IssueRecipe base) {
  private static final String UNNAMED = "code";

  static EditedCode of(IssueRecipe recipe) {
    return new EditedCode(recipe.files(), recipe.line(), recipe);
  }

  /** What the verdict was reached on; before there is one, the issue's likeliest code. */
  static EditedCode of(Issue issue, @Nullable IssueVerdict verdict) {
    if (verdict == null || verdict.files().isEmpty()) {
      return issue.recipes().isEmpty()
          ? new EditedCode(List.of(new CodeFile(UNNAMED, FileType.OTHER, "", null)), "", null)
          : of(issue.recipes().getFirst());
    }
    var tried = of(new IssueDrafts.Draft(verdict.files(), IssueWords.line(verdict)));
    return issue.recipes().stream()
        .map(EditedCode::of)
        .filter(tried::runsLike)
        .findFirst()
        .orElse(tried);
  }

  static EditedCode of(IssueDrafts.Draft draft) {
    return new EditedCode(
        draft.files().stream().map(file -> file(file.name(), file.text())).toList(),
        draft.command(),
        null);
  }

  IssueDrafts.Draft draft() {
    return new IssueDrafts.Draft(
        files.stream().map(file -> new IssueVerdict.Code(file.name(), file.text())).toList(), line);
  }

  private static CodeFile file(String name, String text) {
    return new CodeFile(name, FileType.ofFile(name).orElse(FileType.OTHER), text, null);
  }

  boolean runsLike(EditedCode other) {
    return line.strip().equals(other.line.strip()) && texts().equals(other.texts());
  }

  private List<String> texts() {
    return files.stream().map(CodeFile::text).toList();
  }

  boolean isEdited() {
    return base == null || !runsLike(of(base));
  }

  boolean isEmpty() {
    return line.isBlank() || texts().stream().allMatch(String::isBlank);
  }

  EditedCode withLine(String typed) {
    return new EditedCode(files, typed, base);
  }

  EditedCode withText(int index, String typed) {
    var changed = new ArrayList<>(files);
    changed.set(index, files.get(index).withText(typed));
    return new EditedCode(List.copyOf(changed), line, base);
  }

  /** Null if nothing was edited, in which case every recipe of the issue is tried. */
  @Nullable IssueRecipe edited() {
    if (!isEdited()) {
      return null;
    }
    IssueRecipe recipe = IssueRecipe.edited(files, line);
    List<String> named =
        recipe.commands().stream()
            .flatMap(command -> Options.operands(command).stream())
            .filter(
                word -> FileType.ofFile(word).filter(type -> type != FileType.OTHER).isPresent())
            .toList();
    String own = files.getFirst().name();
    if (files.size() > 1 || named.contains(own) || (named.isEmpty() && !own.equals(UNNAMED))) {
      return recipe;
    } else if (named.isEmpty()) {
      throw new UserError("The command names no source file. Write it as in: clang -O2 -c crash.c");
    }
    // A single file takes the name that the command uses.
    return IssueRecipe.edited(List.of(file(named.getFirst(), files.getFirst().text())), line);
  }
}
