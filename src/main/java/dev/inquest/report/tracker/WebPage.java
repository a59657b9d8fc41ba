package dev.inquest.report.tracker;

import dev.inquest.report.page.HtmlMarkup;
import dev.inquest.report.page.Markup;
import org.jspecify.annotations.Nullable;

/** One self-contained page, to mail or to keep. */
final class WebPage implements Tracker {
  @Override
  public String id() {
    return "html";
  }

  @Override
  public String name() {
    return "HTML page";
  }

  @Override
  public Markup markup() {
    return new HtmlMarkup();
  }

  @Override
  public String extension() {
    return "html";
  }

  @Override
  public int limit() {
    return 4_000_000;
  }

  @Override
  public @Nullable Site site(String project) {
    return null;
  }
}
