package dev.inquest.issue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a fence, or the text between two.
 *
 * @param info what follows the opening fence; null outside of one
 */
record MarkdownBlock(List<PostLine> lines, @Nullable String info) {
  // Without HTML blocks, a fence is found even straight after <details>. Indented code is left to
  // LineKind, since mail and copied pages do not keep to Markdown's four spaces.
  private static final Parser MARKDOWN =
      Parser.builder()
          .enabledBlockTypes(Set.of(FencedCodeBlock.class, BlockQuote.class, ListBlock.class))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .inlineParserFactory(_ -> (_, _) -> {})
          .build();

  private static final Pattern JIRA_FENCE =
      Pattern.compile("\\h*+\\{(?:code|noformat)(?::([\\w+]*+)[^}]*+)?\\}\\h*+");
  private static final Pattern TAG =
      Pattern.compile("</?(?:details(?: open)?|summary|p|strong|b|br ?/?|pre|code|blockquote)>");
  private static final Pattern QUOTE = Pattern.compile("^(?:> ?)++");
  private static final Pattern MANGLED_FENCE = Pattern.compile("\\h*+```++[\\w+]*+\\h*+");

  static List<MarkdownBlock> of(List<PostLine> post) {
    var source = new StringBuilder();
    for (PostLine line : post) {
      Matcher jira = JIRA_FENCE.matcher(line.text());
      source.append(jira.matches() ? jira.replaceFirst("```$1") : line.text()).append('\n');
    }
    var blocks = new ArrayList<MarkdownBlock>();
    int next = 0;
    for (FencedCodeBlock fence : fences(MARKDOWN.parse(source.toString()))) {
      int opening = fence.getSourceSpans().getFirst().getLineIndex();
      blocks.add(between(post.subList(Math.min(next, opening), opening)));
      var lines = new ArrayList<PostLine>();
      next = opening + 1;
      for (String text : fence.getLiteral().lines().toList()) {
        // A closing fence at the end of a line of code closes nothing, but was meant to.
        lines.add(post.get(next++).withText(text.replaceFirst("```\\h*+$", "")));
      }
      blocks.add(new MarkdownBlock(lines, Objects.requireNonNullElse(fence.getInfo(), "")));
      next += fence.getClosingFenceLength() == null ? 0 : 1;
    }
    blocks.add(between(post.subList(Math.min(next, post.size()), post.size())));
    return blocks;
  }

  private static List<FencedCodeBlock> fences(Node root) {
    var found = new ArrayList<FencedCodeBlock>();
    var left = new ArrayDeque<>(List.of(root));
    while (!left.isEmpty()) {
      Node node = left.pop();
      if (node instanceof FencedCodeBlock fence) {
        found.add(fence);
      }
      for (Node child = node.getLastChild(); child != null; child = child.getPrevious()) {
        left.push(child);
      }
    }
    return found;
  }

  /**
   * Without what a reader of the page does not see: a template's comments, tags and quote marks.
   */
  private static MarkdownBlock between(List<PostLine> written) {
    var lines = new ArrayList<PostLine>();
    boolean inComment = false;
    boolean inPre = false;
    for (PostLine line : written) {
      String text = QUOTE.matcher(line.text()).replaceFirst("");
      inComment |= text.stripLeading().startsWith("<!--");
      if (inComment) {
        int end = text.indexOf("-->");
        inComment = end < 0;
        text = inComment ? "" : text.substring(end + 3);
      }
      boolean escaped = inPre || text.contains("<pre>");
      inPre = escaped && !text.contains("</pre>");
      String bare = text.strip();
      if (escaped || (bare.startsWith("<") && TAG.matcher(bare).lookingAt())) {
        text = TAG.matcher(text).replaceAll("");
      }
      if (escaped || text.contains("&lt;") || text.contains("-&gt;")) {
        text =
            text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
      }
      lines.add(line.withText(MANGLED_FENCE.matcher(text).matches() ? "" : text));
    }
    return new MarkdownBlock(lines, null);
  }

  boolean isFenced() {
    return info != null;
  }
}
