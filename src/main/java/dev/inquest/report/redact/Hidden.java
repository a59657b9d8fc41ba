package dev.inquest.report.redact;

/** One private value, and what stands in its place. */
public record Hidden(Kind kind, String original, String replacement) {
  public enum Kind {
    USER("User name", "user names", "user"),
    HOST("Host name", "host names", "host"),
    EMAIL("E-mail address", "e-mail addresses", "hidden-email"),
    SECRET("Secret", "secrets", "REDACTED");

    private final String label;
    private final String plural;
    private final String placeholder;

    Kind(String label, String plural, String placeholder) {
      this.label = label;
      this.plural = plural;
      this.placeholder = placeholder;
    }

    public String label() {
      return label;
    }

    public String plural() {
      return plural;
    }

    /** A plain word, so that it needs no quoting in a path, a command or any markup. */
    String placeholder() {
      return placeholder;
    }
  }
}
