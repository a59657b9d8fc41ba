package dev.inquest.report.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.UserError;
import java.net.URI;
import java.net.URLEncoder;

/**
 * A tracker's pages. In each address, <code>{title}</code> or <code>{words}</code> stands for text.
 *
 * @param bodyParameter the parameter of {@code newIssue} that takes the report; empty if none does
 */
public record Site(String newIssue, String bodyParameter, String search) {
  /** GitHub and Apache refuse an address of about 8,190 bytes, and signing in makes it longer. */
  private static final int LONGEST_ADDRESS = 6000;

  /**
   * The page for a new issue.
   *
   * @param filled whether it holds the report; if not, that must go by the clipboard
   */
  public record NewIssue(URI page, boolean filled) {}

  static Site onGitHub(String repository, String template) {
    return new Site(
        repository
            + "/issues/new?"
            + (template.isEmpty() ? "" : "template=" + template + "&")
            + "title={title}",
        template.endsWith(".yml") ? "" : "body",
        repository + "/issues?q=is%3Aissue%20{words}");
  }

  static Site onBugzilla(String root, String product) {
    return new Site(
        root
            + "/enter_bug.cgi?"
            + (product.isEmpty() ? "" : "product=" + product + "&")
            + "short_desc={title}",
        "comment",
        root + "/buglist.cgi?quicksearch=ALL%20{words}");
  }

  /** The address that the user typed, without a slash at its end. */
  static String root(String project) {
    String root = project.strip().replaceFirst("/+$", "");
    if (!root.matches("https?://[\\w.-]+(?::\\d+)?(?:/[\\w.~-]+)*")) {
      throw new UserError(
          project + " is not the address of a project, such as https://example.org/bugs.");
    }
    return root;
  }

  public NewIssue newIssue(String title, String body) {
    String page = newIssue.replace("{title}", encode(title));
    String whole = page + "&" + bodyParameter + "=" + encode(body);
    boolean filled = !bodyParameter.isEmpty() && whole.length() <= LONGEST_ADDRESS;
    return new NewIssue(URI.create(filled ? whole : page), filled);
  }

  public URI search(String words) {
    return URI.create(search.replace("{words}", encode(words)));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
