package dev.inquest.issue;

import dev.inquest.issue.SortedIssue.Sentence;
import dev.inquest.issue.SortedIssue.Typed;
import dev.inquest.model.Span;
import dev.inquest.text.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of one report into its {@link SortedIssue}. */
final class IssueSorter {
  private static final int MOST_PRINTED = 4000;
  private static final Pattern CAT =
      Pattern.compile("(?:cat|bat|more|less|type)(?: -\\w)?\\h++\"?([^\\s<>|;&\"]++)\"?\\h*+");
  private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?\\h*+['\"\\\\]?(\\w++)['\"]?");
  private static final Pattern HERE_STRING =
      Pattern.compile("<<<\\h*+\\$?(?:'([^']*+)'|\"([^\"]*+)\")");
  private static final Pattern STRING_OR_BREAK =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\n");
  private static final Pattern REDIRECTED = Pattern.compile("(?:>|\\btee )\\h*+([\\w./+-]++)");
  private static final Pattern ECHO =
      Pattern.compile("(?s)(?:echo|printf)(?: -\\w)? (?:'([^']*+)'|\"([^\"]*+)\")\\h*+([|>].*)");
  private static final Pattern NUMBERED = Pattern.compile("(?m)^ *+\\d++(?:\\t| {1,2}|$)");
  private static final Pattern INLINE_CODE = Pattern.compile("(`++)([^`]{12,}+)\\1");
  private static final Pattern DEFINITION = Pattern.compile("(?s).*\\w.*\\{.*\\}.*");
  private static final Pattern NO_CODE_LABEL =
      Pattern.compile("(?i)diff|patch|cmake|python|py|json|make(?:file)?|dockerfile|swift|zig|go");
  private static final Pattern NO_CODE_TEXT =
      Pattern.compile(
          "(?m)^(?:diff --git |\\+\\+\\+ |@@ -\\d)|\\A(?:[ +-].*+\\n)*?[+-][ \\w].*+\\n[+-]");
  private static final Pattern TITLE =
      Pattern.compile("(?i)(?:# |Subject: |title:\\s|Bug \\d++ - |Summary: )(.++)|(.+) #\\d{3,}+");

  private final String document;
  private final List<Listing> listings = new ArrayList<>();
  private final List<Typed> typed = new ArrayList<>();
  private final List<Sentence> sentences = new ArrayList<>();
  private final StringBuilder output = new StringBuilder();
  private int position;
  private String lead = "";
  private @Nullable Typed running;

  private boolean inFence;

  /** The lines of this block before this one were searched for code in vain. */
  private int searchedTo;

  private List<PostLine> lines = List.of();
  private List<LineKind> kinds = List.of();

  private IssueSorter(String document) {
    this.document = document;
  }

  static SortedIssue sort(Document document) {
    var sorter = new IssueSorter(document.name());
    List<List<PostLine>> posts = Posts.of(document);
    for (List<PostLine> post : posts) {
      sorter.lead = "";
      MarkdownBlock.of(post).forEach(sorter::take);
    }
    if (sorter.listings.isEmpty()) {
      sorter.takeInlineCode(posts);
    }
    return new SortedIssue(
        posts.isEmpty() ? "" : title(posts.getFirst()),
        sorter.listings,
        sorter.typed,
        sorter.sentences,
        sorter.sentences.stream().map(Sentence::text).collect(Collectors.joining("\n")),
        sorter.output.toString());
  }

  private static String title(List<PostLine> post) {
    List<String> first =
        post.stream().map(line -> line.text().strip()).filter(t -> !t.isEmpty()).limit(30).toList();
    for (String line : first) {
      Matcher title = TITLE.matcher(line);
      if (line.length() < 400 && title.matches()) {
        return title.group(title.group(1) != null ? 1 : 2).strip();
      }
    }
    // A page copied from GitHub has its title above the issue's state.
    int state = Math.max(first.indexOf("Open"), first.indexOf("Closed"));
    return first.isEmpty() ? "" : first.get(Math.max(0, state - 1));
  }

  private void take(MarkdownBlock block) {
    inFence = block.isFenced();
    searchedTo = 0;
    lines = block.lines();
    kinds = lines.stream().map(LineKind::of).toList();
    String info = Objects.requireNonNullElse(block.info(), "");
    String label = info.replaceFirst("[\\s,:{].*", "");
    if (NO_CODE_LABEL.matcher(label).matches()
        || (block.isFenced() && NO_CODE_TEXT.matcher(text(0, Math.min(lines.size(), 40))).find())) {
      return;
    }
    boolean inOutput = false;
    for (int at = 0; at < lines.size(); ) {
      LineKind kind = kinds.get(at);
      int end = inOutput ? at : block.isFenced() ? fencedCodeEnd(at, label) : bareCodeEnd(at);
      if (end > at) {
        String name = Captions.ofLead(info).or(() -> Captions.ofLead(lead)).orElse(null);
        addCode(at, end, name, label);
        at = end;
      } else if (kind == LineKind.COMMAND) {
        at = takeCommand(at, block.isFenced());
        inOutput = false;
      } else {
        inOutput =
            kind == LineKind.OUTPUT || (inOutput && (block.isFenced() || kind != LineKind.BLANK));
        takeWords(lines.get(at++).text(), inOutput || (block.isFenced() && running != null));
      }
    }
  }

