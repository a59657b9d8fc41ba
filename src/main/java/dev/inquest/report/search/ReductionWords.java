package dev.inquest.report.search;

import dev.inquest.model.search.Reduced;
import dev.inquest.platform.Plurals;

/** A reduction's answer in words. */
final class ReductionWords {
  private ReductionWords() {}

  static String of(Reduced reduced) {
    String sizes = "from " + reduced.from().text() + " to " + reduced.to().text() + ".";
    String whole = reduced.from().text() + ".";
    boolean same = reduced.from().bytes() == reduced.to().bytes();
    String size =
        switch (reduced.ending()) {
          case FINISHED -> "Reduced " + sizes;
          case NEEDS_ALL ->
              "Nothing could be taken out of %s in %s."
                  .formatted(reduced.from().text(), Plurals.count(reduced.tests(), "test"));
          case OUT_OF_TIME ->
              same
                  ? "The time ran out before anything could be taken from " + whole
                  : "The time ran out, having reduced " + sizes;
          case STOPPED ->
              same
                  ? "Stopped before anything could be taken from " + whole
                  : "Stopped, having reduced " + sizes;
        };
    return size
        + " It fails on "
        + reduced.failsOn()
        + switch (reduced.validity()) {
          case PASSES -> " and passes on " + reduced.checkedOn() + ".";
          case NO_NEW_ERROR ->
              ". Like the original, it is rejected by "
                  + reduced.checkedOn()
                  + ", with no new kind of error.";
          case UNCHECKED ->
              ", with no new kind of error. No good version was found to check that it is valid.";
        };
  }
}
