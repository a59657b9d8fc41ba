package dev.inquest.ui.shell;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;

/** How names are spelled, everywhere in the window. */
public enum NameStyle {
  SHORT("Short"),
  FULL("Full"),
  MANGLED("Mangled");

  private final String label;

  NameStyle(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** Spells a name, which may be mangled or already demangled. */
  public String spell(String name) {
    return switch (this) {
      case SHORT -> Demangler.shortForm(name);
      case FULL -> Demangler.full(name);
      case MANGLED -> name;
    };
  }

  public String spell(Frame frame) {
    String name = Selection.nameOf(frame);
    return name == null ? frame.label() : spell(name);
  }
}
