package dev.inquest.report.search;

/**
 * A conclusion in words. Either part may be empty.
 *
 * @param fact what was found, which reports and comments show too
 * @param advice what only the person who ran the search needs, such as an option to try
 */
record Wording(String fact, String advice) {
  static Wording fact(String text) {
    return new Wording(text, "");
  }

  static Wording advice(String text) {
    return new Wording("", text);
  }

  String whole() {
    return (fact + (fact.contains("\n") ? "\n" : " ") + advice).strip();
  }
}
