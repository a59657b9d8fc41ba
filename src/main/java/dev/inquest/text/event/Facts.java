package dev.inquest.text.event;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Location;
import dev.inquest.model.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of a failure. The fields mean what those of {@link Failure} do. */
abstract sealed class Facts permits Event, Fragment {
  Kind kind;
  @Nullable String tool;
  @Nullable String version;
  @Nullable String commit;
  @Nullable String target;
  @Nullable String message;

  /**
   * How the program ended, such as "Segmentation fault". It serves as the message if there is no
   * other.
   */
  @Nullable String outcome;

  @Nullable Location location;
  @Nullable String pass;
  @Nullable Invocation command;

  /** The number by which a debugger or report knows the thread that crashed. */
  @Nullable String crashedThread;

  /**
   * Of a failed link, whose format its errors have: "gnu", "lld", "apple", "msvc" or {@link
   * CommonLines#LOADER}.
   */
  @Nullable String linkerFamily;

  final List<Excerpt> ir = new ArrayList<>();
  final List<Excerpt> context = new ArrayList<>();
  final Map<String, Symbol> symbols = new LinkedHashMap<>();
  final Map<String, LoadedModule> modules = new LinkedHashMap<>();
  final Map<String, String> details = new LinkedHashMap<>();
  final Map<String, Long> registers = new LinkedHashMap<>();
  final List<WorkingStack> stacks = new ArrayList<>();

  /**
   * The pieces of a report seen so far, such as "stack dump". A second piece of one kind starts
   * another event.
   */
  final Set<String> parts = new HashSet<>();

  Facts(Kind kind) {
    this.kind = kind;
  }

  /**
   * Copies the other's facts, except its kind and lists. Where both have a value, the other's wins
   * only if {@code overruled}.
   */
  void addFacts(Facts other, boolean overridden) {
    Facts first = overridden ? other : this;
    Facts second = overridden ? this : other;
    tool = either(first.tool, second.tool);
    version = either(first.version, second.version);
    commit = either(first.commit, second.commit);
    target = either(first.target, second.target);
    message = either(first.message, second.message);
    outcome = either(first.outcome, second.outcome);
    location = either(first.location, second.location);
    pass = either(first.pass, second.pass);
    command = either(first.command, second.command);
    crashedThread = either(first.crashedThread, second.crashedThread);
    linkerFamily = either(first.linkerFamily, second.linkerFamily);
    other.symbols.values().forEach(this::add);
    other.modules.forEach(modules::putIfAbsent);
    other.details.forEach(details::putIfAbsent);
    other.registers.forEach(registers::putIfAbsent);
    parts.addAll(other.parts);
  }

  void add(Symbol symbol) {
    String raw = symbol.raw();
    symbols.merge(
        raw,
        symbol,
        (known, given) ->
            known.demangled().equals(raw) && !given.demangled().equals(raw) ? given : known);
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first != null ? first : second;
  }
}
