package dev.inquest.bisect.suspects;

/**
 * A way in which a commit can bear on a failure. {@link Weights} says what each is worth. Of two
 * relations to one subject, the earlier is shown.
 */
enum Relation {
  LINE(36, "wrote %s"),
  CALL(16, "wrote the call at %s"),
  NEAR(10, "wrote lines near %s"),
  SYMBOL(12, "adds or removes %s"),
  DEFINITION(1.5, "adds or removes %s"),
  FUNCTION(6, "changes %s"),
  MENTION(5, "changes a use of %s"),
  /** A use of a function that many files use. */
  CALLER(1, "changes a use of %s"),
  WORD(3, "changes a line with %s"),
  TERM(4, "changes a line with %s, as on a frame's line"),
  USER(0.5, "touches a file that uses %s"),
  FILE(0.5, "touches %s"),
  FOLDER(0.3, "touches %s/"),
  BUILD(4, "changes a build file above %s"),
  PASS(8, "touches %s"),

  // Parts of words; see Topics.
  REPORT_IN_MESSAGE(1, "its message says “%s”"),
  REPORT_IN_PATH(1, "touches a file with “%s” in its name"),
  REPORT_IN_FILE(1, "touches a file that says “%s”"),
  REPORT_IN_DIFF(1, "changes a line with “%s”"),
  INPUT_IN_MESSAGE(1, "its message says “%s”, as the test case does"),
  INPUT_IN_PATH(1, "touches a file with “%s” in its name, as in the test case"),
  INPUT_IN_FILE(1, "touches a file that says “%s”, as the test case does"),
  INPUT_IN_DIFF(1, "changes a line with “%s”, as in the test case"),
  INPUT_IN_TEST(1, "adds a test with “%s”, as in the test case");

  /** Where a fit starts, and what it keeps if no regression has the relation. */
  final double guess;

  private final String wording;

  Relation(double guess, String wording) {
    this.guess = guess;
    this.wording = wording;
  }

  String about(String subject) {
    return wording.replace("%s", subject);
  }
}
