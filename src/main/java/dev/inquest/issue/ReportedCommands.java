package dev.inquest.issue;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.issue.SortedIssue.Sentence;
import dev.inquest.issue.SortedIssue.Typed;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds every command and option that a report gives, and ranks each by whether it is said to fail
 * or to work.
 */
final class ReportedCommands {
  private static final int SEEN_TO_FAIL = 1;
  private static final int SAID_TO_FAIL = 2;
  private static final int GIVEN = 3;
  static final int SAID_TO_WORK = 7;
  private static final int MOST = 60;

  private static final Pattern FAILED =
      Pattern.compile(
          "(?i)crash|\\bICE|internal compiler|\\bfail|panic|segfault|segmentation|abort|assert|hang"
              + "|stack dump|LLVM ERROR|wrong|garbage|incorrect|\\bdies\\b|killed|\\^C|never|100%"
              + "|illegal instr|floating point exc|different|miscompil|time[sd]? ?out|\\bbad\\b");
  private static final Pattern WORKED =
      Pattern.compile(
          "(?i)(?:not|n't|no|no longer|without) (?:\\w++"
              + " )?(?:crash|ICE|fail|hang|panic|happen|repro"
              + "|occur|problem|trouble|issue)|\\b(?:works?|fine|ok|okay|happy|succe\\w++|passes|correct(?:ly)?|right|at"
              + " once|instantly|avoids?|goes away|as expected|good|should|work[- ]?around|nothing"
              + " to say)\\b");
  private static final Pattern CLAUSE_END =
      Pattern.compile("[.;!?](?:\\h|$)|,?\\h(?:but|while|whereas|however|although|yet)\\h");
  private static final Pattern INLINE_CODE = Pattern.compile("`([^`]++)`|\"([^\"]++)\"");
  private static final String OPTION =
      "(?:-[CZ] ?[a-z][\\w-]++(?:=[^\\s`\"')]++)?|-(?:mllvm|Xclang) -[^\\s`\"')]++|-x"
          + " ?[a-z+-]++|--?(?:target|edition|crate-type|emit|cfg)[="
          + " ][\\w.,=-]++|-O[\\dszg]?\\b|-Ofast|--test\\b"
          + "|-g\\w*+|--?(?:std|passes|p)=[^\\s`\"']++|-[fmWD][\\w+-]{2,}+(?:=[^\\s`\"')]++)?"
          + "|--?[a-z]++(?:-[a-z\\d]++)++(?:=[^\\s`\"')]++)?)";
  private static final Pattern OPTIONS =
      Pattern.compile("(?<![\\w/-])" + OPTION + "(?: ++" + OPTION + "){0,40}+");

