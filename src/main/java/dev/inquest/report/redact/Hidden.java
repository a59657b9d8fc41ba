package dev.inquest.report.redact;

/** One private value, and what stands in its place. */
public record Hidden(Kind kind, String original, String replacement) {
  public enum Kind {
    USER("User name", "user"),
    HOST("Host name", "host"),
    EMAIL("E-mail address", "hidden-email"),
    SECRET("Secret", "REDACTED");

    private final String label;
    private final String placeholder;

    Kind(String label, String placeholder) {
      this.label = label;
      this.placeholder = placeholder;
    }

    public String label() {
      return label;
    }

    /** A plain word, so that it needs no quoting in a path, a command or any markup. */
    String placeholder() {
      return placeholder;
    }
  }
}
