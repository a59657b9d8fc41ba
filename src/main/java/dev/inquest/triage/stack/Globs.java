package dev.inquest.triage.stack;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Patterns in which {@code *} matches any text, each with the kind that it stands for. */
final class Globs {
  private record Glob(List<String> parts, FrameKind kind) {
    boolean matches(String text) {
      if (!text.startsWith(parts.getFirst())) {
        return false;
      }
      int at = parts.getFirst().length();
      for (int i = 1; i < parts.size() - 1; i++) {
        at = text.indexOf(parts.get(i), at);
        if (at < 0) {
          return false;
        }
        at += parts.get(i).length();
      }
      return text.length() - parts.getLast().length() >= at && text.endsWith(parts.getLast());
    }
  }

  private final Map<String, FrameKind> whole = new HashMap<>();
  private final List<Glob> patterns = new ArrayList<>();

  void add(String pattern, FrameKind kind) {
    if (pattern.contains("*")) {
      patterns.add(new Glob(List.of(pattern.split("\\*", -1)), kind));
    } else {
      whole.putIfAbsent(pattern, kind);
    }
  }

  @Nullable FrameKind find(String text) {
    FrameKind kind = whole.get(text);
    for (int i = 0; kind == null && i < patterns.size(); i++) {
      kind = patterns.get(i).matches(text) ? patterns.get(i).kind() : null;
    }
    return kind;
  }
}
