package dev.inquest.report.redact;

import dev.inquest.source.Identifiers;
import dev.inquest.text.match.Prefilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the name of a variable, field, macro or option says of its value. */
enum Label {
  NONE,
  USER,
  HOST,
  /** Compilers have tokens, keys and passes of their own, so the value must look random too. */
  PERHAPS_SECRET,
  /** A secret, unless a macro's value reads as a type, a constant or a number. */
  LIKELY_SECRET,
  SECRET;

  private static final String CERTAIN =
      "passw(?:or)?d|passphrase|passcode|secret|credential|connectionstring|mnemonicphrase|seedphrase";
  private static final String CERTAIN_WORDS = "pwd|pw|psk|creds";
  private static final String DOUBTFUL =
      "token|key|auth|authorization|cookie|session|sessionid|sid|sig|signature|pat|jwt|salt|dsn|otp"
          + "|webhook|bearer|pin|pass";
  private static final String USERS =
      "user|username|uid|logname|login|actor|owner|author|committer|account|customer|patient|nickname"
          + "|person|employee|surname|fullname|firstname|lastname|requestedfor|creator";
  private static final String HOSTS =
      "host|hostname|computername|machinename|nodename|runnername|ssid";

  /** A quick test that passes every line in which a name could have a label. */
  static final Prefilter MENTIONED =
      Prefilter.of(String.join("|", CERTAIN, CERTAIN_WORDS, DOUBTFUL, USERS, HOSTS, "name|phrase"));

  private static final Pattern IS_CERTAIN =
      Pattern.compile(
          CERTAIN
              + "|(?:api|access|private|priv|licen[sc]e|signing|encryption|master|account|app|auth"
              + "|deploy|ssh|client|subscription|activation|product|wifi|wpa)key(?!word|board)"
              + "|(?:api|access|auth|refresh|session|bearer|private|job|github|security)token(?![si])");
  private static final Pattern IS_CERTAIN_WORD =
      Pattern.compile("\\w*pwd|(?:db|wifi|admin|root|user|sql)pw|" + CERTAIN_WORDS);
  private static final Pattern IS_DOUBTFUL = Pattern.compile("\\w+token|" + DOUBTFUL);
  private static final Pattern IS_USER = Pattern.compile("(?:pg|db|p4)?(?:" + USERS + ")(?:name)?");
  private static final Pattern IS_HOST = Pattern.compile("(?:pg|db)?(?:" + HOSTS + ")");

  private static final Pattern LOGS_IN = Pattern.compile("connect|log[io]n|signin|authenticate");

  /** A name with such an ending, as in PASSWORD_FILE, describes a secret and does not hold one. */
  private static final Pattern ABOUT =
      Pattern.compile(
          "file|path|dir|size|len|length|bits|count|type|t|kind|max|min|limit|name|sock|enabled|timeout"
              + "|method|mode|library|libraries|plugins?|manager|helper|stdin|version|public"
              + "|tests?|policy|prompt|h|c|cc|[ch]pp|rs|o|so");

  private static final Pattern SWITCH =
      Pattern.compile("have|has|use|enable|disable|with|no|llvm|public|max|min");

  /** Words before pass, token or key that show it is no secret, as in run_pass or sort_key. */
  private static final Pattern OF_CODE =
      Pattern.compile(
          "run|debug|print|start|stop|after|before|opt|rtl|gimple|tree|ipa|mir|sil|function|module|loop"
              + "|machine|compiler|render|shadow|sub|multi|single|first|second|last|next|prev|cur|current"
              + "|by|com|sur|over|low|high|band|get|ask|x|r|f|must|should|did|all|per|guilty|tests?|eof"
              + "|end|unexpected|expected|invalid|unknown|missing|bad|duplicate|primary|foreign|sort|map|lookup");

  /** {@code setting} is whether the name is that of a macro, an option or a URL's parameter. */
  static Label of(String name, boolean setting) {
    List<String> words = words(name);
    if (words.isEmpty()) {
      return NONE;
    }
    String last = words.getLast();
    String lastTwo = words.size() > 1 ? words.get(words.size() - 2) + last : last;
    if (is(IS_USER, last) || is(IS_USER, lastTwo)) {
      return USER;
    } else if (is(IS_HOST, last) || is(IS_HOST, lastTwo)) {
      return HOST;
    } else if (is(ABOUT, last)) {
      return NONE;
    } else if (IS_CERTAIN.matcher(String.join("", words)).find() || any(IS_CERTAIN_WORD, words)) {
      return SECRET;
    } else if (is(SWITCH, words.getFirst()) || !any(IS_DOUBTFUL, words)) {
      return NONE;
    }
    boolean qualified = words.size() > 1;
    int pass = words.indexOf("pass");
    if (pass >= 0) {
      return pass == 0 ? LIKELY_SECRET : is(OF_CODE, words.get(pass - 1)) ? NONE : SECRET;
    }
    // KEY_ENTER and TOKEN_EOF are a lexer's; CI_TOKEN and -DKEY are not.
    boolean deliberate =
        setting
            || name.equals(name.toUpperCase(Locale.ROOT))
            || name.endsWith("Cookie")
            || (qualified && last.equals("token"));
    return is(IS_DOUBTFUL, last)
            && deliberate
            && !(qualified && is(OF_CODE, words.get(words.size() - 2)))
        ? LIKELY_SECRET
        : PERHAPS_SECRET;
  }

  /** In code, a lone {@code key} is a map's, and a call that logs in takes a password. */
  static Label inSource(String name) {
    List<String> words = words(name);
    Label label = of(name, words.size() > 1);
    return label != SECRET && any(LOGS_IN, words) ? LIKELY_SECRET : label;
  }

  /** Without numbers, and with {@code dbpass} as two words. */
  private static List<String> words(String name) {
    var words = new ArrayList<String>();
    for (String word : Identifiers.words(name)) {
      if (word.length() > "pass".length() && word.endsWith("pass")) {
        words.addAll(List.of(word.substring(0, word.length() - "pass".length()), "pass"));
      } else if (!Character.isDigit(word.charAt(0))
          && !(word.equals("id") && any(IS_DOUBTFUL, words))) {
        words.add(word);
      }
    }
    return words;
  }

  private static boolean is(Pattern kind, String word) {
    return kind.matcher(word).matches();
  }

  private static boolean any(Pattern kind, List<String> words) {
    return words.stream().anyMatch(word -> is(kind, word));
  }

  Hidden.Kind kind() {
    return this == USER ? Hidden.Kind.USER : this == HOST ? Hidden.Kind.HOST : Hidden.Kind.SECRET;
  }
}