  private void takeWords(String text, boolean printed) {
    if (printed) {
      output.append(text).append('\n');
      if (running != null && running.printed().length() < MOST_PRINTED) {
        running.printed().append(text).append('\n');
      }
    } else if (!text.isBlank()) {
      sentences.add(new Sentence(text, position++));
      lead = text.substring(Math.max(0, text.length() - 300));
    }
  }

  /** Within a fence, all up to a command or some output is code if any of it looks so. */
  private int fencedCodeEnd(int from, String label) {
    if (from > 0 && kinds.get(from - 1) != LineKind.COMMAND) {
      return from;
    }
    int end = from;
    for (int depth = 0; end < lines.size() && !endsCode(end, depth); end++) {
      depth += nesting(end);
    }
    boolean labelled =
        FileType.ofLabel(label).isPresent()
            && from == 0
            && kinds.subList(0, end).contains(LineKind.UNCLEAR)
            && !kinds.subList(0, end).contains(LineKind.PROSE)
            && end == lines.size();
    boolean code =
        kinds.subList(from, end).contains(LineKind.CODE)
            || labelled
            || FileType.ofText(text(from, end)).equals(Optional.of(FileType.OTHER));
    return code ? end : from;
  }

  /** Inside brackets, a line such as {@code error: String} or {@code opt -= 1} is still code. */
  private boolean endsCode(int at, int depth) {
    LineKind kind = kinds.get(at);
    return (kind == LineKind.OUTPUT || kind == LineKind.COMMAND)
        && (depth <= 0 || (lines.get(at).indent() == 0 && !lines.get(at).text().endsWith(",")));
  }

  /** Outside a fence, code runs from one line that is surely code to the last before any prose. */
  private int bareCodeEnd(int from) {
    if (from < searchedTo || (kinds.get(from) != LineKind.CODE && !leadsIntoCode(from))) {
      return from;
    }
    int end = from;
    int depth = 0;
    boolean inComment = false;
    for (int at = from; at < lines.size() && !endsCode(at, depth); at++) {
      String text = lines.get(at).text().strip();
      inComment |= text.startsWith("/*");
      if (depth <= 0 && !inComment && kinds.get(at) != LineKind.CODE) {
        if (kinds.get(at) != LineKind.BLANK && !leadsIntoCode(at)) {
          break;
        }
      }
      inComment &= !text.contains("*/");
      depth += nesting(at);
      end = kinds.get(at) == LineKind.CODE ? at + 1 : end;
      searchedTo = end == from ? at : searchedTo;
    }
    return end;
  }

  private boolean leadsIntoCode(int from) {
    String text = lines.get(from).text().strip();
    boolean comment = text.startsWith("/") || text.startsWith(";");
    if (!comment
        && (!text.matches("[a-z_].*+|\\w++\\h*+[(<:*&].*+|\\[\\[.*+|\\{")
            || Captions.ofLead(text).isPresent())) {
      return false;
    }
    for (int at = from; at < Math.min(lines.size(), from + 12); at++) {
      LineKind kind = kinds.get(at);
      if (kind != LineKind.UNCLEAR
          && !(comment && kind == LineKind.BLANK)
          && !text.startsWith("/*")) {
        return kind == LineKind.CODE;
      }
    }
    return text.startsWith("/*");
  }

