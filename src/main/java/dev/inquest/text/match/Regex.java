package dev.inquest.text.match;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression that is cheap to have and safe to run on anything.
 *
 * <p>It is compiled only when a text holds a literal that it needs, so a report pays for its own
 * dialect alone. A search that has read each character too many times gives up, which makes every
 * pattern linear whatever its backtracking.
 */
public final class Regex {
  private static final int READS_PER_CHARACTER = 48;
  private static final int FREE_READS = 20_000;

  private final String regex;
  private @Nullable Prefilter prefilter;
  private volatile @Nullable List<Regex> branches;
  private volatile @Nullable Pattern pattern;

  private Regex(String regex) {
    this.regex = regex;
  }

  /** In {@code regex}, {@code \h} is a hex digit. */
  public static Regex of(String regex) {
    return new Regex(regex);
  }

  /** The first match, if there is one. */
  public @Nullable MatchResult in(String text) {
    return prefilter().admits(text) ? search(text) : null;
  }

  private @Nullable MatchResult search(String text) {
    try {
      Matcher matcher = matcher(text);
      return matcher.find() ? matcher : null;
    } catch (Exhausted _) {
      return null;
    }
  }

  /**
   * Each alternative is tried alone, behind its own prefilter, which beats trying all at each
   * character.
   */
  public boolean isIn(String text) {
    if (!prefilter().admits(text)) {
      return false;
    }
    List<Regex> alternatives = branches();
    for (int at = 0; at < alternatives.size(); at++) {
      Regex branch = alternatives.get(at);
      if ((branch == this ? search(text) : branch.in(text)) != null) {
        return true;
      }
    }
    return false;
  }

  /** The first group of the first match, if there is one. */
  public @Nullable String group(String text) {
    MatchResult match = in(text);
    return match == null ? null : match.group(1);
  }

  public List<MatchResult> all(String text) {
    return allUnlessTooCostly(text).orElse(List.of());
  }

  /** Empty if the search gave up, for a caller that must not take that for no match. */
  public Optional<List<MatchResult>> allUnlessTooCostly(String text) {
    try {
      return Optional.of(prefilter().admits(text) ? matcher(text).results().toList() : List.of());
    } catch (Exhausted _) {
      return Optional.empty();
    }
  }

  public String remove(String text) {
    return replace(text, _ -> "");
  }

  public String replace(String text, Function<MatchResult, String> replacement) {
    try {
      return prefilter().admits(text)
          ? matcher(text).replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match)))
          : text;
    } catch (Exhausted _) {
      return text;
    }
  }

  /** Every match holds one of these, in some letter case. */
  public List<String> literals() {
    return prefilter().literals();
  }

  /** Threads may race to create it, which is safe as its fields are final. */
  private Prefilter prefilter() {
    Prefilter known = prefilter;
    if (known == null) {
      known = Prefilter.of(regex);
      prefilter = known;
    }
    return known;
  }

  private List<Regex> branches() {
    List<Regex> known = branches;
    if (known == null) {
      List<String> parts =
          regex.indexOf('|') < 0 ? List.of(regex) : RequiredLiterals.branches(regex);
      known = parts.size() == 1 ? List.of(this) : parts.stream().map(Regex::new).toList();
      branches = known;
    }
    return known;
  }

  private Matcher matcher(String text) {
    Pattern compiled = pattern;
    if (compiled == null) {
      compiled = Pattern.compile(regex.replace("\\h", "\\p{XDigit}"), Pattern.DOTALL);
      pattern = compiled;
    }
    return compiled.matcher(new Metered(text));
  }

  private static final class Exhausted extends RuntimeException {
    Exhausted() {
      super(null, null, false, false);
    }
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long reads;

    Metered(String text) {
      this.text = text;
      this.reads = FREE_READS + (long) READS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--reads < 0) {
        throw new Exhausted();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
