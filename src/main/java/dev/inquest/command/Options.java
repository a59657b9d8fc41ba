package dev.inquest.command;

import dev.inquest.command.Option.Role;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Says what each argument of a command is for. */
public final class Options {
  private static final Pattern SOURCE_FILE =
      Pattern.compile(
          "\\.(?i:c|cc|cpp|cxx|c\\+\\+|cppm|h|hpp|i|ii|m|mm|cu|hip|cl|s|f|f90|ll|bc|mir|mlir|rs|swift|sil|o|obj)$");

  private static final Pattern NEGATION = Pattern.compile("^(-[fmgW]|--?)no-");

  private Options() {}

  /**
   * The options and operands in order. Their words, joined, are a command that does the same; only
   * a list such as {@code -Wl,-a,-b} is respelled, as one option for each of its items.
   */
  public static List<Option> parse(Invocation command) {
    return OptionParser.parse(OptionTable.named(Family.of(command).table), command.arguments());
  }

  /** The options and the environment, grouped for reading. */
  public static Map<Purpose, List<Option>> byPurpose(Invocation command) {
    var groups = new EnumMap<Purpose, List<Option>>(Purpose.class);
    for (Option option : withEnvironment(command)) {
      groups.computeIfAbsent(option.purpose(), _ -> new ArrayList<>()).add(option);
    }
    return groups;
  }

  /** The names of the files or goals that a command is given. */
  public static List<String> operands(Invocation command) {
    return parse(command).stream()
        .filter(option -> option.name().isEmpty())
        .map(option -> ForeignPaths.fileName(option.text()))
        .toList();
  }

  static List<Option> withEnvironment(Invocation command) {
    var options = new ArrayList<>(parse(command));
    command
        .environment()
        .forEach(
            (name, value) ->
                options.add(
                    new Option(
                        name, value, List.of(name + "=" + value), Purpose.ENVIRONMENT, Role.NONE)));
    return options;
  }

  /** What an option sets: the same for {@code -fx} and {@code -fno-x}, and for on and off. */
  static String setting(Option option) {
    return NEGATION
        .matcher(option.name())
        .replaceFirst("$1")
        .replaceFirst("^--(dis|en)able-", "--able-")
        .replaceFirst("^--without-", "--with-");
  }

  static boolean isSourceFile(String word) {
    return SOURCE_FILE.matcher(word).find();
  }
}
