package dev.inquest.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.PendingEdits;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Holds the code that last passed the test, and finds which of many edits can be made to it. Tests
 * run side by side but are read in order, so that the result does not depend on their timing.
 */
final class EditSearch implements AutoCloseable {
  /** Halving so few edits costs more tests than trying each. */
  private static final int FEW = 4;

  private static final int MANY = 30;

  record Result(boolean holds, ErrorMentions mentions) {}

  /** Adds to some edits what must go with them. */
  interface Completion {
    /** Empty if the result is not worth a test. */
    Optional<PendingEdits> complete(PendingEdits edited);

    /**
     * Given a candidate's errors, returns true if it would now complete those edits differently.
     */
    default boolean learn(PendingEdits edited, PendingEdits completed, ErrorMentions errors) {
      return false;
    }
  }

  private record Candidate(
      List<Edit> edits, PendingEdits from, PendingEdits draft, Code code, Future<Result> result) {}

  private final Tester tester;
  private final String fileName;
  private final int jobs;
  private final Consumer<Code> onAccepted;
  private final ExecutorService pool;
  private final Map<UUID, Future<Result>> tested = new HashMap<>();
  private final Set<UUID> accepted = new HashSet<>();
  private final Set<Long> refused = new HashSet<>();
  private Code current;
  private ErrorMentions mentions = ErrorMentions.NONE;

  EditSearch(Code start, Tester tester, String fileName, int jobs, Consumer<Code> onAccepted) {
    this.current = start;
    this.tester = tester;
    this.fileName = fileName;
    this.jobs = jobs;
    this.onAccepted = onAccepted;
    pool =
        Executors.newFixedThreadPool(jobs, Thread.ofPlatform().daemon().name("reduce").factory());
  }

  Code current() {
    return current;
  }

  /** What the compiler says of the current code. */
  ErrorMentions mentions() {
    return mentions;
  }

  int jobs() {
    return jobs;
  }

  int tests() {
    return tested.size();
  }

  /** Lets the edits that were refused be tried again, now that the code around them has changed. */
  void forgetRefusals() {
    refused.clear();
  }

  Result test(String text) {
    return await(start(text));
  }

  /** Takes the candidate if it passes. */
  Result offer(Code candidate) {
    Result result = test(candidate.layout().text());
    if (result.holds()) {
      accept(candidate, result);
    }
    return result;
  }

  /** Starts a test whose result may be asked for next. */
  void prefetch(Code candidate) {
    var _ = start(candidate.layout().text());
  }

  /**
   * Makes as many of the edits as pass. Each batch is tried whole, and split if it is refused.
   *
   * @param batches edits of the current code
   * @param leastGain the share of the code below which a batch is left for later
   */
  void cut(List<List<Edit>> batches, Completion completion, double leastGain) {
    var waiting = new ArrayDeque<>(batches);
    Set<List<Edit>> whole = Collections.newSetFromMap(new IdentityHashMap<>());
    whole.addAll(batches);
    var running = new ArrayDeque<Candidate>();
    Code base = current;
    var draft = new PendingEdits(base);
    while (!waiting.isEmpty() || !running.isEmpty()) {
      if (running.size() < jobs && !waiting.isEmpty()) {
        PendingEdits from = draft;
        List<Edit> batch = waiting.pop();
        List<Edit> edits =
            batch.stream()
                .filter(edit -> from.admits(edit) && !refused.contains(edit.identity()))
                .toList();
        Optional<PendingEdits> next =
            edits.isEmpty() ? Optional.empty() : completion.complete(from.with(edits));
        if (next.isPresent()
            && whole.contains(batch)
            && next.get().size() > (1 - leastGain) * from.size()) {
          continue;
        }
        if (next.isPresent()) {
          Code code = next.get().code();
          running.add(new Candidate(edits, from, next.get(), code, start(code.layout().text())));
        } else if (edits.size() > 1) {
          split(edits, List.of(), waiting, whole);
        }
        continue;
      }
      Candidate candidate = running.pop();
      Result result = await(candidate.result());
      if (!result.holds()
          && result.mentions().hasErrors()
          && completion.learn(
              candidate.from().with(candidate.edits()), candidate.draft(), result.mentions())) {
        waiting.push(candidate.edits());
      } else if (!result.holds() && candidate.edits().size() == 1) {
        refused.add(candidate.edits().getFirst().identity());
      } else if (!result.holds()) {
        split(candidate.edits(), blamed(base, candidate, result.mentions()), waiting, whole);
      } else if (candidate.from() == draft) {
        draft = candidate.draft();
        accept(candidate.code(), result);
      } else {
        waiting.push(candidate.edits());
      }
    }
  }

