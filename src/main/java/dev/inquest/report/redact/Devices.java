package dev.inquest.report.redact;

import static dev.inquest.report.redact.Rule.host;
import static dev.inquest.report.redact.Rule.secret;
import static dev.inquest.report.redact.Rule.user;

import java.util.List;

/** The names that people and systems give to devices, and the numbers that single one out. */
final class Devices {
  private static final String APPLE = "MacBook|MBP|MBA|iMac|iPhone|iPad|iPod";
  private static final String PRODUCT =
      "(?:"
          + APPLE
          + "|Mac|Apple[ \\u00A0](?:Watch|TV|Vision)|Pixel|Galaxy|OnePlus|Redmi|Xperia|Surface"
          + "|ThinkPad|AirPods|Buds|Android|Phone|Tablet|Laptop|PC|[AS]\\d\\d)\\b";
  private static final String MODEL =
      "(?:[ -](?:Pro|Air|[Mm]ini|Max|Plus|Ultra|Studio|SE|[A-Z]?\\d{1,2}[a-z]?)\\b){0,3}";
  private static final String NOBODY =
      "(?!(?i:it|that|t?here|let|what|s?he|who|one|\\w{1,5}(?:one|body)|friend|colleague|customer"
          + "|reporter|today|samsung)['’])";
  private static final String OWNS = "(?:(?:['’]|\\\\u2019|&#39;|\\\\?'|â€™)s? | ?[的の] ?|의 )";
  private static final String OWNER =
      NOBODY
          + "(?:"
          + People.NAME
          + "|(?<![\\w'’.-])\\p{L}[\\w.-]{0,30}+(?=\\S{1,8} (?:Mac|i[MP])))";
  private static final String OF = "(?:de|di|von|van|od|af|av)";
  private static final String[] PRODUCTS = {
    "mac", "mbp", "mba", "iphone", "ipad", "ipod", "'s ", "’s ", "s' ", "s’ ", "2019s ", "의 ", "的",
    "の"
  };

  private static final String IS = "(?:\\\\?[\"\\]])? ?[:=][ \\t]{0,24}(?:\\\\?[\"'\\[])?";

  static final List<Rule> RULES =
      List.of(
          // Zelda's MacBook Pro. The model stays, as it may matter.
          user("(" + OWNER + ")" + OWNS + PRODUCT, PRODUCTS).asSpelled(),
          user("(?<!\\p{L})(\\p{Lo}{1,8}?|[A-Za-z]{2,30}) ?[的の] ?" + PRODUCT, PRODUCTS).asSpelled(),
          user(
                  ("\\b(?:" + APPLE + "|Mac)" + MODEL + "(?: " + OF + " | d['’])")
                      + ("(" + People.NAME + "|(?<=['’])\\p{Lu}\\p{L}{1,30})"),
                  PRODUCTS)
              .asSpelled(),
          // The host names that installers make of the owner's name.
          host(
              "(?<![\\w-])((?!(?i:on|the|my|non|an?)-)[A-Za-z0-9]{1,30}(?:-[A-Z][a-z]{1,20}s)?"
                  + ("-(?:" + APPLE + "|Mac-(?:mini|Studio|Pro)|(?<=s-)(?:Air|Mini|Mac)\\b")
                  + "|ThinkPad|ThinkCentre|IdeaPad|Latitude|Inspiron|OptiPlex|XPS|VirtualBox"
                  + "|[Vv]irtual-[Mm]achine|System-Product-Name)[\\w-]{0,30})",
              "-mac",
              "-mb",
              "-imac",
              "-ip",
              "s-air",
              "s-mini",
              "-think",
              "-ideapad",
              "-latitude",
              "-inspiron",
              "-optiplex",
              "-xps",
              "-virtual",
              "-system-p"),
          host(
              "\\b((?:" + APPLE + "|Mac)" + MODEL + "-" + OF + "-[\\p{L}\\p{N}-]{1,40})",
              "-de-",
              "-di-",
              "-von-",
              "-van-",
              "-od-",
              "-af-",
              "-av-"),
          host("(?<![\\w-])([A-Z]{3,12}-PC|[a-z]{3,20}-laptop)(?![\\w-])", "-pc", "-laptop")
              .onlyHere(),
          host(
                  "^ {0,8}Device: {1,24}(\\p{L}[^(\\r"
                      + "\\n"
                      + "]{0,60}) \\((?:iP[a-z]{2,4}|Mac\\w{0,8})\\d",
                  "device:")
              .onlyHere(),
          host("\\b((?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{7,11})\\b", "desktop-", "laptop-", "win-"),
          host(
                  "(?:\\b(?i:device[ _]?name|computer ?name|LocalHostName|bluetooth_name)"
                      + ("|\\bnet\\.hostname)" + IS)
                      + "((?<=[\"'\\[])[^\"\\]\\r\\n\\\\]{1,80}(?=[\"\\]\\\\])"
                      + "|\\p{L}[^\"\\r\\n,;=(){}]{0,80}?(?=\\r?$))",
                  "name")
              .onlyHere(),
          // Android's builds bear the account and the machine that made them.
          user("\\beng\\.([a-z][\\w-]{0,31})\\.\\d{8}\\.\\d{6}", "eng."),
          user("\\bro\\.build\\.user" + IS + "([\\w.-]{1,32})", "build.user"),
          host("\\bro\\.build\\.host" + IS + "([\\w.-]{1,100})", "build.host"),
          secret(
              "(?:\\b_?(?i:(?:anonymous|sleep/?wake|boot ?session|hardware|provisioning)"
                  + " ?u[ud]id|udid|crash ?reporter ?key|beta"
                  + " identifier|deviceIdentifierForVendor|(?:machine|boot|android|device)["
                  + " _-]?id|serial ?n(?:umber|o)(?: \\(system\\))?"
                  + ("|android_serial|imei)"
                      + IS
                      + "|\\badb -s |platform[=:](?:iOS|macOS),(?: ?arch:\\w{1,8},)? ?id[=:])")
                  + "((?!0x)(?=[A-Za-z-]{0,40}\\d)[A-Za-z0-9-]{8,64})\\b",
              "uuid",
              "udid",
              "reporter",
              "identifier",
              "machine",
              "boot",
              "android",
              "device",
              "serial",
              "imei",
              "adb -s",
              "platform"),
          secret("\\bS-1-(?:5-21|12-1)-(\\d{5,10}(?:-\\d{1,10}){2,4})", "s-1-"),
          secret(
              "(?i:ether|hwaddr|mac(?: ?addr(?:ess)?)?|physical address[ .]{0,24}|bssid)[\"']?[:= ]"
                  + " {0,8}[\"']?(\\p{XDigit}{2}(?:[:-]\\p{XDigit}{2}){5})\\b",
              "ether", "hwaddr", "mac", "physical", "bssid"));

  private Devices() {}
}
