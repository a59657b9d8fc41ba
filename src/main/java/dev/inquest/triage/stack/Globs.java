package dev.inquest.triage.stack;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Patterns in which {@code *} matches any text, each with the kind that it stands for. */
final class Globs {
  private record Glob(String start, List<String> middle, String end, FrameKind kind, int rank) {
    boolean matches(String text) {
      if (!text.startsWith(start) || !text.endsWith(end)) {
        return false;
      }
      int at = start.length();
      for (int i = 0; i < middle.size(); i++) {
        at = text.indexOf(middle.get(i), at);
        if (at < 0) {
          return false;
        }
        at += middle.get(i).length();
      }
      return text.length() - end.length() >= at;
    }
  }

  private static final int KEY_LENGTH = 2;

  private final Map<String, FrameKind> whole = new HashMap<>();

  /** By their first characters; those that fix too few are under the empty key. */
  private final Map<String, List<Glob>> patterns = new HashMap<>();

  private int count;

  void add(String pattern, FrameKind kind) {
    if (pattern.contains("*")) {
      List<String> parts = List.of(pattern.split("\\*", -1));
      List<String> middle = List.copyOf(parts.subList(1, parts.size() - 1));
      patterns
          .computeIfAbsent(key(parts.getFirst()), _ -> new ArrayList<>())
          .add(new Glob(parts.getFirst(), middle, parts.getLast(), kind, count++));
    } else {
      whole.putIfAbsent(pattern, kind);
    }
  }

  @Nullable FrameKind find(String text) {
    FrameKind kind = whole.get(text);
    if (kind != null) {
      return kind;
    }
    Glob best = first("", text, first(key(text), text, null));
    return best == null ? null : best.kind();
  }

  /** The first pattern under the key that matches, unless {@code best} comes before it. */
  private @Nullable Glob first(String key, String text, @Nullable Glob best) {
    for (Glob glob : patterns.getOrDefault(key, List.of())) {
      if ((best == null || glob.rank() < best.rank()) && glob.matches(text)) {
        return glob;
      }
    }
    return best;
  }

  private static String key(String start) {
    return start.length() < KEY_LENGTH ? "" : start.substring(0, KEY_LENGTH);
  }
}
