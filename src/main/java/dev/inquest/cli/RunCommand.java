package dev.inquest.cli;

import dev.inquest.cases.CaseStore;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.ProgramRun;
import dev.inquest.workbench.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run your own program and explain its crash or hang.")
final class RunCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PROGRAM",
      description = "The program and its arguments, after --. Its output goes to standard error.")
  List<String> words = List.of();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Treat a longer run as a hang: capture its stacks and kill it.")
  @Nullable Double timeout;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Run it up to N times, until it fails.")
  int repeat = 1;

  @Option(names = "--save", description = "Save a failure as a case, with its dump.")
  boolean save;

  @Mixin SymbolOptions symbols = new SymbolOptions();
  @Mixin AnalysisOptions output = new AnalysisOptions();

  @Override
  public Integer call() {
    output.check();
    var run =
        new ProgramRun(
            Invocation.of(words),
            Path.of("").toAbsolutePath(),
            timeout == null ? null : Duration.ofMillis((long) (timeout * 1000)),
            repeat);
    var input = new Replay(terminal().in());
    var attendant =
        new ProgramRun.Attendant() {
          @Override
          public InputStream input() {
            return repeat == 1 ? CloseShieldInputStream.wrap(terminal().in()) : input.fromStart();
          }

          @Override
          public void output(String piece) {
            terminal().err().print(piece);
          }
        };
    Workspace workspace = terminal().workspace();
    Intake intake = symbols.intake(terminal(), save);
    ProgramRun.Result result =
        run.run(workspace, intake, output.debuggers(), attendant, Progress.NONE);
    boolean failed = !result.made().analysis().failures().isEmpty();
    terminal().complain(result.summary());
    if (failed || output.format == OutputFormat.JSON) {
      output.print(terminal(), result.made());
    }
    if (failed && save) {
      new CaseStore(workspace.folders()).save(result.made(), null);
      terminal().complain("Saved as the case " + result.made().id());
    }
    return DONE;
  }

  /** Gives every run the same input. It is read on demand, as a pipe may never end. */
  private static final class Replay {
    private final InputStream source;
    private final List<byte[]> pieces = new ArrayList<>();

    Replay(InputStream source) {
      this.source = source;
    }

    InputStream fromStart() {
      return new InputStream() {
        private int next;
        private InputStream current = nullInputStream();

        @Override
        public int read() throws IOException {
          byte[] one = new byte[1];
          return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int at, int length) throws IOException {
          if (current.available() == 0) {
            current = new ByteArrayInputStream(piece(next++));
          }
          return current.read(target, at, length);
        }
      };
    }

    /** Empty at the end of the input. */
    private synchronized byte[] piece(int index) throws IOException {
      if (index == pieces.size()) {
        byte[] buffer = new byte[1 << 14];
        pieces.add(Arrays.copyOf(buffer, Math.max(0, source.read(buffer))));
      }
      return pieces.get(index);
    }
  }
}