  void cut(List<List<Edit>> batches) {
    cut(batches, Optional::of, 0);
  }

  /** Makes the first of the edits that passes, and says whether one did. */
  boolean rewrite(Iterator<Edit> edits, int largest) {
    var running = new ArrayDeque<Candidate>();
    var from = new PendingEdits(current);
    while (edits.hasNext() || !running.isEmpty()) {
      if (running.size() < jobs && edits.hasNext()) {
        Edit edit = edits.next();
        if (!edit.isEmpty() && !refused.contains(edit.identity())) {
          PendingEdits draft = from.with(List.of(edit));
          Code code = draft.code();
          // A rewrite can undo another, so no text is taken twice.
          if (code.size() <= largest && !accepted.contains(digest(code.layout().text()))) {
            running.add(
                new Candidate(List.of(edit), from, draft, code, start(code.layout().text())));
          }
        }
        continue;
      }
      Candidate candidate = running.pop();
      Result result = await(candidate.result());
      if (result.holds()) {
        accept(candidate.code(), result);
        return true;
      }
      refused.add(candidate.edits().getFirst().identity());
    }
    return false;
  }

  private static void split(
      List<Edit> edits, List<Edit> blamed, Deque<List<Edit>> waiting, Set<List<Edit>> whole) {
    if (!blamed.isEmpty() && blamed.size() < edits.size()) {
      var rest = new ArrayList<>(edits);
      rest.removeAll(new HashSet<>(blamed));
      if (rest.size() > MANY) {
        // Try these last: by then most have been deleted along with their users.
        waiting.addLast(blamed);
        whole.add(blamed);
      } else {
        split(blamed, List.of(), waiting, whole);
      }
      waiting.push(rest);
    } else if (edits.size() <= FEW) {
      edits.reversed().forEach(edit -> waiting.push(List.of(edit)));
    } else {
      waiting.push(edits.subList(edits.size() / 2, edits.size()));
      waiting.push(edits.subList(0, edits.size() / 2));
    }
  }

  /** The edits that the errors name, or else those on the lines of the errors. */
  private static List<Edit> blamed(Code base, Candidate candidate, ErrorMentions mentions) {
    if (!mentions.hasErrors()) {
      return List.of();
    }
    Set<String> names = mentions.names();
    List<Edit> named =
        candidate.edits().stream().filter(edit -> names.contains(edit.name())).toList();
    if (!named.isEmpty()) {
      return named;
    }
    Set<Long> ids =
        mentions.lines().stream()
            .flatMap(line -> candidate.code().tokens(candidate.code().layout().line(line)).stream())
            .map(Token::id)
            .collect(Collectors.toSet());
    var places = new ArrayList<TokenRange>();
    for (int at = 0; at < base.size(); at++) {
      if (ids.contains(base.token(at).id()) && !base.isAny(at, ";", "{", "}")) {
        places.add(new TokenRange(at, at + 1));
      }
    }
    return candidate.edits().stream()
        .filter(edit -> places.stream().anyMatch(edit::touches))
        .toList();
  }

  private void accept(Code code, Result result) {
    current = code;
    mentions = result.mentions();
    accepted.add(digest(code.layout().text()));
    onAccepted.accept(code);
  }

  private Future<Result> start(String text) {
    return tested.computeIfAbsent(
        digest(text),
        _ ->
            pool.submit(
                () -> {
                  Tester.Answer answer = tester.test(text);
                  return new Result(answer.holds(), ErrorMentions.of(answer.output(), fileName));
                }));
  }

  private static UUID digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(ISO_8859_1));
  }

  private static Result await(Future<Result> result) {
    try {
      return result.get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    }
  }

  /** Ends the tests that still run, and waits until they have. */
  @Override
  public void close() {
    pool.shutdownNow();
    pool.close();
  }
}
