package dev.inquest.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of every command. {@link #call} returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
  static final int DONE = 0;
  static final int NO_SINGLE_ANSWER = 1;
  static final int UNUSABLE = 2;

  @Spec CommandSpec spec;

  Terminal terminal() {
    return ((RootCommand) spec.root().userObject()).terminal;
  }
}