  private int nesting(int at) {
    String text = lines.get(at).text();
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length() && (quoted || !text.startsWith("//", i)); i++) {
      char c = text.charAt(i);
      if (c == '\\' || (c == '\'' && text.startsWith("'", i + 2))) {
        i += c == '\\' ? 1 : 2;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted) {
        depth += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
      }
    }
    return depth;
  }

  /** Takes a command with its continuation lines, and any file that it shows or writes. */
  private int takeCommand(int from, boolean fenced) {
    var line = new StringBuilder(LineKind.typed(lines.get(from).text()).orElse(""));
    int next = from + 1;
    for (; next < lines.size() && Strings.CS.endsWith(line, "\\"); next++) {
      line.replace(line.length() - 1, line.length(), " " + lines.get(next).text().strip());
    }
    String command = line.toString();
    Span span = span(from, next);
    Matcher cat = CAT.matcher(command);
    Matcher here = HERE_DOCUMENT.matcher(command);
    Matcher echo = ECHO.matcher(command);
    Matcher hereString = HERE_STRING.matcher(command);
    if (cat.matches()) {
      int end = next;
      while (!fenced && end < lines.size() && kinds.get(end) == LineKind.BLANK) {
        end++;
      }
      end = fenced ? end : end < lines.size() ? bareCodeEnd(end) : end;
      for (int depth = 0; fenced && end < lines.size() && !endsCode(end, depth); end++) {
        depth += nesting(end);
      }
      if (text(next, end).isBlank()) {
        lead = cat.group(1);
      } else if (FileType.ofFile(cat.group(1)).isPresent()
          || kinds.subList(next, end).contains(LineKind.CODE)) {
        addCode(next, end, cat.group(1), "");
      }
      return end;
    } else if (echo.matches()) {
      command = echo.group(3);
      add(quotedCode(echo), span, command.startsWith(">") ? redirected(command) : null, "");
    } else if (hereString.find()) {
      add(quotedCode(hereString), span, null, "");
      command = hereString.replaceFirst("");
    } else if (here.find()) {
      int end = next;
      while (end < lines.size() && !lines.get(end).text().strip().equals(here.group(1))) {
        end++;
      }
      command = here.replaceFirst("");
      addCode(next, end, redirected(command), "");
      next = Math.min(end + 1, lines.size());
    }
    running = new Typed(command, span, lead, new StringBuilder(), position++);
    typed.add(running);
    lead = "";
    return next;
  }

  /**
   * The code between a shell's quotes. A {@code \n} is a line break, except in the code's own
   * strings.
   */
  private static String quotedCode(Matcher quoted) {
    return STRING_OR_BREAK
        .matcher(quoted.group(quoted.group(1) != null ? 1 : 2))
        .replaceAll(match -> match.group().startsWith("\"") ? "$0" : "\n");
  }

  private static @Nullable String redirected(String command) {
    Matcher file = REDIRECTED.matcher(command);
    return file.find() && FileType.ofFile(file.group(1)).isPresent() ? file.group(1) : null;
  }

  /** One listing, or one for each file that is marked within it. */
  private void addCode(int from, int to, @Nullable String caption, String label) {
    String name = caption;
    int start = from;
    for (int at = from; at <= to; at++) {
      Optional<String> mark = at < to ? Captions.ofMark(lines.get(at).text()) : Optional.empty();
      if (at == to || mark.isPresent()) {
        // Comments above the first marker belong to its file. Code above it is a file of its own.
        if (at == to || start > from || !onlyComments(start, at)) {
          addLines(start, at, name, label);
          start = at;
        }
        name = mark.orElse(null);
      }
    }
    running = null;
    lead = "";
  }

  private boolean onlyComments(int from, int to) {
    return lines.subList(from, to).stream()
        .allMatch(line -> line.text().matches("\\h*+(?:(?://|;|#\\s).*+)?"));
  }

  private void addLines(int first, int last, @Nullable String name, String label) {
    int from = first;
    int to = last;
    while (from < to && (lines.get(from).isBlank() || Captions.isBare(lines.get(from).text()))) {
      from++;
    }
    while (from < to && lines.get(to - 1).isBlank()) {
      to--;
    }
    if (from < to) {
      String code = text(from, to);
      // As cat -n prints it.
      if (to - from > 1 && code.lines().allMatch(line -> NUMBERED.matcher(line).lookingAt())) {
        code = NUMBERED.matcher(code).replaceAll("");
      }
      add(code.stripTrailing().stripIndent(), span(from, to), name, label);
    }
  }

  private void add(String code, Span span, @Nullable String caption, String label) {
    FileType seen = FileType.ofText(code).orElse(null);
    FileType labelled = FileType.ofLabel(label).orElse(null);
    // People label IR as "asm" or "c" to get highlighting, so the content overrides the label for
    // IR and manifests.
    boolean sure = seen != null && (seen.isIr() || seen == FileType.OTHER);
    FileType language = sure || labelled == null ? seen : labelled;
    FileType named = caption == null ? null : FileType.ofFile(caption).orElse(null);
    boolean fits =
        named != null
            && (language == null
                || named == language
                || (named.isCFamily() && language.isCFamily())
                || (!sure && labelled == null && !named.isIr() && lead.length() < 40));
    String name = fits && caption != null ? CodeFile.safeName(caption) : null;
    if (name == null && seen == FileType.OTHER) {
      name = "Cargo.toml";
    }
    // A sentence can end in a semicolon too.
    if (name == null && language == null && !inFence && !code.contains("{")) {
      return;
    }
    // Assembly that is not named as a file is the compiler's output.
    if (name == null && language == FileType.ASSEMBLY) {
      return;
    }
    listings.add(
        new Listing(
            name,
            fits ? named : language,
            fits || labelled != null,
            inFence,
            code + "\n",
            span,
            lead,
            position++));
  }

  /** A reproducer of one line may stand in the middle of a sentence. */
  private void takeInlineCode(List<List<PostLine>> posts) {
    for (PostLine line : posts.stream().flatMap(List::stream).toList()) {
      for (MatchResult code : INLINE_CODE.matcher(line.text()).results().limit(20).toList()) {
        String text = code.group(2);
        if (text.length() < 2000
            && LineKind.of(line) != LineKind.OUTPUT
            && DEFINITION.matcher(text).matches()
            && text.matches(".*[;}]\\h*+")
            && FileType.ofText(text).isPresent()) {
          add(text, new Span(document, line.start(), line.end()), null, "");
        }
      }
    }
  }

  private String text(int from, int to) {
    return lines.subList(from, to).stream()
        .map(line -> line.text() + "\n")
        .collect(Collectors.joining());
  }

  private Span span(int from, int to) {
    return new Span(document, lines.get(from).start(), lines.get(to - 1).end());
  }
}
