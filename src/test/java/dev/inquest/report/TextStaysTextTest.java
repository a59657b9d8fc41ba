package dev.inquest.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a text holds, a report with it has the structure of a report with a plain word. */
class TextStaysTextTest {
  private static final List<String> PIECES =
      List.of(
          "`",
          "``",
          "```",
          "~~~",
          "#12",
          "@name",
          "a/b#3",
          "GH-7",
          "ABC-12",
          "deadbeef1",
          "<script>",
          "</details>",
          "</pre>",
          "<!--",
          "{noformat}",
          "{NoFormat}",
          "{code}",
          "{{",
          "}}",
          "|",
          "||",
          "\\",
          "\\|",
          "*",
          "**",
          "_",
          "-",
          "--",
          "+",
          "^",
          "~",
          "??",
          "!a.png!",
          "[a](http://x.test)",
          "[~name]",
          "[a|http://x.test]",
          "![a](b)",
          "http://x.test/a",
          "www.x.test",
          "mailto:a",
          "a@x.test",
          "&lt;",
          "&#64;a",
          ":smile:",
          ":)",
          "(y)",
          "(/)",
          "$a$",
          "h1.",
          "bq.",
          "1.",
          "#",
          ">",
          "===",
          "(",
          ")",
          "\"",
          ".",
          "a",
          "b",
          " ",
          " ",
          " ",
          "\t",
          "\u202E",
          "\033[31m");
  private static final Parser MARKDOWN =
      Parser.builder()
          .extensions(List.of(TablesExtension.create(), AutolinkExtension.create()))
          .build();

  /** What GitHub makes links of after parsing, anywhere but in code. */
  private static final Pattern LIVE =
      Pattern.compile("@|#\\d|GH-\\d|://|\\bwww\\.|:\\w+:|\\$|~|\\bdeadbeef1\\b");

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.of(PIECES).list().ofMinSize(1).ofMaxSize(7).map(TextStaysTextTest::joined);
  }

  private static String joined(List<String> pieces) {
    return String.join("", pieces) + (pieces.size() % 2 == 0 ? "z" : " z " + pieces.getFirst());
  }

  @Property(seed = "1", tries = 150)
  void inMarkdown(@ForAll("hostile") String text) {
    String tracker = List.of("llvm", "rust", "swift").get(text.length() % 3);
    String report = report(tracker, text);
    assertThat(structure(report)).as(report).isEqualTo(structure(report(tracker, "plain")));
  }

  @Property(seed = "1", tries = 100)
  void inMarkdownOverSeveralLines(
      @ForAll("hostile") String first, @ForAll("hostile") String second) {
    for (String tracker : List.of("github", "swift")) {
      String report = report(tracker, first + "\r" + second);
      assertThat(structure(report)).as(report).isEqualTo(structure(report(tracker, "a\nb")));
    }
  }

  @Property(seed = "1", tries = 100)
  void inHtml(@ForAll("hostile") String text) {
    assertThat(tags(report("html", text))).isEqualTo(tags(report("html", "plain")));
  }

  @Test
  void inJira(@TempDir Path folder) throws IOException {
    var random = new Random(1);
    var texts = new ArrayList<>(PIECES.stream().map(piece -> piece + " z " + piece).toList());
    Stream.generate(
            () ->
                joined(
                    random
                        .ints(random.nextInt(2, 7), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .toList()))
        .limit(Integer.getInteger("texts", 40))
        .forEach(texts::add);
    texts.addFirst("plain");
    Path file = folder.resolve("reports.txt");
    Files.writeString(
        file,
        texts.stream().map(text -> report("jira", text)).collect(Collectors.joining("\nNEXT\n\n")));
    String html =
        RealTools.run(
            folder, RealTools.need("pandoc"), "--from=jira", "--to=html", "--wrap=none", file);
    List<String> reports = List.of(html.split("<p>NEXT</p>", -1));
    for (int i = 1; i < reports.size(); i++) {
      assertThat(tags(reports.get(i)))
          .as(texts.get(i) + "\n" + reports.get(i))
          .isEqualTo(tags(reports.getFirst()));
    }
    assertThat(reports).hasSameSizeAs(texts);
  }

  @Test
  void theTextItselfIsUnchanged() {
    String message = "`a` ``b`` #12 @name <script> {noformat} a|b \\";
    var shown = new ArrayList<String>();
    for (Node node : nodes(MARKDOWN.parse(report("github", message)))) {
      if (node instanceof Code code) {
        shown.add(code.getLiteral());
      } else if (node instanceof FencedCodeBlock block) {
        shown.add(block.getLiteral());
      }
    }
    assertThat(shown).contains(message).anyMatch(block -> block.contains("#0  " + message));
  }

  @Test
  void aTerminalIsNotSteered() {
    String text =
        AnalysisText.of(Investigated.saying("a\033]0;title\007\033[2Jb\u009B\u202E"), false);
    assertThat(text).doesNotContain("\033", "\007", "\u009B", "\u202E");
  }

  private static String report(String tracker, String text) {
    var choices = new Choices(0, Set.of(), Set.of(Choices.Extra.UNREDACTED));
    return new Exports(Investigated.saying(text), choices)
        .report(Trackers.named(tracker).orElseThrow())
        .text();
  }

  private static List<String> structure(String markdown) {
    var kinds = new ArrayList<String>();
    for (Node node : nodes(MARKDOWN.parse(markdown))) {
      switch (node) {
        case Text text -> assertThat(text.getLiteral()).as(markdown).doesNotContainPattern(LIVE);
        case HtmlBlock html -> kinds.add(html.getLiteral());
        case Code _ -> {}
        default -> kinds.add(node.getClass().getSimpleName());
      }
    }
    return kinds;
  }

  private static List<Node> nodes(Node parent) {
    var nodes = new ArrayList<Node>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      nodes.add(child);
      nodes.addAll(nodes(child));
    }
    return nodes;
  }

  private static List<String> tags(String html) {
    return Pattern.compile("<[^\\s>]+")
        .matcher(html)
        .results()
        .map(MatchResult::group)
        .filter(tag -> !tag.endsWith("code"))
        .toList();
  }
}
