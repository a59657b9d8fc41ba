package dev.inquest.workbench;

import dev.inquest.command.Syntax;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The user's own editor. */
public final class Editor {
  private static final List<String> KNOWN_EDITORS =
      List.of(
          "code -g {file}:{line}",
          "codium -g {file}:{line}",
          "zed {file}:{line}",
          "subl {file}:{line}",
          "clion --line {line} {file}",
          "idea --line {line} {file}",
          "xed --line {line} {file}",
          "kate --line {line} {file}",
          "gedit +{line} {file}");

  private Editor() {}

  /** Starts it at a line. Unlike all else that Inquest runs, it outlives Inquest. */
  public static void open(Settings settings, Path file, int line) {
    String template =
        !settings.editor().isBlank()
            ? settings.editor()
            : KNOWN_EDITORS.stream()
                .filter(editor -> Processes.find(editor.split(" ")[0]).isPresent())
                .findFirst()
                .orElseThrow(
                    () ->
                        new UserError(
                            "No editor was found. Name yours in the settings, for example: "
                                + KNOWN_EDITORS.getFirst()));
    var words = new ArrayList<>(command(template, file, line));
    // Windows finds only an .exe by itself, and VS Code's launcher is code.cmd.
    Processes.find(words.getFirst()).ifPresent(program -> words.set(0, program.toString()));
    if (wouldRunCommands(words.getFirst(), file)) {
      throw new UserError(
          file + " was not opened: its path has a character that cmd.exe would act on.");
    }
    try {
      new ProcessBuilder(words)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      throw UserError.cannot("start " + words.getFirst(), e);
    }
  }

  /** cmd.exe reads a batch file's arguments, and the name may come from a stranger's archive. */
  static boolean wouldRunCommands(String program, Path file) {
    return program.matches("(?i).*\\.(?:cmd|bat)")
        && StringUtils.containsAny(file.toAbsolutePath().toString(), "&|<>^%!\"");
  }

  /** The file goes in after the split, so its name stays one argument whatever it holds. */
  static List<String> command(String template, Path file, int line) {
    var words = new ArrayList<String>();
    for (String word :
        Syntax.guess(template)
            .split(template.contains("{file}") ? template : template + " {file}")) {
      words.add(
          word.replace("{line}", Integer.toString(line))
              .replace("{file}", file.toAbsolutePath().toString()));
    }
    return words;
  }
}
