package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Span;
import dev.inquest.model.StackGroup;
import dev.inquest.platform.Progress;
import dev.inquest.report.page.Block;
import dev.inquest.report.plain.Detail;
import dev.inquest.report.plain.FailureText;
import dev.inquest.report.plain.StackText;
import dev.inquest.report.share.Abridged;
import dev.inquest.text.Document;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.clean.Line;
import dev.inquest.triage.Headline;
import dev.inquest.triage.Triage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the failing program printed, and its stacks. */
final class Evidence {
  private static final int LONGEST_QUOTE = 2 << 20;
  private static final int LINES_QUOTED = 60;
  private static final int OPEN_FRAMES = 12;
  private static final int MOST_STACKS = 20;
  private static final int LONGEST_COMMAND = 200;

  /** Requests for a bug report, which a bug report can do without. */
  private static final Pattern BOILERPLATE =
      Pattern.compile(
          "(?i)please (?:submit|include|attach)|see <\\S+> for instructions|note: (?:we would"
              + " appreciate|please )|preprocessed source\\(s\\)|(?:\\S+ note: diagnostic"
              + " msg:)|\\*{20}|stack dump without symbol|stack backtrace:$|InstalledDir: |Thread"
              + " model: |note: (?:some details are omitted|run with"
              + " `RUST_BACKTRACE)|\\((?:gdb|lldb)\\) (?:bt|backtrace|where)\\b");

  private Evidence() {}

  /**
   * Quotes the program's output, which maintainers search for, if it parses as this same failure.
   * Otherwise describes the failure: a dump has no output, and a log may interleave two crashes.
   */
  static List<Block> output(Material material) {
    Failure asRead = material.asRead();
    // For wrong code, the report opens with what the program printed.
    if (asRead == null || Outputs.of(material).isPresent()) {
      return List.of();
    }
    String text =
        quote(material, asRead)
            .filter(quote -> readsBack(quote, asRead))
            .map(material.disclosure()::redact)
            .orElseGet(() -> described(material));
    return List.of(new Block.Code("", text));
  }

  private static String described(Material material) {
    Failure failure = Objects.requireNonNull(material.failure());
    Headline headline = Objects.requireNonNull(material.headline());
    return String.join("\n", FailureText.lines(failure, headline, Detail.REPORT));
  }

  /** The failure's lines without paste damage, and without the stacks, which are shown apart. */
  private static Optional<String> quote(Material material, Failure failure) {
    Span span = failure.span();
    if (span == null || span.end() - span.start() > LONGEST_QUOTE) {
      return Optional.empty();
    }
    return material
        .disclosure()
        .document(span.input())
        .filter(document -> document.bytes().has(span.start(), span.end() - span.start()))
        .map(document -> withoutStacks(document, span, failure))
        .filter(lines -> lines.size() <= LINES_QUOTED)
        .map(lines -> String.join("\n", lines).stripIndent());
  }

  private static List<String> withoutStacks(Document document, Span span, Failure failure) {
    List<Span> stacks =
        failure.stacks().stream()
            .flatMap(
                stack ->
                    stack.frames().stream()
                        .map(Frame::span)
                        .filter(Objects::nonNull)
                        .reduce(Span::union)
                        .stream())
            .toList();
    List<String> titles = failure.stacks().stream().skip(1).map(CallStack::title).toList();
    var kept = new ArrayList<String>();
    for (Line line :
        Cleaner.clean(document.bytes(), document.lineStart(span.start()), span.end())) {
      if (line.text().startsWith("Shadow bytes around")) {
        break; // Fifty lines of a sanitizer's own bookkeeping.
      }
      boolean inStack =
          titles.contains(line.text().replaceFirst(":$", ""))
              || stacks.stream().anyMatch(s -> line.start() < s.end() && s.start() < line.end());
      boolean noise = Abridged.isMark(line.text()) || BOILERPLATE.matcher(line.text()).lookingAt();
      if (!inStack && !line.isBlank() && !noise) {
        kept.add(" ".repeat(line.indent()) + withoutArguments(line, failure.command()));
      }
    }
    return kept;
  }

  /** The command has a section of its own, and can be longer than all the rest. */
  private static String withoutArguments(Line line, @Nullable Invocation command) {
    Span span = command == null ? null : command.span();
    int options = line.text().indexOf(" -");
    boolean repeats = span != null && line.start() < span.end() && span.start() < line.end();
    return repeats && options > 0 && line.text().length() > LONGEST_COMMAND
        ? line.text().substring(0, options) + " ..."
        : line.text();
  }

  private static boolean readsBack(String quote, Failure failure) {
    String stack = failure.stacks().isEmpty() ? "" : StackText.of(failure, 0, Detail.REPORT).text();
    List<Failure> read =
        Triage.read(Document.of("report", quote + "\n\n" + stack), Progress.NONE).failures();
    return read.size() == 1 && read.getFirst().signature().equals(failure.signature());
  }

  static List<Block> stack(Material material) {
    Failure failure = material.failure();
    if (failure == null || failure.frames().isEmpty()) {
      return List.of();
    }
    StackText stack = StackText.of(failure, 0, Detail.REPORT);
    var code = new Block.Code("", stack.text(), stack.blamed());
    Block shown =
        stack.lines().size() > OPEN_FRAMES + 1 ? new Block.Fold("Backtrace", List.of(code)) : code;
    return Stream.concat(Stream.of(shown), builds(material).stream()).toList();
  }

  /** With these, a maintainer can find the symbols of the modules that the stack runs through. */
  private static List<Block> builds(Material material) {
    Failure failure = material.failure();
    if (failure == null || !material.isOfDump()) {
      return List.of();
    }
    Set<String> onStack = failure.frames().stream().map(Frame::module).collect(Collectors.toSet());
    var items = new ArrayList<Block.Item>();
    for (LoadedModule module : failure.modules()) {
      String id =
          module.debugFile() != null && module.debugId() != null
              ? module.debugId()
              : module.codeId();
      if (id != null && onStack.contains(module.path())) {
        items.add(Block.Item.of("", code(module.name()), words(", build id "), code(id)));
      }
    }
    return items.isEmpty() ? List.of() : List.of(new Block.Bullets(items));
  }

  /** Threads that wait in the same place are shown once. */
  static List<Block> otherStacks(Material material) {
    Failure failure = material.failure();
    if (failure == null || failure.stacks().size() < 2) {
      return List.of();
    }
    var texts = new ArrayList<String>();
    List<StackGroup> groups = StackGroup.of(failure);
    for (StackGroup group : groups.subList(1, Math.min(groups.size(), MOST_STACKS))) {
      String stack = StackText.of(failure, group.first(), Detail.REPORT).text();
      texts.add(group.stacks().size() == 1 ? stack : stack + "\n" + StackText.alike(group));
    }
    if (groups.size() > MOST_STACKS) {
      texts.add("[... " + (groups.size() - MOST_STACKS) + " more stacks cut ...]");
    }
    return List.of(
        new Block.Fold("Other stacks", List.of(new Block.Code("", String.join("\n\n", texts)))));
  }
}