  /** A command in the middle of a sentence ends where its options and files do. */
  private static final Pattern BARE_COMMAND =
      Pattern.compile(
          "(?<![\\w./+-])(?:[A-Z_]++=(?:\"[^\"]*+\"|\\S++) )?(?:cargo (?:\\+\\S++"
              + " )?[a-z]++|[\\w./+-]++(?= ++-))(?: ++(?:"
              + OPTION
              + "(?![\\w-])|-o"
              + " \\S++|--?\\w[^\\s`\"')]*+|[\\w./-]+\\.(?:c|cc|cpp|cxx|ii?|ll|mir|rs)\\b)){0,60}+");

  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^\\h*+(?://@?|;++|#|/\\*)\\h*+(.++)");
  private static final Pattern FLAGS_DIRECTIVE =
      Pattern.compile(
          "(?:\\[\\w++\\] ?)?(?i:(?:compile[r]?[- ])?(?:flags|options)):(.++)"
              + "|\\{ dg-(?:additional-)?options \"([^\"]*+)\".*+");
  private static final Pattern RUSTC_FLAGS = Pattern.compile("note: compiler flags: (.++)");

  private static final Regex MAY_HOLD_COMMAND = Regex.of("[`\"]|cargo |(?<![\\w/-])-");
  private static final int LONGEST_SENTENCE = 4000;

  private final List<ReportedCommand> found = new ArrayList<>();

  private ReportedCommands() {}

  static List<ReportedCommand> of(
      SortedIssue contents, List<Failure> traces, List<Invocation> quoted) {
    var commands = new ReportedCommands();
    for (Failure trace : traces) {
      if (trace.command() != null) {
        commands.add(trace.command(), List.of(), null, SEEN_TO_FAIL, 0);
      }
    }
    commands.inTranscripts(contents.typed());
    contents.listings().forEach(commands::inComments);
    contents.sentences().stream()
        .takeWhile(_ -> commands.found.size() < 10 * MOST)
        .forEach(commands::inProse);
    RUSTC_FLAGS
        .matcher(contents.output())
        .results()
        .forEach(note -> commands.addOptions(note.group(1), null, SEEN_TO_FAIL, 0));
    // Such as the rustc line that cargo quotes when it has failed.
    for (Invocation command : quoted) {
      if (command.arguments().contains("--crate-name")) {
        commands.add(command, List.of(), null, SEEN_TO_FAIL, 0);
      }
    }
    commands.found.sort(Comparator.comparingInt(ReportedCommand::doubt));
    return commands.found.stream().limit(MOST).toList();
  }

  private void inTranscripts(List<Typed> lines) {
    var earlier = new ArrayList<Invocation>();
    for (int at = 0; at < lines.size(); at++) {
      Typed typed = lines.get(at);
      boolean last = at + 1 == lines.size();
      // If the next command runs the built program, its output counts for the command that built
      // it.
      boolean thenRun = !last && lines.get(at + 1).line().startsWith("./");
      String printed = typed.printed() + (thenRun ? lines.get(at + 1).printed().toString() : "");
      int comment = typed.line().indexOf(" #");
      int doubt =
          FAILED.matcher(printed).find()
              ? SEEN_TO_FAIL
              : comment >= 0
                  ? weigh(typed.line().substring(comment))
                  : weigh(lastClause(typed.lead()));
      addLine(typed.line(), typed.span(), earlier, null, doubt, typed.position());
    }
  }

  private void inComments(Listing code) {
    var earlier = new ArrayList<Invocation>();
    var options = new StringBuilder();
    String text = code.text().replaceAll("\\\\\\n\\h*+(?://|;|#) ?RUN:", " ");
    for (MatchResult match : DIRECTIVE.matcher(text).results().limit(200).toList()) {
      String comment = match.group(1).replace("*/", "").strip();
      Matcher flags = FLAGS_DIRECTIVE.matcher(comment);
      if (flags.matches()) {
        options.append(' ').append(flags.group(flags.group(1) != null ? 1 : 2));
      } else if (comment.matches("edition: ?\\d{4}")) {
        options.append(" --edition=").append(comment.substring(comment.length() - 4));
      } else if (comment.startsWith("RUN:")) {
        addLine(litLine(comment.substring(4)), code.span(), earlier, code, GIVEN, code.position());
      } else if (comment.length() < 1000) {
        String line = comment.replaceFirst("^[\\w ]{1,24}: ++", "").replace("`", "");
        if (LineKind.typed(line).isPresent()) {
          addLine(
              line.replaceFirst("^\\$ ", ""), code.span(), earlier, code, GIVEN, code.position());
        } else if (OPTIONS.matcher(line).matches()) {
          options.append(' ').append(line);
        }
      }
    }
    addOptions(options.toString(), code, GIVEN, code.position());
  }

  /** Applies lit's substitutions, such as {@code %clang_cc1}. */
  private static String litLine(String line) {
    return line.replace("not --crash ", "")
        .replace("%clang_analyze_cc1", "clang -cc1 -analyze")
        .replace("%clang_cc1", "clang -cc1")
        .replace("%clangxx", "clang++")
        .replace("%clang_cl", "clang-cl")
        .replace("%clang", "clang")
        .replace("%itanium_abi_triple", "x86_64-unknown-linux-gnu")
        .replaceAll("%[tS]/", "")
        .replaceAll("=%[tS]\\b(?!\\.)", "=.")
        .replace("%t", "tmp")
        .replaceAll(" -verify(?:=\\S++)?(?= |$)", "");
  }

  private void inProse(Sentence sentence) {
    if (sentence.text().length() > LONGEST_SENTENCE
        || sentence.text().contains("Program arguments:")
        || !MAY_HOLD_COMMAND.isIn(sentence.text())) {
      return;
    }
    for (String clause : clauses(sentence.text())) {
      int doubt = weigh(clause.replaceAll("`[^`]*+`", " "));
      var rest = new StringBuilder(clause);
      for (MatchResult code : INLINE_CODE.matcher(clause).results().toList()) {
        String line = code.group(code.group(1) != null ? 1 : 2).replaceFirst("^\\$ ", "");
        if (LineKind.typed(line).isPresent()
            && addLine(line, null, new ArrayList<>(), null, doubt, sentence.position())) {
          rest.replace(code.start(), code.end(), " ".repeat(code.end() - code.start()));
        }
      }
      for (MatchResult bare : BARE_COMMAND.matcher(rest.toString()).results().toList()) {
        if (addLine(
            unpunctuated(bare.group()),
            null,
            new ArrayList<>(),
            null,
            doubt + 1,
            sentence.position())) {
          rest.replace(bare.start(), bare.end(), " ".repeat(bare.end() - bare.start()));
        }
      }
      for (MatchResult options : OPTIONS.matcher(rest).results().toList()) {
        addOptions(unpunctuated(options.group()), null, doubt + 1, sentence.position());
      }
    }
  }

  private static String unpunctuated(String words) {
    return words.replaceAll("[.,:;]++(?= |$)", "");
  }

  /** Cut where a sentence ends or turns, but never within backticks. */
  private static List<String> clauses(String text) {
    var clauses = new ArrayList<String>();
    int start = 0;
    for (MatchResult end : CLAUSE_END.matcher(text).results().toList()) {
      if (text.substring(start, end.start()).chars().filter(c -> c == '`').count() % 2 == 0) {
        clauses.add(text.substring(start, end.start()));
        start = end.end();
      }
    }
    clauses.add(text.substring(start));
    return clauses;
  }

  private static String lastClause(String text) {
    return clauses(text.strip().replaceFirst("[.:]$", "")).getLast();
  }

  private static int weigh(String words) {
    return WORKED.matcher(words).find()
        ? SAID_TO_WORK
        : FAILED.matcher(words).find() ? SAID_TO_FAIL : GIVEN;
  }

  /** Returns whether the line runs a compiler. A pipe between two becomes a file. */
  private boolean addLine(
      String line,
      @Nullable Span span,
      List<Invocation> earlier,
      @Nullable Listing within,
      int doubt,
      int position) {
    boolean any = false;
    Invocation feeding = null;
    List<String> stages = List.of(line.split("\\h\\|\\h", -1));
    for (String stage : stages) {
      // A file on standard input is the command's input all the same.
      for (Invocation written :
          CommandLines.split(stage.replaceAll("\\h<\\h*+(?=[\\w./%])(?!source>)", " "), span)) {
        Invocation command = unwrapped(written);
        if (Programs.plain(command.program()).isEmpty() || isQuery(command)) {
          feeding = null;
          continue;
        }
        if (feeding != null
            && stage.strip().startsWith(written.program())
            && stages.indexOf(stage) > 0) {
          String file = "piped" + stages.indexOf(stage) + ".bc";
          earlier.set(earlier.size() - 1, plus(feeding, "-o", file));
          // The first stage becomes a setup step, and is no command to try by itself.
          found.removeLast();
          command = plus(command, file);
        }
        add(command, earlier, within, doubt, position);
        earlier.add(command);
        if (earlier.size() > 20) {
          earlier.removeFirst();
        }
        feeding = command;
        any = true;
      }
    }
    return any;
  }

  /** Without a timer or debugger in front. */
  private static Invocation unwrapped(Invocation command) {
    List<String> words = command.words();
    if (command.programName().matches("timeout|time|gdb|lldb|valgrind|rustup|env")) {
      for (int at = 1; at < words.size(); at++) {
        if (!Programs.plain(words.get(at)).isEmpty()) {
          return new Invocation(
              words.get(at),
              words.subList(at + 1, words.size()),
              command.environment(),
              command.span());
        }
      }
    }
    return command;
  }

  private static Invocation plus(Invocation command, String... more) {
    var arguments = new ArrayList<>(command.arguments());
    arguments.addAll(List.of(more));
    return new Invocation(command.program(), arguments, command.environment(), command.span());
  }

  private static boolean isQuery(Invocation command) {
    return command.arguments().stream()
            .allMatch(word -> word.matches("-v|--verbose|\\+.*|\\d[\\d.]*"))
        || command.arguments().stream()
            .anyMatch(word -> word.matches("--?version:?|-V|-vV|-Vv|--explain|--help"));
  }

  private void addOptions(String text, @Nullable Listing within, int doubt, int position) {
    List<String> words = Syntax.POSIX.split(text);
    if (!words.isEmpty() && words.getFirst().startsWith("-")) {
      found.add(new ReportedCommand(Invocation.of("", words), List.of(), within, doubt, position));
    }
  }

  private void add(
      Invocation command,
      List<Invocation> earlier,
      @Nullable Listing within,
      int doubt,
      int position) {
    if (!Programs.plain(command.program()).isEmpty()) {
      found.add(new ReportedCommand(command, List.copyOf(earlier), within, doubt, position));
    }
  }
}
