package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.model.Variable;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.CommitConclusion.Searched;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.LocalUser;
import dev.inquest.report.redact.Redactor;
import dev.inquest.report.redact.TextKind;
import dev.inquest.source.Language;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Redacts every string of a case, whatever field it is in. */
final class CaseRedaction implements ModelTree.Rewriter {
  private static final String BETWEEN_WORDS = "\0";

  private final Redactor redactor;
  private final Map<String, String> done = new HashMap<>();
  private final Map<String, String> inputNames = new HashMap<>();

  /** Learns from the case, whose inputs' texts must be among the attachments instead. */
  CaseRedaction(Case subject, List<Attachment> files, List<String> hints, LocalUser self) {
    Set<String> code = new HashSet<>();
    Set<String> texts = new LinkedHashSet<>();
    Set<String> authors = new HashSet<>();
    ModelTree.visit(
        ModelTree.without(subject, IssueVerdict.Code.class::isInstance),
        node -> {
          codeNames(node).filter(Objects::nonNull).forEach(code::add);
          if (node instanceof String text) {
            texts.add(text);
          } else if (node instanceof Invocation command) {
            texts.add(joined(command));
          } else if (node instanceof Searched how && !how.test().isEmpty()) {
            texts.add(joined(Invocation.of(how.test())));
          } else if (node instanceof Failure failure) {
            failure.details().forEach((key, value) -> texts.add(Redactor.field(key, value)));
          } else if (node instanceof Commit commit) {
            authors.add(commit.author());
          }
        });
    Map<String, TextKind.Source> sources = new LinkedHashMap<>();
    for (Attachment file : files) {
      if (file.text() != null && file.form() instanceof TextKind.Source source) {
        sources.put(file.text(), source);
      } else if (file.text() != null) {
        texts.add(file.text());
      }
    }
    ModelTree.all(subject, IssueVerdict.Code.class)
        .forEach(file -> sources.put(file.text(), formOf(file)));
    redactor = new Redactor(self, code, sources);
    authors.forEach(redactor::learnPerson);
    texts.addAll(hints);
    texts.forEach(text -> redactor.learn(text, TextKind.TEXT));
    // alice.log and bob.log must not become one input.
    Set<String> taken = new HashSet<>();
    for (Input input : subject.inputs()) {
      String name = redactor.redact(input.name(), TextKind.TEXT);
      String unique = name;
      for (int number = 2; !taken.add(unique); number++) {
        unique = name + " (" + number + ")";
      }
      inputNames.put(input.name(), unique);
    }
  }

  private static Stream<@Nullable String> codeNames(Object node) {
    return switch (node) {
      case Frame frame -> Stream.<@Nullable String>of(frame.function(), frame.moduleName());
      case Symbol symbol -> Stream.<@Nullable String>of(symbol.demangled());
      case Tool tool -> Stream.<@Nullable String>of(tool.name(), tool.target());
      case Failure failure -> {
        String program = failure.details().get(Failure.PROGRAM);
        yield Stream.<@Nullable String>of(
            failure.pass(),
            program == null ? null : ForeignPaths.fileName(program),
            failure.details().get("In function"));
      }
      default -> Stream.empty();
    };
  }

  private static TextKind.Source formOf(IssueVerdict.Code file) {
    return new TextKind.Source(Language.of(file.name()));
  }

  Redactor redactor() {
    return redactor;
  }

  @Override
  public @Nullable Object replace(Object node) {
    return switch (node) {
      case String text -> done.computeIfAbsent(text, _ -> redactor.redact(text, TextKind.TEXT));
      case Invocation command -> redact(command, TextKind.TEXT);
      case Variable variable ->
          new Variable(
              variable.name(),
              ModelTree.rewrite(variable.type(), this),
              redactor.redactField(variable.name(), variable.value()));
      case Searched how when !how.test().isEmpty() -> {
        Searched rest = ModelTree.rewriteParts(how, this);
        yield new Searched(
            rest.good(),
            rest.bad(),
            rest.build(),
            redact(Invocation.of(how.test()), TextKind.TEXT).words());
      }
      case IssueVerdict.Code file ->
          new IssueVerdict.Code(
              redactor.redact(file.name(), TextKind.SCRIPT),
              redactor.redact(file.text(), formOf(file)));
      case IssueVerdict _, Behaviour _ ->
          // Their commands must agree with the code.
          ModelTree.rewriteParts(
              node,
              part ->
                  part instanceof Invocation command
                      ? redact(command, TextKind.SCRIPT)
                      : replace(part));
      case Span span -> new Span(inputName(span.input()), span.start(), span.end());
      case Failure failure -> {
        // A signature rewords the message, and could hold a part of a secret that no rule knows.
        Failure rest = ModelTree.rewriteParts(withDetailsHidden(failure), this);
        yield rest.equals(failure)
            ? rest
            : rest.toBuilder().signature(Fingerprint.of(rest).signature()).build();
      }
      case Commit commit -> {
        // The repository may be private, and the hash tells those who can read it.
        Commit rest = ModelTree.rewriteParts(commit, this);
        String author = redactor.redactPerson(commit.author());
        yield new Commit(
            rest.hash(), rest.subject(), rest.message(), author, rest.time(), rest.pullRequest());
      }
      case Input input -> {
        Input rest = ModelTree.rewriteParts(input, this);
        yield new Input(
            inputName(input.name()), rest.kind(), rest.path(), null, rest.size(), rest.summary());
      }
      default -> null;
    };
  }

  private Failure withDetailsHidden(Failure failure) {
    Map<String, String> details = new LinkedHashMap<>(failure.details());
    details.replaceAll(redactor::redactField);
    return failure.toBuilder().details(details).build();
  }

  private String inputName(String name) {
    return inputNames.computeIfAbsent(name, _ -> redactor.redact(name, TextKind.TEXT));
  }

  /** As a whole, because one word can say that the next is a secret. */
  Invocation redact(Invocation command, TextKind form) {
    String text = redactor.redact(joined(command), form);
    var words = new ArrayList<>(List.of(text.split(BETWEEN_WORDS, -1)));
    words.removeFirst();
    words.removeLast();
    Map<String, String> environment = new LinkedHashMap<>();
    for (int i = 0; i < command.environment().size(); i++) {
      String[] variable = words.removeFirst().split("=", 2);
      environment.put(variable[0], variable[variable.length - 1]);
    }
    String program = words.removeFirst();
    Span span = command.span() == null ? null : ModelTree.rewrite(command.span(), this);
    return new Invocation(program, words, environment, span);
  }

  private static String joined(Invocation command) {
    var text = new StringBuilder(BETWEEN_WORDS);
    Stream.concat(
            command.environment().entrySet().stream().map(v -> v.getKey() + "=" + v.getValue()),
            command.words().stream())
        .forEach(word -> text.append(word.replace(BETWEEN_WORDS, "")).append(BETWEEN_WORDS));
    return text.toString();
  }
}
