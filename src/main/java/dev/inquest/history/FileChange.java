package dev.inquest.history;

import org.eclipse.jgit.lib.ObjectId;

/** What one commit did to one path. The zero id stands for no file. */
public record FileChange(int commit, String path, ObjectId before, ObjectId after) {
  public boolean adds() {
    return before.equals(ObjectId.zeroId());
  }

  public boolean deletes() {
    return after.equals(ObjectId.zeroId());
  }
}
