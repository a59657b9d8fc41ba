package dev.inquest.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What happens to text on its way into a report, in the order in which it can happen. */
enum Damage {
  NO_HASHES(
      eachLine((_, line) -> line.replaceFirst("^(\\s*)#(\\d+\\s+(0x|\\S.*\\(|\\[))", "$1$2"))),
  OTHER_JOBS(
      eachLine(
          (n, line) ->
              n % 7 == 3 ? "[" + n + "/900] Building CXX object lib/a.cpp.o\n" + line : line)),
  TERMINAL_WRAP(eachLine((_, line) -> String.join("\n", line.split("(?<=\\G.{80})")))),
  MAIL_WRAP(eachLine((_, line) -> wrap(line, 76))),
  COLOURS(
      eachLine(
          (_, line) -> "\033[0;1;31m" + line.replaceFirst(": ", ": \033[0m\033[1m") + "\033[0m")),
  SPELLED_COLOURS(eachLine((_, line) -> "^[[1m" + line + "^[[0m")),
  WORKER_NAMES(eachLine((_, line) -> "(Worker pid=4121) " + line)),
  UNKNOWN_LOGGER(eachLine((n, line) -> "INFO:farm.task.node7.stderr(" + n + "): " + line)),
  MSBUILD(eachLine((_, line) -> "3>" + line)),
  LOGCAT(
      eachLine(
          (n, line) -> "03-16 08:41:04.%03d  9201  9201 F DEBUG   : %s".formatted(n % 1000, line))),
  JOURNAL(eachLine((_, line) -> "Jan 24 15:18:28 host beacond[15801]: " + line)),
  ELAPSED_TIMES(eachLine((n, line) -> "[%5d.%03d] %s".formatted(n, n % 1000, line))),
  COMPOSE(eachLine((_, line) -> "builder-1  | " + line)),
  BUILDKIT(eachLine((n, line) -> "#9 " + (61 + n / 10) + ".07 " + line)),
  CI_TIMESTAMPS(eachLine((n, line) -> "2025-11-14T09:12:07.%07dZ %s".formatted(n, line))),
  SYSLOG_ESCAPES(text -> text.strip().replace("\n", "#012").replace("\t", "#011") + "\n"),
  INDENTATION(eachLine((_, line) -> "    " + line)),
  FENCES(
      text ->
          "It dies:\n\n<details><summary>Log</summary>\n\n```text\n" + text + "```\n</details>\n"),
  QUOTING(eachLine((_, line) -> "> " + line)),
  ENTITIES(
      text ->
          text.replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;")),
  NUMBER_LINKS(
      text -> text.replaceAll("(?m)#([1-9]\\d*) ", "[#$1](https://example.org/issues/$1) ")),
  ZERO_WIDTH_SPACES(text -> text.replaceAll("#(?=[1-9]|0 )", "#\u200b")),
  NON_BREAKING_SPACES(text -> text.replace("  ", "\u00a0 ")),
  TRAILING_SPACES(eachLine((_, line) -> line + "  ")),
  CRLF(text -> text.replace("\n", "\r\n")),
  CARRIAGE_RETURNS_ALONE(text -> text.replaceAll("\r?\n", "\r")),
  BYTE_ORDER_MARK(text -> "\ufeff" + text);

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final UnaryOperator<String> effect;

  Damage(UnaryOperator<String> effect) {
    this.effect = effect;
  }

  String apply(String text) {
    return effect.apply(text);
  }

  private static UnaryOperator<String> eachLine(BiFunction<Integer, String, String> change) {
    return text -> {
      List<String> lines = text.lines().toList();
      return String.join(
              "\n",
              IntStream.range(0, lines.size())
                  .mapToObj(n -> change.apply(n, lines.get(n)))
                  .toList())
          + "\n";
    };
  }

  private static String wrap(String line, int width) {
    var pieces = new ArrayList<String>();
    String rest = line;
    while (rest.length() > width) {
      int text = rest.length() - rest.stripLeading().length();
      int space = rest.lastIndexOf(' ', width);
      space = space > text ? space : rest.indexOf(' ', width);
      if (space < 0) {
        break;
      }
      pieces.add(rest.substring(0, space));
      rest = rest.substring(space + 1);
    }
    pieces.add(rest);
    return String.join("\n", pieces);
  }
}
