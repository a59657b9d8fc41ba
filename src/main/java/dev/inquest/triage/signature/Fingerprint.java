package dev.inquest.triage.signature;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.model.Symbol;
import dev.inquest.text.event.CommonLines;
import dev.inquest.triage.stack.FrameRules;
import dev.inquest.triage.stack.StackShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The facts by which failures are told apart.
 *
 * @param file the source file of the failed check, named so that moving it changes nothing
 * @param recursion of a stack overflow, the functions that fill the stack
 * @param linkSymbols of a failed link, such as {@code undefined f()}
 */
public record Fingerprint(
    Failure failure,
    StackShape shape,
    Gist gist,
    FaultKind fault,
    @Nullable String file,
    Place place,
    SortedSet<String> recursion,
    SortedSet<String> linkSymbols) {

  private static final int SYMBOLS_SPELLED = 3;

  /** Context that names a function or a position, unlike "Optimizer" or "parser at end of file". */
  private static final Predicate<String> NAMES_AN_ITEM =
      Pattern.compile("['`\"@]|:\\d").asPredicate();

  private static final Pattern FOLDERS = Pattern.compile("(?<![^\\s'`\"])[^\\s'`\"]*[/\\\\]");

  public static Fingerprint of(Failure failure) {
    StackShape shape = StackShape.of(failure);
    FaultKind fault = FaultKind.of(failure, shape);
    Gist gist = Gist.of(failure);
    return new Fingerprint(
        failure,
        shape,
        gist,
        fault,
        fileKey(failure.location()),
        new Place(shape.trail()),
        fault == FaultKind.STACK_OVERFLOW ? shape.recursion() : new TreeSet<>(),
        LinkSymbols.of(failure));
  }

  /** A short, readable text that stays the same when the bug occurs again. */
  public String signature() {
    if (!linkSymbols.isEmpty()) {
      String first = String.join(", ", linkSymbols.stream().limit(SYMBOLS_SPELLED).toList());
      int more = linkSymbols.size() - SYMBOLS_SPELLED;
      int hash = String.join("\n", linkSymbols).hashCode();
      return more <= 0 ? first : first + " and " + more + " more #" + Integer.toHexString(hash);
    }
    String problem = LinkProblem.of(failure);
    if (!problem.isEmpty()) {
      return problem;
    }
    if (!recursion.isEmpty()) {
      return "stack overflow in " + recursion.first();
    }
    if (failure.kind() == Failure.Kind.HANG) {
      // The stack was taken at a random moment, so a pass says more than its top frame does.
      String site = failure.pass() != null ? failure.pass() : place.site();
      return site == null ? "hang" : "hang in " + site;
    }
    var parts = new ArrayList<String>();
    parts.add(
        hasMessage() ? gist.text() : fault == FaultKind.STACK_OVERFLOW ? fault.words() : "crash");
    String site = place.describe();
    // GCC's message is the place: "in tsubst".
    if ((gist.kind() == Gist.Kind.COMMON && !gist.text().equals(site)) || !hasMessage()) {
      parts.add(
          site != null && !(place.isOnlyShared() && failure.pass() != null)
              ? site
              : Objects.toString(site, "") + " " + unnamedPlace());
    }
    // With a named function the file adds nothing, and only some reports of a crash give one.
    if (file != null && (site == null || gist.kind() == Gist.Kind.SPECIFIC)) {
      parts.add("[" + file + "]");
    }
    return String.join(" ", parts).replaceAll(" ++", " ").strip();
  }

  private String unnamedPlace() {
    if (failure.pass() != null) {
      return "in " + failure.pass();
    }
    List<String> offsets = place.offsets();
    if (file == null && !offsets.isEmpty()) {
      return "at " + String.join(" ", offsets.subList(0, Math.min(offsets.size(), 3)));
    }
    return hasMessage() || fault == FaultKind.UNKNOWN || fault == FaultKind.STACK_OVERFLOW
        ? ""
        : "(" + fault.words() + ")";
  }

  public boolean hasMessage() {
    return gist.kind() != Gist.Kind.VAGUE;
  }

  /**
   * {@code instcombine} for {@code InstCombinePass} and for {@code instcombine<max-iterations=1>}.
   */
  @Nullable String passKey() {
    String pass = failure.pass();
    if (pass == null) {
      return null;
    }
    String name = StringUtils.substringBefore(pass.toLowerCase(Locale.ROOT), '<');
    return name.replaceFirst(" ?pass$", "").replaceAll("(?<=\\w)-(?=\\w)", "");
  }

  /** As {@link #passKey}; failing that, from the pass's {@code run} method on the stack. */
  @Nullable String passByAnyName() {
    String key = passKey();
    if (key != null) {
      return key;
    }
    return place.names().reversed().stream()
        .filter(name -> name.startsWith("llvm::") && name.endsWith("Pass::run"))
        .map(name -> StringUtils.substringBetween(name, "llvm::", "Pass::run"))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .findFirst()
        .orElse(null);
  }

  /** The function that was being compiled. */
  @Nullable String subject() {
    return failure.symbols().stream()
        .filter(symbol -> symbol.role() == Symbol.Role.SUBJECT)
        .map(symbol -> Demangler.canonical(symbol.demangled()))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse(null);
  }

  /** The part of its input that a compiler was working on: a function, or a point in a file. */
  @Nullable String item() {
    return Optional.ofNullable(subject())
        .or(
            () ->
                failure.context().reversed().stream()
                    .map(Excerpt::text)
                    .findFirst()
                    .filter(NAMES_AN_ITEM))
        .or(() -> Optional.ofNullable(inputPoint()))
        .map(item -> FOLDERS.matcher(item).replaceAll(""))
        .orElse(null);
  }

  /** The place in its input that a compiler's message starts with, such as {@code a.c:3:17}. */
  @Nullable String inputPoint() {
    String point = failure.details().get(CommonLines.WHILE_COMPILING);
    return point == null ? null : FOLDERS.matcher(point).replaceAll("");
  }

  /** The location of the failed check; null if it is in shared code, such as {@code Casting.h}. */
  @Nullable Location checkLocation() {
    return file == null ? null : failure.location();
  }

  /** Rust reports the column of the expression; other compilers' columns vary with the build. */
  boolean hasExactColumn() {
    Location location = failure.location();
    return location != null && location.file().endsWith(".rs");
  }

  /** The text of the site's line, if a debugger printed it. */
  @Nullable String sourceLine() {
    Location site = place.siteLocation();
    String line = failure.details().get(Failure.SOURCE_LINE);
    return site == null || line == null || !line.contains(site.brief() + ": ")
        ? null
        : StringUtils.deleteWhitespace(StringUtils.substringAfter(line, site.brief() + ": "));
  }

  /** GCC renamed its .c files to .cc, and Rust turns {@code x.rs} into {@code x/mod.rs}. */
  private static @Nullable String fileKey(@Nullable Location location) {
    if (location == null
        || FrameRules.isSharedSource(location.file())
        || FrameRules.isReporter(location.file())) {
      return null;
    }
    var path =
        new ArrayList<>(List.of(location.file().toLowerCase(Locale.ROOT).split("[/\\\\]", -1)));
    while (path.size() > 1 && List.of("mod.rs", "lib.rs", "src").contains(path.getLast())) {
      path.removeLast();
    }
    return path.getLast().replaceFirst("\\.\\w{1,4}$", "").replaceFirst("^librustc", "rustc");
  }
}
