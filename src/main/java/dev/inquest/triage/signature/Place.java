package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.triage.stack.TrailFrame;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where in the program a failure happened, as far as its stack shows. */
public record Place(List<TrailFrame> trail) {
  /** So many unnamed frames can hide a whole pass; a name below them no longer locates a bug. */
  private static final int DEEPEST_SITE = 8;

  /** gdb's name for any of GCC's lambdas. */
  static final String LAMBDA = "operator()";

  private static final int PAGE_DIGITS = 3;

  private static final Pattern LAMBDA_NUMBER =
      Pattern.compile(
          "(?:\\$_|#|'lambda|<lambda_)\\p{XDigit}++(?=[}'>]?(?:\\(\\))?(?:::operator\\(\\)|$))");

  static Place of(Failure failure, int stack) {
    return new Place(StackShape.of(failure, stack).trail());
  }

  /**
   * The innermost function that is not a shared helper such as {@code Value::getType}; failing
   * that, the outermost helper.
   */
  public @Nullable String site() {
    int site = siteIndex();
    return site < 0 ? null : trail.get(site).name();
  }

  private int siteIndex() {
    int shared = -1;
    int unnamed = 0;
    for (int i = 0; i < trail.size() && unnamed < DEEPEST_SITE; i++) {
      if (trail.get(i).name() == null) {
        unnamed++;
      } else if (isShared(trail.get(i))) {
        shared = i;
      } else {
        // Every stack ends in main, which says something only if the crash is right there.
        return unnamed > 0 && "main".equals(trail.get(i).name()) ? shared : i;
      }
    }
    return shared;
  }

  private static boolean isShared(TrailFrame frame) {
    return frame.shared() && !LAMBDA.equals(frame.name());
  }

  /** Whether unnamed frames lie above the site, so that the true place may be another. */
  boolean isHidden() {
    int site = siteIndex();
    return site < 0 || unnamedAboveSite() > 0 || isOnlyShared();
  }

  long unnamedAboveSite() {
    return trail.stream()
        .limit(Math.max(0, siteIndex()))
        .filter(frame -> frame.name() == null)
        .count();
  }

  /** Whether the site is a shared function whose callers have no names. */
  boolean isOnlyShared() {
    int site = siteIndex();
    return site >= 0 && isShared(trail.get(site)) && site + 1 < trail.size();
  }

  /** The named functions, innermost first. */
  List<String> names() {
    return trail.stream().map(TrailFrame::name).filter(Objects::nonNull).distinct().toList();
  }

  /** The named functions that are not shared. */
  List<String> callers() {
    return trail.stream()
        .filter(frame -> !isShared(frame))
        .map(TrailFrame::name)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The function that holds the site's code, which a stack without debug information names. */
  @Nullable String hostFunction() {
    for (int i = Math.max(siteIndex(), 0); i < trail.size(); i++) {
      if (!trail.get(i).frame().inlined()) {
        return trail.get(i).name();
      }
    }
    return null;
  }

  @Nullable Location siteLocation() {
    return siteIndex() < 0 ? null : trail.get(siteIndex()).frame().location();
  }

  /** For each function below the site, the line of its innermost call. */
  Map<String, Location> callerLines() {
    var lines = new LinkedHashMap<String, Location>();
    for (TrailFrame caller : trail.subList(siteIndex() + 1, trail.size())) {
      Location location = caller.frame().location();
      if (caller.name() != null && location != null && LineMatch.hasLine(location)) {
        lines.putIfAbsent(caller.name(), location);
      }
    }
    return lines;
  }

  /**
   * True if the two sites have one name but are different lambdas or overloads. Meaningful only
   * within one build.
   */
  boolean isOtherFunctionOfSameName(Place other) {
    String left = trail.get(siteIndex()).frame().label();
    String right = other.trail.get(other.siteIndex()).frame().label();
    boolean overloads =
        left.contains("(")
            && right.contains("(")
            && !(left + right).contains("<")
            && !(left + right).contains("(.")
            && !left.equals(right);
    return overloads || !lambdaNumbers(left).equals(lambdaNumbers(right));
  }

  private static List<String> lambdaNumbers(String function) {
    return LAMBDA_NUMBER.matcher(function).results().map(MatchResult::group).toList();
  }

  /** The name of the site's source file, without its extension. */
  @Nullable String siteFile() {
    Location location = siteLocation();
    return location == null || location.file().isEmpty()
        ? null
        : StringUtils.substringBefore(location.fileName(), '.').toLowerCase(Locale.ROOT);
  }

  /**
   * The calls in a form that survives ASLR: module offsets, or the low twelve bits of addresses.
   */
  List<String> offsets() {
    return trail.stream()
        .map(TrailFrame::frame)
        .filter(frame -> !frame.inlined())
        .map(Place::offset)
        .filter(Objects::nonNull)
        .toList();
  }

  static @Nullable String offset(Frame frame) {
    if (frame.module() != null && frame.offset() != null) {
      return frame.moduleName() + "+0x" + Long.toHexString(frame.offset());
    }
    if (frame.address() != null) {
      return "0x…" + HexFormat.of().toHexDigits(frame.address(), PAGE_DIGITS);
    }
    return frame.function() == null || frame.functionOffset() == null
        ? null
        : frame.function() + "+0x" + Long.toHexString(frame.functionOffset());
  }

  /** For a signature; null if no function is named. */
  @Nullable String describe() {
    String site = site();
    if (LAMBDA.equals(site) && callers().size() > 1) {
      return "in " + LAMBDA + " below " + callers().get(1);
    }
    if (site == null || !isHidden()) {
      return site == null ? null : "in " + site;
    }
    String top = names().getFirst();
    return top.equals(site) ? "below " + site : "in " + top + " below " + site;
  }
}
