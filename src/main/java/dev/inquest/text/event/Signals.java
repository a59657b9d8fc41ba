package dev.inquest.text.event;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Names the signal or exception that a report gives by name, number or description. */
public final class Signals {
  private static final Regex NAME =
      Regex.of(
          "\\b(SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP|SYS|KILL|PIPE|XCPU|IOT)|(?:EXCEPTION|STATUS)_(?!CODE|RECORD|PARAM)[A-Z_]++)\\b");
  private static final Regex NUMBER =
      Regex.of("(?i)(?:signal\\W{1,3}|^)(\\d{1,2}+)\\b(?!:\\d|\\])");
  private static final Regex CODE = Regex.of("\\b(?:0[xX])?([cC8]0000\\h{3})\\b");
  private static final Map<String, String> DESCRIPTIONS =
      Map.of(
          "seg(?:mentation |)(?:fault|violation)|invalid memory reference", "SIGSEGV",
          "\\babort(?:ed| trap|$)|IOT instruction", "SIGABRT",
          "bus error", "SIGBUS",
          "illegal (?:hardware )?instruction", "SIGILL",
          "floating.point exception", "SIGFPE",
          "trace/b", "SIGTRAP",
          "^killed|: killed", "SIGKILL",
          "access.violation|page fault on", "EXCEPTION_ACCESS_VIOLATION");
  private static final List<Map.Entry<Regex, String>> DESCRIBED =
      new TreeMap<>(DESCRIPTIONS)
          .entrySet().stream()
              .map(entry -> Map.entry(Regex.of("(?i)" + entry.getKey()), entry.getValue()))
              .toList();

  /** A shell's exit status for a death by signal is this plus the signal's number. */
  private static final int SIGNAL_STATUS = 128;

  private Signals() {}

  public static @Nullable String in(String text) {
    Long code = Numbers.hex(CODE.group(text));
    String name = code == null ? null : ofStatus(code.intValue());
    name = name != null ? name : NAME.group(text);
    if (name != null) {
      return name;
    }
    Integer number = Numbers.decimal(NUMBER.group(text));
    return DESCRIBED.stream()
        .filter(description -> description.getKey().isIn(text))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(number == null ? null : ofStatus(SIGNAL_STATUS + number));
  }

  /** False for signals that come from outside the program. */
  static boolean isCrash(String signal) {
    return !Set.of("SIGKILL", "SIGPIPE", "SIGXCPU").contains(signal);
  }

  /** True for signals that a program raises to stop itself, by {@code abort} or a trap. */
  static boolean isRaised(String signal) {
    return Set.of("SIGABRT", "SIGILL", "SIGTRAP", "EXCEPTION_BREAKPOINT").contains(signal);
  }

  /** For an exit status as a shell or Windows gives it. */
  public static @Nullable String ofStatus(int status) {
    var exit = new Exit(status, false, "", false, 0);
    return exit.killed(Host.LINUX) ? "SIGKILL" : exit.crash(status < 0 ? Host.WINDOWS : Host.LINUX);
  }
}
