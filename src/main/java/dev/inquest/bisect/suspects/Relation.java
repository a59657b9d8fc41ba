package dev.inquest.bisect.suspects;

/** A way in which a commit can bear on a clue, and how much of the prior that is worth. */
enum Relation {
  LINE(36, "wrote %s"),
  CALL(16, "wrote the call at %s"),
  NEAR(10, "wrote lines near %s"),
  DEFINITION(1.5, "adds or removes %s"),
  FUNCTION(6, "changes %s"),
  MENTION(5, "changes a use of %s"),
  CALLEE(1, "changes %s, which a frame's line calls"),
  WORD(3, "changes a line with %s"),
  TERM(4, "changes a line with %s, as on a frame's line"),
  USER(0.5, "touches a file that uses %s"),
  FILE(0.5, "touches %s"),
  FOLDER(0.3, "touches %s/"),

  // The factors above are fitted to crashes with stacks; those below are judgement.
  SYMBOL(12, "adds or removes %s"),
  BUILD(4, "changes a build file above %s"),
  PASS(8, "touches %s");

  final double factor;
  private final String wording;

  Relation(double factor, String wording) {
    this.factor = factor;
    this.wording = wording;
  }

  String about(String subject) {
    return wording.replace("%s", subject);
  }
}
