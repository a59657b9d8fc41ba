package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.model.Tool;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  private static final String PATH = "llvm/lib/IR/Verifier.cpp";
  private static final String REPORTED =
      "S:\\SourceCache\\llvm-project\\llvm\\lib\\IR\\Verifier.cpp";

  @TempDir Path repository;
  private String first;
  private String second;

  @BeforeEach
  void commitTwice() throws Exception {
    try (Git git = Git.init().setDirectory(repository.toFile()).call()) {
      Files.createDirectories(repository.resolve(PATH).getParent());
      first = commit(git, "one\ntwo\n");
      git.tag().setName("llvmorg-15.0.0").setAnnotated(false).call();
      second = commit(git, "one\nTWO\n");
    }
  }

  private String commit(Git git, String text) throws Exception {
    Files.writeString(repository.resolve(PATH), text);
    git.add().addFilepattern(".").call();
    return git.commit().setMessage(text).setSign(false).call().name();
  }

  private SourceFile find(Path root, Tool tool, String reported) {
    Case subject = Case.create("", List.of(), Analysis.EMPTY).withRepository(root.toString());
    Failure failure = Failure.builder(Failure.Kind.COMPILER_CRASH).tool(tool).build();
    return new Sources()
        .find(Settings.DEFAULTS, subject, failure, new Location(reported, 2, null))
        .orElseThrow();
  }

  @Test
  void readsTheCommitThatTheReportNames() {
    assertThat(
            find(repository, new Tool("clang", "16.0.0git", first.substring(0, 9), null), REPORTED)
                .lines())
        .containsExactly("one", "two");
    assertThat(find(repository, new Tool("clang", "15.0.0", null, null), REPORTED).origin())
        .isEqualTo("at llvmorg-15.0.0");
    assertThat(find(repository, null, "/rustc/" + first + "/" + PATH).lines())
        .containsExactly("one", "two");
  }

  @Test
  void saysSoWhenTheRepositoryLacksThatCommit() {
    SourceFile file = find(repository, new Tool("clang", null, "abcdef0123", null), REPORTED);
    assertThat(file.lines()).containsExactly("one", "TWO");
    assertThat(file.doubt()).contains("abcdef0123");
  }

  @Test
  void withNoCommitNamedShowsTheUsersEdits() throws Exception {
    Files.writeString(repository.resolve(PATH), "edited\r\n");
    assertThat(find(repository, null, REPORTED).lines()).containsExactly("edited");
  }

  @Test
  void readsAPlainFolderAndDoubtsAMatchByNameAlone() {
    assertThat(find(repository.resolve("llvm"), null, REPORTED).doubt()).isNull();
    assertThat(find(repository.resolve("llvm"), null, "/other/Verifier.cpp").doubt())
        .contains("name");
  }

  @Test
  void blamesEachLine() {
    var origins = Sources.blame(find(repository, null, REPORTED), 0, 2, Progress.NONE);
    assertThat(List.of(origins.get(0).hash(), origins.get(1).hash()))
        .containsExactly(first, second);
  }

  @Test
  void aFileNameStaysOneArgumentOfTheEditor() {
    Path file = repository.resolve("a b; {line}.c");
    assertThat(Editor.command("'my editor' -g {file}:{line}", file, 7))
        .containsExactly("my editor", "-g", file + ":7");
    assertThat(Editor.command("ed", file, 7)).containsExactly("ed", file.toString());
  }

  @Test
  void aBatchFileIsNotGivenANameThatCmdWouldRun() {
    assertThat(Editor.wouldRunCommands("code.CMD", repository.resolve("a&b.c"))).isTrue();
    assertThat(Editor.wouldRunCommands("code.cmd", repository.resolve("a b.c"))).isFalse();
    assertThat(Editor.wouldRunCommands("clion.exe", repository.resolve("a&b.c"))).isFalse();
  }

  @Test
  void aFolderCalledObjectsMakesNoRepository(@TempDir Path plain) throws Exception {
    Files.writeString(Files.createDirectory(plain.resolve("objects")).resolve("map.cc"), "a\nb\n");
    assertThat(find(plain, null, "../../src/objects/map.cc").lines()).containsExactly("a", "b");
  }
}
