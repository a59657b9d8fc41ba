package dev.inquest.bisect.suspects;

/** A way in which a commit can bear on a clue, and how much of the prior that is worth. */
enum Signal {
  LINE(32, "wrote %s"),
  NEAR(8, "wrote lines near %s"),
  DEFINITION(3, "adds or removes %s"),
  FUNCTION(6, "changes %s"),
  MENTION(3, "changes a use of %s"),
  CALLEE(1, "changes %s, which a frame's line calls"),
  WORD(2, "changes a line with %s"),
  TERM(2, "changes a line with %s, as on a frame's line"),
  USER(2, "touches a file that uses %s"),
  FILE(2, "touches %s"),
  FOLDER(1, "touches %s/");

  final double factor;
  private final String wording;

  Signal(double factor, String wording) {
    this.factor = factor;
    this.wording = wording;
  }

  String about(String subject) {
    return wording.replace("%s", subject);
  }
}
