package dev.inquest.workbench.intake;

import dev.inquest.bisect.compiler.local.CrashScript;
import dev.inquest.model.Analysis;
import dev.inquest.model.Finding;
import dev.inquest.model.Input;
import dev.inquest.model.Input.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.platform.Plurals;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the inputs that are text: reports, IR, sources and reproducer scripts. */
public final class Texts {
  /** Text up to this size is kept in the case, which then outlives the file. */
  static final int KEPT_SIZE = 1 << 20;

  private static final int HEAD = 4096;
  private static final Set<String> SOURCE_EXTENSIONS =
      Set.of(
          "c", "cc", "cpp", "cxx", "c++", "cppm", "cu", "hip", "cl", "h", "hh", "hpp", "hxx", "i",
          "ii", "m", "mm", "mi", "mii", "rs", "swift", "s", "f", "f90");
  private static final List<String> IR_OPENINGS =
      List.of(
          "; ModuleID",
          "source_filename =",
          "target datalayout",
          "target triple",
          "define ",
          "declare ");

  private Texts() {}

  record Read(Input input, Analysis analysis) {}

  /** The text that an input's spans refer to. Of an input that is no text, its summary. */
  public static Document document(Input input) {
    if (input.text() != null) {
      return Document.of(input.name(), input.text());
    }
    if (input.path() != null && input.kind().isText()) {
      return Document.open(input.name(), Path.of(input.path()));
    }
    return Document.of(input.name(), input.name() + ": " + input.summary() + "\n");
  }

  /**
   * @param alone whether nothing came with it. Source that comes with a report is not searched for
   *     failures: its string literals may spell a compiler's own messages.
   */
  static Read read(Document given, @Nullable Path file, boolean alone, Progress progress) {
    String kept = given.size() <= KEPT_SIZE ? given.text(0, given.size()) : null;
    String path = file == null ? null : file.toString();
    var input = new Input(given.name(), Kind.TEXT, path, kept, given.size(), "");
    // Spans must fit the text as it is kept, in which any broken UTF-8 has been replaced.
    Document document = kept == null ? given : document(input);
    Kind kind = kindOf(document);
    Analysis analysis =
        kind == Kind.SOURCE && !alone ? Analysis.EMPTY : Triage.read(document, progress);
    if (kind == Kind.SCRIPT) {
      analysis = withoutComments(analysis);
    } else if (!analysis.failures().isEmpty()) {
      kind = Kind.TEXT;
    }
    return new Read(input.readAs(kind, summary(kind, kept, analysis)), analysis);
  }

  /** Drops findings from a crash script's comments, which only repeat the driver's command. */
  private static Analysis withoutComments(Analysis script) {
    var findings = new ArrayList<Finding>();
    for (Finding finding : script.findings()) {
      Span place = finding.evidence().isEmpty() ? null : finding.evidence().getFirst().span();
      if (place != null
          && script.commands().stream()
              .map(Invocation::span)
              .anyMatch(span -> span != null && span.contains(place.input(), place.start()))) {
        findings.add(finding);
      }
    }
    return new Analysis(script.failures(), script.commands(), findings);
  }

  private static Kind kindOf(Document document) {
    String head = document.text(0, Math.min(document.size(), HEAD));
    if (head.startsWith(CrashScript.TITLE)) {
      return Kind.SCRIPT;
    }
    String name = document.name().toLowerCase(Locale.ROOT);
    String extension = name.substring(name.lastIndexOf('.') + 1);
    if (name.contains(".") && SOURCE_EXTENSIONS.contains(extension)) {
      return Kind.SOURCE;
    }
    return extension.equals("ll") || extension.equals("mir") || opensLikeIr(head)
        ? Kind.IR
        : Kind.TEXT;
  }

  private static boolean opensLikeIr(String head) {
    for (String line : head.split("\n", -1)) {
      for (String opening : IR_OPENINGS) {
        if (line.startsWith(opening) && (line.contains("@") || line.contains(" = "))) {
          return true;
        }
      }
      if (!line.isBlank() && ";@%$".indexOf(line.charAt(0)) < 0) {
        return false;
      }
    }
    return false;
  }

  private static String summary(Kind kind, @Nullable String text, Analysis analysis) {
    if (text != null && text.isBlank()) {
      return "Empty";
    }
    return switch (kind) {
      case SCRIPT -> "Reproducer script; its command was read, not run";
      case SOURCE -> "Source code";
      case IR -> "LLVM IR";
      default -> {
        var parts = new ArrayList<String>();
        parts.add(count(analysis.failures().size(), "failure"));
        if (!analysis.commands().isEmpty()) {
          parts.add(count(analysis.commands().size(), "command"));
        }
        yield "Text with " + String.join(" and ", parts);
      }
    };
  }

  static String count(int number, String noun) {
    return number == 0 ? "no " + noun : Plurals.count(number, noun);
  }
}
