package dev.inquest.bisect.suspects;

/** One relation to one thing that the failure names, and the commits that have it. */
interface Reason {
  Relation relation();

  /** The function, line, file or word. */
  String subject();

  /** The commit's part of the relation's column in {@link Scores}; 0 if it lacks the relation. */
  double share(int commit);
}
