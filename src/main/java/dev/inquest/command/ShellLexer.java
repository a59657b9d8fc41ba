package dev.inquest.command;

import java.util.ArrayList;
import java.util.List;

/** Cuts one line into commands and their words. Nothing is expanded. */
final class ShellLexer {
  enum Mode {
    /** Operators end a command; redirections and comments are dropped. */
    SHELL,
    /** Only quotes and escapes are special. */
    ARGUMENTS,
    /** As a program prints its own arguments: single quotes are ordinary too. */
    PRINTED
  }

  private final String line;
  private final Syntax syntax;
  private final Mode mode;
  private final List<List<String>> commands = new ArrayList<>();
  private List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private boolean inWord;
  private boolean redirected;
  private int at;

  ShellLexer(String line, Syntax syntax, Mode mode) {
    this.line = line;
    this.syntax = syntax;
    this.mode = mode;
  }

  List<List<String>> commands() {
    while (at < line.length()) {
      char c = line.charAt(at);
      if (Character.isWhitespace(c) || c == '\u00a0') {
        endWord();
        at++;
      } else if (mode != Mode.SHELL || !operator(c)) {
        inWord = true;
        wordPart(c);
      }
    }
    endCommand();
    return commands;
  }

  private boolean operator(char c) {
    if (c == '#' && !inWord) {
      at = line.length();
    } else if (c == '>' || c == '<') {
      return redirection();
    } else if (c == '&' || c == '|' || (c == ';' && endsCommand()) || isGrouping(c)) {
      endCommand();
      at++;
    } else {
      return false;
    }
    return true;
  }

  /** Logs drop the quotes of {@code -DPROJECTS="a;b"}, so a semicolon within a word is kept. */
  private boolean endsCommand() {
    return syntax == Syntax.POSIX && (!inWord || peek(1) == ' ');
  }

  private boolean isGrouping(char c) {
    if (c == '(') {
      return !inWord && words.isEmpty();
    }
    return c == ')' && (!inWord || (peek(1) == ' ' && word.indexOf("(") < 0));
  }

  private boolean redirection() {
    boolean descriptor = word.length() == 1 && Character.isDigit(word.charAt(0));
    if (inWord && !descriptor) {
      return false;
    }
    word.setLength(0);
    inWord = false;
    while (peek(0) == '>' || peek(0) == '<' || peek(0) == '&') {
      at++;
    }
    redirected = true;
    return true;
  }

  private void wordPart(char c) {
    if (c == '"') {
      doubleQuoted();
    } else if (c == '\\') {
      backslash(false);
    } else if (c == '\'' && syntax == Syntax.POSIX && mode != Mode.PRINTED) {
      takeUntil('\'', false);
    } else if (c == '$' && peek(1) == '(' && mode == Mode.SHELL) {
      word.append(c).append('(');
      at++;
      takeUntil(')', true);
    } else if (c == '`' && syntax == Syntax.POSIX && mode == Mode.SHELL) {
      word.append(c);
      takeUntil('`', true);
    } else {
      word.append(c);
      at++;
    }
  }

  private void takeUntil(char closer, boolean keepCloser) {
    int found = line.indexOf(closer, at + 1);
    int end = found < 0 ? line.length() : found;
    word.append(line, at + 1, keepCloser && found >= 0 ? end + 1 : end);
    at = end + 1;
  }

  private void doubleQuoted() {
    at++;
    while (at < line.length()) {
      char c = line.charAt(at);
      if (c == '\\') {
        backslash(true);
      } else if (c != '"') {
        word.append(c);
        at++;
      } else if (syntax == Syntax.WINDOWS && peek(1) == '"') {
        word.append(c);
        at += 2;
      } else {
        at++;
        return;
      }
    }
  }

  private void backslash(boolean quoted) {
    if (syntax == Syntax.WINDOWS) {
      windowsBackslashes();
    } else if (at + 1 == line.length() || peek(1) == '\n') {
      inWord = quoted || !word.isEmpty();
      at += 2;
    } else if (quoted && "\\\"$`".indexOf(peek(1)) < 0) {
      word.append('\\');
      at++;
    } else {
      word.append(peek(1));
      at += 2;
    }
  }

  private void windowsBackslashes() {
    int start = at;
    while (peek(0) == '\\') {
      at++;
    }
    int count = at - start;
    if (peek(0) != '"') {
      word.repeat('\\', count);
      return;
    }
    word.repeat('\\', count / 2);
    if (count % 2 == 1) {
      word.append('"');
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < line.length() ? line.charAt(at + ahead) : ' ';
  }

  private void endWord() {
    if (inWord) {
      if (!redirected) {
        words.add(word.toString());
      }
      redirected = false;
    }
    word.setLength(0);
    inWord = false;
  }

  private void endCommand() {
    endWord();
    redirected = false;
    if (!words.isEmpty()) {
      commands.add(words);
      words = new ArrayList<>();
    }
  }
}
