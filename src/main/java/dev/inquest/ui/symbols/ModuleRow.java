package dev.inquest.ui.symbols;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.ModuleStatus;
import dev.inquest.ui.shell.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A module, and what the search for its symbols came to. Null {@code status}: it needed none. */
record ModuleRow(LoadedModule module, @Nullable ModuleStatus status) {

  /** Those that were searched for, then the selected failure's others. */
  static List<ModuleRow> in(View view) {
    Map<String, ModuleRow> rows = new LinkedHashMap<>();
    Case current = view.current();
    for (ModuleStatus status : current == null ? List.<ModuleStatus>of() : current.modules()) {
      rows.putIfAbsent(key(status.module()), new ModuleRow(status.module(), status));
    }
    Failure failure = view.failure();
    for (LoadedModule module : failure == null ? List.<LoadedModule>of() : failure.modules()) {
      rows.putIfAbsent(key(module), new ModuleRow(module, null));
    }
    return List.copyOf(rows.values());
  }

  private static String key(LoadedModule module) {
    return module.path() + "\n" + module.codeId();
  }

  boolean holds(Frame frame) {
    return module.path().equals(frame.module())
        || module.name().equals(frame.module())
        || (frame.address() != null && module.holds(frame.address()));
  }

  /** A local file that seems to fit, and that the user may choose to trust. */
  @Nullable String offer() {
    return status != null && status.state() == ModuleStatus.State.MISSING ? status.file() : null;
  }

  String state() {
    if (status == null) {
      return "Not needed";
    }
    return switch (status.state()) {
      case MATCHED -> "Matched";
      case UNCHECKED -> "Unchecked";
      case REJECTED -> "Rejected";
      case MISSING -> offer() != null ? "Local file?" : "Not found";
    };
  }

  /** The style class of the state's chip. */
  String tone() {
    if (status == null) {
      return "muted";
    }
    return switch (status.state()) {
      case MATCHED -> "success";
      case UNCHECKED -> "warning";
      case REJECTED -> "danger";
      case MISSING -> offer() != null ? "accent" : "muted";
    };
  }

  String summary() {
    return status == null ? "No frame in it lacks a name" : status.summary();
  }

  String details() {
    var lines = new ArrayList<>(List.of(module.path()));
    if (module.base() != null) {
      long size = Objects.requireNonNullElse(module.size(), 0L);
      lines.add(
          "Loaded at 0x%x".formatted(module.base())
              + (size > 0 ? ", 0x%x bytes".formatted(size) : ""));
    }
    if (module.codeId() != null) {
      lines.add("Build " + module.codeId());
    }
    if (module.debugFile() != null && module.debugId() != null) {
      lines.add(module.debugFile() + " " + module.debugId());
    }
    lines.add("");
    if (status == null || !status.trail().contains(status.summary())) {
      lines.add(summary());
    }
    lines.addAll(status == null ? List.of() : status.trail());
    return String.join("\n", lines);
  }
}
