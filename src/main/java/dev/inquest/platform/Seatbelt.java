package dev.inquest.platform;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The sandbox on macOS: a profile for sandbox-exec, which then becomes the program. */
final class Seatbelt {
  static final String PROGRAM = "/usr/bin/sandbox-exec";

  // system.sb allows what any process needs to start. Looking up a path needs its folders'
  // metadata. /System is not allowed whole, since the home folders are also under /System/Volumes.
  private static final String PROFILE =
      """
      (version 1)
      (deny default)
      (import "system.sb")
      (deny network*)
      (allow process-fork process-exec sysctl-read file-read-metadata)
      (allow signal (target same-sandbox))
      (allow file-read*
        (subpath "/usr") (subpath "/bin") (subpath "/sbin") (subpath "/System/Library")
        (subpath "/Library/Developer") (regex #"^/Applications/Xcode[^/]*\\.app(/|$)")
        (subpath "/private/var/select") (subpath "/private/var/db/xcode_select_link")
        (subpath "/opt/homebrew/Cellar") (subpath "/opt/homebrew/opt") (subpath "/opt/homebrew/etc/clang")
        (subpath "/opt/local/lib") (subpath "/opt/local/libexec") (subpath "/nix/store"))
      (allow file-read* file-write* (subpath (param "WRITABLE")))
      """;

  private Seatbelt() {}

  /** The paths are real ones. They go in as parameters, so that none is read as part of a rule. */
  static List<String> command(
      Path writable,
      Collection<Path> readable,
      Map<String, String> environment,
      List<String> arguments) {
    var words = new ArrayList<>(List.of(PROGRAM, "-D", "WRITABLE=" + writable));
    var profile = new StringBuilder(PROFILE);
    for (Path path : readable) {
      String name = "READABLE" + words.size() / 2;
      words.addAll(List.of("-D", name + "=" + path));
      profile.append("(allow file-read* (subpath (param \"").append(name).append("\")))\n");
    }
    words.addAll(List.of("-p", profile.toString(), "/usr/bin/env", "--"));
    environment.forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(arguments);
    return words;
  }
}
