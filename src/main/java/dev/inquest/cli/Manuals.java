package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/**
 * Writes the man page and the shell completion from the commands' own descriptions, for packaging.
 */
final class Manuals {
  private Manuals() {}

  /** Takes the {@code share} folder. */
  public static void main(String[] arguments) throws IOException {
    Path share = Path.of(arguments[0]);
    CommandLine parser =
        Cli.parser(
            new Terminal(System.in, System.out, System.err, Folders.current(), false),
            _ -> {},
            Cli.COMMANDS);
    AtomicFiles.write(
        share.resolve("bash-completion/completions/inquest"), AutoComplete.bash("inquest", parser));
    AtomicFiles.write(
        share.resolve("man/man1/inquest.1.gz"),
        out -> {
          try (var packed = new GZIPOutputStream(out)) {
            packed.write(manPage(parser).getBytes(UTF_8));
          }
        });
  }

  private static String manPage(CommandLine parser) {
    var page = new StringBuilder(".TH INQUEST 1 \"\" \"" + Product.nameAndVersion() + "\"\n");
    page.append(".SH NAME\ninquest \\- triage compiler and native crashes\n");
    describe(parser, page);
    return page.append(
            """
            .SH EXIT STATUS
            0 when done, also when no failure was found; 1 when a search ended without one answer; 2 for wrong usage or unusable input.
            .SH ENVIRONMENT
            .TP
            .B INQUEST_HOME
            One folder for cases, settings, runs and caches, in place of the system's.
            .TP
            .B INQUEST_DEBUGGER
            The gdb or lldb to use, in place of those on the PATH.
            .TP
            .B INQUEST_JAVA_OPTIONS
            Additional options for the Java runtime, such as \\-Xmx8g.
            """)
        .toString();
  }

  private static void describe(CommandLine command, StringBuilder page) {
    page.append(".SH \"")
        .append(command.getParent() == null ? "SYNOPSIS" : command.getCommandSpec().qualifiedName())
        .append("\"\n.nf\n");
    command
        .getUsageMessage(Ansi.OFF)
        .lines()
        .forEach(
            line ->
                page.append("\\&")
                    .append(line.replace("\\", "\\e").replace("-", "\\-"))
                    .append('\n'));
    page.append(".fi\n");
    command.getSubcommands().values().forEach(child -> describe(child, page));
  }
}
