package dev.inquest.report.redact;

import dev.inquest.report.redact.Match.Reach;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Secrets that show by their own shape: services' tokens, keys, and the login of a URL. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?=[a-z]{2,10}[_.-]|[A-Z]{2}|AIza|cio|eyJ|ya29)(?:(?<![A-Za-z0-9])|(?<=%3[Dd]|%20|\\\\n"
              + "))(?:"
              + String.join(
                  "|",
                  "(?:gh[pousr]|npm|hf|bk[a-z]{1,3}|dop_v1|shp[a-z]{2}|whsec)_[A-Za-z0-9]{20,}+",
                  "(?:github_pat|dckr_pat|sntry[su]|[sr]k_live|[sr]k_test|CCIPAT)_[\\w-]{16,}+",
                  "(?:gl[a-z]{1,4}t|xox[a-z]|xapp|pypi|AGE-SECRET-KEY|GOCSPX)-[\\w-]{16,}+",
                  "sk-(?=[\\w-]{0,40}\\d)[\\w-]{20,}+",
                  "(?:AKIA|ASIA)[A-Z0-9]{16,}+",
                  "(?:AIza|AKCp|ATATT|ATBB|ya29\\.|hv[sb]\\.)[\\w=-]{24,}+",
                  "cio[A-Za-z0-9]{32}\\b",
                  "(?<![_-])(?:SG\\.|eyJ)[\\w-]{8,}+\\.[\\w-]{8,}+(?:\\.[\\w-]++)?")
              + ")");
  private static final Rule AFTER_ITS_NAME =
      Rule.secret(
          "(?=[AaBh/])(?:\\b(?i:authorization)[\"']?[:=]"
              + " ?[\"']?(?i:bearer|basic|token|digest|negotiate) |\\bBearer"
              + " (?=\\S{12})|hooks\\.slack\\.com/\\w{1,12}/|/api/webhooks/)"
              + "([\\w.~+/=-]{4,}+)",
          "authorization",
          "bearer ",
          "hooks");
  private static final Pattern KEY_START =
      Pattern.compile(
          "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\s|\\\\n|\\\\0A){0,4}");
  private static final Pattern KEY_BODY =
      Pattern.compile("(?:[\\w+/=\\s\\\\:,\">]++|-(?!----)){1,200}+");
  private static final Pattern URL_LOGIN =
      Pattern.compile(
          "://(?<user>[^\\s/:\"'<>\\x00]{0,200})"
              + "(?::(?!\\d{1,5}/|[/\\\\])(?<password>[^\\s\"<>\\x00]{1,200}?))?@(?![^\\s/\\x00]{0,200}@)");
  private static final Pattern CURL_LOGIN =
      Pattern.compile(
          "(?=-)(?<![\\w-])(?:-u|--user|--proxy-user)[ =\\x00][\"']?(?<user>[\\w.@-]{1,64}):(?!:)"
              + "(?<password>[^\\s\"'\\x00]{4,200})");
  private static final Rule PASSWORD_IN_PLACE =
      Rule.secret(
          "(?=[slm<])(?:\\b(?:sshpass|login|mysql\\w{0,8})\\b[^\\n]{0,120}?[ \\x00]-p["
              + " \\x00]?[\"']?|\\blogin \\S{1,64} password |\\bsigntool\\b[^\\n]{0,300}?["
              + " \\x00][-/]p[ \\x00][\"']?"
              + "|<(?i:password|passphrase|secret|api_?key)>)([^\\s\"'<\\x00]{3,200}(?<!;))",
          "pass",
          "login",
          "mysql",
          "signtool",
          "<secret",
          "<api");
  private static final String WORD = "[\"']?([^\\s\"'<;\\x00]{3,200})";
  private static final String SOON = "\\b[^\\n;]{0,160}?[ \\x00]";
  private static final String SECRET_NAME = "[\\w.:-]{0,60}(?i:password|secret|token|api_?key)";

  static final List<Rule> RULES =
      List.of(
          AFTER_ITS_NAME,
          PASSWORD_IN_PLACE,
          Rule.secret(
              ("\\b(?:redis-cli"
                      + SOON
                      + "-a[ \\x00]|openssl"
                      + SOON
                      + "pass:|7z[az]?"
                      + SOON
                      + "-p")
                  + ("|(?:(?:un)?zip"
                      + SOON
                      + "-P|\\w{1,8}-keychain"
                      + SOON
                      + "-p|security import"
                      + SOON
                      + "-P)[ \\x00])")
                  + WORD,
              "redis-cli",
              "openssl",
              "7z",
              "zip ",
              "zip\0",
              "-keychain",
              "security import"),
          // The name and the value in fields of their own, as in XML and in YAML's lists.
          Rule.secret(
              ("\\b(?i:key|name)(?:=|\"?: ?)\"?"
                  + SECRET_NAME
                  + "(?=\"?,?\\s{1,24}\"?(?i:value)(?:=|\"?: ?)(?!\\$|\"\\$)"
                  + WORD
                  + ")"),
              "password",
              "secret",
              "token",
              "apikey",
              "api_key"),
          Rule.secret(
              "\\b[Pp]assword is:? [\"']?((?=\\S{0,40}\\d)[^\\s\"']{4,200}(?<![.,]))",
              "password is"));

  private static final int SHORTEST_TOKEN = 19;
  private static final int LONGEST_USER = 19;

  private Tokens() {}

  static void find(String text, List<Match> found) {
    tokens(text, found);
    for (Matcher key = KEY_START.matcher(text); key.find(); ) {
      Matcher body = KEY_BODY.matcher(text).region(key.end(), text.length());
      if (body.lookingAt()) {
        int end = key.end() + body.group().stripTrailing().length();
        found.add(new Match(key.end(), end, Hidden.Kind.SECRET, Reach.HERE));
      }
    }
    logins(URL_LOGIN.matcher(text), found);
    if (text.contains("-u")) {
      logins(CURL_LOGIN.matcher(text), found);
    }
  }

  /** Tries only the words that are long enough. */
  private static void tokens(String text, List<Match> found) {
    Matcher token = TOKEN.matcher(text).useTransparentBounds(true);
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at < text.length() && (Assignments.isInName(text.charAt(at)) || text.charAt(at) == '=')) {
        continue;
      }
      if (at - start >= SHORTEST_TOKEN) {
        for (token.region(start, at); token.find(); ) {
          found.add(new Match(token.start(), token.end(), Hidden.Kind.SECRET));
        }
      }
      start = at + 1;
    }
  }

  private static void logins(Matcher login, List<Match> found) {
    while (login.find()) {
      String user = login.group("user");
      if (!user.isEmpty() && !user.equals("git")) {
        // Some services take a token in place of the name.
        var kind = user.length() > LONGEST_USER ? Hidden.Kind.SECRET : Hidden.Kind.USER;
        found.add(Match.of(login, "user", kind));
      }
      if (login.group("password") != null) {
        found.add(Match.of(login, "password", Hidden.Kind.SECRET));
      }
    }
  }
}
