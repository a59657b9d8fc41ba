package dev.inquest.issue;

import dev.inquest.model.Failure;
import dev.inquest.model.search.Complaint;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells from a report whether it is about a crash, a hang or wrong code. */
final class Complaints {
  private static final Pattern CRASH_WORDS =
      Pattern.compile(
          "\\bICE|(?i:internal compiler error|frontend command"
              + " failed|\\b(?:compiler|clang\\S*|rustc|gcc|llc|opt|lld|linker) (?:\\w++"
              + " )?(?:crash|segfault|die[sd]|panic|abort|assert))");
  private static final Pattern HANG_WORDS =
      Pattern.compile(
          "(?i)\\bhang(?:s|ing|ed)?\\b|\\bhung\\b|(?:never|not|n't) (?:\\w++ )?(?:ends?|finish"
              + "|terminat|complete)|(?:infinite|endless)(?:ly)? loop|forever|indefinitely|100 ?%"
              + "|\\btime[sd]? ?out|\\bstuck\\b|\\bfreez|\\bspins\\b|compile[- ]time (?:hog|explo)"
              + "|non-?terminat|never returns");
  private static final Pattern WRONG_WORDS =
      Pattern.compile(
          "(?i)mis-?(?:compil|optimi)|(?:wrong|incorrect|bad|different|unexpected)[-"
              + " ](?:code\\b|codegen|value|result|output|answer|sum|number)|garbage|should"
              + " (?:print|return|output|exit)|\\bprints?\\b|\\bat run[- ]?time\\b|expected"
              + " output|(?:program|binary|executable) (?:\\w++"
              + " )?(?:abort|crash|segfault|hang|loop|exit)");
  private static final Pattern OUTRIGHT =
      Pattern.compile("(?i)mis-?(?:compil|optimi)|wrong[- ]code|incorrect code");

  private Complaints() {}

  /**
   * A compiler's crash output decides. Without any, keywords do, and those in the title count most.
   */
  static Complaint of(SortedIssue contents, @Nullable Failure trace) {
    String title = contents.title();
    if (trace != null && !OUTRIGHT.matcher(title).find()) {
      // A compiler that is interrupted prints a stack too.
      boolean hung = trace.kind() == Failure.Kind.HANG || HANG_WORDS.matcher(title).find();
      return hung && !CRASH_WORDS.matcher(title).find() && trace.message() == null
          ? Complaint.HANG
          : Complaint.CRASH;
    }
    long crash = score(CRASH_WORDS, contents);
    long hang = score(HANG_WORDS, contents);
    boolean runnable = contents.listings().stream().anyMatch(Listing::hasMain);
    long wrong =
        (runnable ? score(WRONG_WORDS, contents) : 0)
            + 3 * score(OUTRIGHT, contents)
            + (runnable && contents.runsAProgram() ? 4 + hang : 0);
    return wrong > Math.max(crash, hang)
        ? Complaint.WRONG_CODE
        : hang > crash ? Complaint.HANG : Complaint.CRASH;
  }

  private static long score(Pattern words, SortedIssue contents) {
    return (words.matcher(contents.title()).find() ? 3 : 0)
        + Math.min(3, words.matcher(contents.prose()).results().count());
  }
}
