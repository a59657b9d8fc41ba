package dev.inquest.report.redact;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How much a name says that its value is a secret. */
enum SecretName {
  NO,
  /** Compilers have tokens, keys and sessions of their own, so the value must look secret too. */
  PERHAPS,
  YES;

  /** Every name that is not {@link #NO} holds one of these. */
  static final Clues SYLLABLES =
      new Clues(
          List.of(
              ("pass pw pat psk secret sess sig salt key token auth cook cred connection jwt dsn"
                      + " otp webhook bearer")
                  .split(" ", -1)));

  private static final Pattern WORD_BREAK =
      Pattern.compile("[_.-]+|(?<=[a-z])(?=[A-Z])|(?<=\\D)(?=\\d)");
  private static final Pattern CERTAIN =
      Pattern.compile(
          "passw(?:or)?d|passphrase|secret|credential|storepass|keypass|sshpass|connectionstring"
              + "|(?:api|access|private|priv|license|licence|signing|encryption|master|account|app"
              + "|auth|deploy|ssh|client|subscription|activation|product)key(?!word|board)"
              + "|(?:api|access|auth|refresh|session|bearer|private|job|github|security)token(?![si])");
  private static final Set<String> DOUBTFUL =
      Set.of(
          "token",
          "key",
          "auth",
          "authorization",
          "cookie",
          "session",
          "sessionid",
          "sig",
          "signature",
          "pat",
          "jwt",
          "salt",
          "dsn",
          "creds",
          "pwd",
          "pw",
          "pass",
          "psk",
          "otp",
          "webhook",
          "bearer");

  /** A name that ends or starts so is about a secret, and does not hold one. */
  private static final Set<String> ABOUT =
      Set.of(
          "file",
          "path",
          "dir",
          "size",
          "len",
          "length",
          "bits",
          "count",
          "type",
          "kind",
          "max",
          "min",
          "limit",
          "name",
          "sock",
          "enabled",
          "timeout",
          "method",
          "mode",
          "h",
          "library",
          "libraries",
          "plugin",
          "plugins",
          "manager",
          "helper",
          "stdin",
          "version",
          "have",
          "has",
          "use",
          "enable",
          "disable",
          "with",
          "no",
          "llvm",
          "public");

  /** A function's name, as in "read_private_key: no such file". */
  private static final Set<String> VERBS =
      Set.of("is", "get", "read", "load", "parse", "check", "verify", "find", "free");

  /** {@code setting} is whether the name is that of a macro, an option or a URL's parameter. */
  static SecretName of(String name, boolean setting) {
    List<String> words =
        Arrays.stream(WORD_BREAK.split(name))
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    if (words.isEmpty() || name.equals("PWD")) {
      return NO;
    }
    String joined = String.join("", words);
    boolean certain = CERTAIN.matcher(joined).find();
    if (!certain && !joined.endsWith("token") && words.stream().noneMatch(DOUBTFUL::contains)) {
      return NO;
    }
    if (ABOUT.contains(words.getLast()) || (!certain && ABOUT.contains(words.getFirst()))) {
      return NO;
    }
    if (!setting && words.stream().anyMatch(VERBS::contains)) {
      return PERHAPS;
    }
    boolean capitals = name.equals(name.toUpperCase(Locale.ROOT));
    if (words.contains("pass") && !certain) {
      // Nearly every other "pass" here is a compiler's.
      return capitals && words.getLast().equals("pass")
          ? YES
          : setting && words.size() == 1 ? PERHAPS : NO;
    }
    // KEY_ENTER and TOKEN_EOF are a lexer's; API_KEY and CI_TOKEN_2 are not.
    String noun =
        words.stream().filter(word -> !word.matches("\\d+|id")).reduce("", (_, last) -> last);
    boolean isNoun = DOUBTFUL.contains(noun) || noun.endsWith("token");
    return certain || (isNoun && (capitals || setting)) || name.endsWith("Cookie") ? YES : PERHAPS;
  }
}
