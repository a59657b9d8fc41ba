package dev.inquest.cases;

import dev.inquest.model.Failure;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * The files of a batch that show one bug.
 *
 * @param example the failure with the most names
 * @param files the example's file first
 * @param certain false when the failures look alike, but say too little to be called one bug
 */
public record Bug(Failure example, List<Path> files, boolean certain) {
  /** Of two failures of one bug, the one with more names is the better example. */
  public static final Comparator<Failure> CLARITY =
      Comparator.comparingLong(
          failure -> failure.frames().stream().filter(frame -> frame.function() != null).count());
}
