package dev.inquest.report.redact;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * E-mail addresses and {@code user@host}, told apart from what else a toolchain writes with an at
 * sign: MSVC names, symbol versions, relocations, gdb's {@code @entry}, packages and closures.
 */
final class AtSigns {
  private static final Pattern PAIR =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_.+%?@$-])(?<user>[\\p{L}\\p{N}_.+%-]{1,64}?)(?:@|%40|&#64;)"
              + "(?<host>[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,252}(?<![.-]))(?![\\p{L}\\p{N}_@?])");
  private static final Pattern DOMAIN = Pattern.compile("[^_]*\\.\\p{L}{2,24}");
  private static final Pattern NOT_A_PLACE =
      Pattern.compile(
          "(?i:plt|entry|got\\w*|tls\\w*|[dn]?tpoff|page(?:off)?|toc|latest|base|f)(?:\\..*)?|[\\d.]{1,6}"
              + "|[A-Z]+_[A-Z\\d][\\w.]*|.*\\.(?:c|cpp|cxx|h|hpp|m|mm|swift|ll|o|obj|a|lib|so|dylib|dll"
              + "|exe|pdb|png|js|json|txt|log|service|slice|scope|socket|cold|part|isra|llvm)");
  private static final Pattern PROMPT_AFTER =
      Pattern.compile(
          ":[~/]| [~/]| (?:MINGW|MSYS|UCRT|CLANG)|(?:[ :]\\S{1,80})?(?:]| ?)[$#%>](?:\\s|$)");
  private static final Pattern LOGIN_BEFORE =
      Pattern.compile(
          "(?:\\b(?:ssh|scp|sftp|rsync|mosh)\\b.*[ \\x00]|Linux version \\S+"
              + " \\(|(?i:built|compiled) by:? )\\z");
  private static final Pattern IN_URL = Pattern.compile("://[^\\s/]*\\z");
  private static final int LOOK_BACK = 200;

  private AtSigns() {}

  /** {@code known} tells the names that are already known to be a user's or a host's. */
  static void find(String text, Predicate<String> known, List<Match> found) {
    if (text.indexOf('@') < 0 && !text.contains("%40") && !text.contains("&#64;")) {
      return;
    }
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      String user = pair.group("user");
      String host = pair.group("host");
      if (user.equals("git") || NOT_A_PLACE.matcher(host).matches()) {
        continue;
      }
      String before = text.substring(Math.max(0, pair.start() - LOOK_BACK), pair.start());
      if (before.endsWith("{") || before.endsWith("[closure") || user.equals("closure")) {
        continue;
      }
      if (IN_URL.matcher(before).find()) {
        continue; // The rule for URLs knows which part is the password.
      }
      boolean login =
          (PROMPT_AFTER.matcher(text).region(pair.end(), text.length()).lookingAt()
                  && !before.endsWith("<"))
              || LOGIN_BEFORE.matcher(before).find();
      if (!login && DOMAIN.matcher(host).matches()) {
        found.add(new Match(pair.start(), pair.end(), Hidden.Kind.EMAIL));
        if (People.besideAddress(text, pair.start(), pair.end(), found)) {
          // A person's address tends to start with their account.
          found.add(Match.of(pair, "user", Hidden.Kind.USER).reaching(Match.Reach.AS_SPELLED));
        }
      } else if (login || known.test(user) || known.test(host)) {
        found.add(Match.of(pair, "user", Hidden.Kind.USER));
        found.add(Match.of(pair, "host", Hidden.Kind.HOST));
      }
    }
  }
}
