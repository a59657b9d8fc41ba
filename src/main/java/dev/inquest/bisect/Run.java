package dev.inquest.bisect;

import dev.inquest.model.Probe;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * One search, or several in a row, with its journal. Thread-safe.
 *
 * <p>A search resumes by running again from its start: {@link #probe} answers from the journal
 * where it can, so no finished probe is repeated. As a {@link Progress}, a run passes on what is
 * reported to its listeners, and is cancelled once stopped.
 */
public final class Run implements Progress, AutoCloseable {
  private record Key(Space space, String point) {}

  private final RunFolder folder;
  private final Journal journal;
  private final Map<Key, Trial> trials = new LinkedHashMap<>();
  private final Map<String, JsonNode> facts = new HashMap<>();
  private final List<Attempt> attempts = new CopyOnWriteArrayList<>();
  private final List<Consumer<RunEvent>> listeners = new CopyOnWriteArrayList<>();
  private int lastNumber;
  private volatile boolean paused;
  private volatile boolean stopped;
  private volatile Progress outer = Progress.NONE;

  private Run(RunFolder folder) {
    this.folder = folder;
    journal = new Journal(folder.path.resolve("journal.jsonl"));
    try {
      journal.read().forEach(this::apply);
    } catch (UserError e) {
      folder.close();
      throw e;
    }
  }

  /** {@code plan} is a record with all that is needed to resume; {@code kind} says whose it is. */
  public static Run create(Folders folders, String kind, Object plan) {
    return new Run(RunFolder.create(folders, kind, plan));
  }

  /** {@code id} may be "last". */
  public static Run open(Folders folders, String id) {
    return new Run(RunFolder.open(folders, id));
  }

  /** A closed run, to read from; empty when it is not on this machine, or is going on elsewhere. */
  public static Optional<Run> peek(Folders folders, String id) {
    try (Run run = open(folders, id)) {
      return Optional.of(run);
    } catch (UserError _) {
      return Optional.empty();
    }
  }

  public String id() {
    return String.valueOf(folder.path.getFileName());
  }

  /** Where the search may keep files of its own. */
  public Path folder() {
    return folder.path;
  }

  public String kind() {
    return folder.header.kind();
  }

  public <T> T plan(Class<T> type) {
    return Json.MAPPER.treeToValue(folder.header.plan(), type);
  }

  /**
   * The journal's answer for a point, or else that of {@code work}, done on this thread. It waits
   * while the run is paused. If {@code work} throws, nothing is journalled.
   *
   * @throws CancellationException when the run is stopped
   */
  public Trial probe(Space space, String point, Function<Attempt, Judgement> work) {
    return probe(space, point, () -> false, work);
  }

  /** The same, for a probe that is also cancelled once it is {@code needless}. */
  public Trial probe(
      Space space, String point, BooleanSupplier needless, Function<Attempt, Judgement> work) {
    Optional<Trial> known = trial(space, point);
    if (known.isPresent()) {
      return known.get();
    }
    BooleanSupplier ended = () -> cancelled() || needless.getAsBoolean();
    await(() -> !paused && !ended.getAsBoolean(), ended);
    var attempt = new Attempt(nextNumber(), space, point, ended);
    attempts.add(attempt);
    RunEvent end = new RunEvent.Changed();
    try {
      tell(new RunEvent.Changed());
      Judgement judgement;
      try {
        judgement = work.apply(attempt);
      } finally {
        saveLog(attempt);
      }
      var trial = new Trial(attempt.number(), space, point, judgement, attempt.seconds());
      synchronized (this) {
        Optional<Trial> byHand = trial(space, point);
        if (byHand.isPresent()) {
          return byHand.get();
        }
        write(new Journal.Entry(trial, null, null, null));
      }
      end = new RunEvent.Finished(trial);
      return trial;
    } finally {
      attempts.remove(attempt);
      tell(end);
    }
  }

  /** Gives a point a verdict without a probe, in place of any that it has. */
  public void overrule(Space space, String point, Judgement judgement) {
    Trial trial;
    synchronized (this) {
      // It takes over the log of the probe that it replaces, finished or not.
      Optional<Trial> old = trial(space, point);
      Optional<Attempt> live =
          attempts.stream().filter(a -> a.space() == space && a.point().equals(point)).findAny();
      int number =
          old.map(Trial::number).or(() -> live.map(Attempt::number)).orElseGet(this::nextNumber);
      double seconds = old.map(Trial::seconds).or(() -> live.map(Attempt::seconds)).orElse(0.0);
      trial = new Trial(number, space, point, judgement, seconds);
      write(new Journal.Entry(trial, null, null, null));
    }
    tell(new RunEvent.Finished(trial));
  }

  /** Asks the user for the verdict of a probe under way, and waits for it. */
  public Judgement ask(Attempt attempt, String question) {
    attempt.report(Attempt.ASKING, -1);
    attempt.note(question);
    tell(new RunEvent.Asking(attempt, question));
    await(() -> trial(attempt.space(), attempt.point()).isPresent(), attempt::cancelled);
    return trial(attempt.space(), attempt.point())
        .orElseThrow(CancellationException::new)
        .judgement();
  }

  /** Takes a verdict back, so that its point may be probed again. */
  public void undo(Trial trial) {
    write(new Journal.Entry(null, trial.number(), null, null));
    tell(new RunEvent.Changed());
  }

  public synchronized Optional<Trial> trial(Space space, String point) {
    return Optional.ofNullable(trials.get(new Key(space, point)));
  }

  /** The finished probes that stand, oldest first. */
  public synchronized List<Trial> trials() {
    return new ArrayList<>(trials.values());
  }

  public List<Probe> probes(Space space) {
    return trials().stream().filter(trial -> trial.space() == space).map(Trial::toProbe).toList();
  }

  /** The probes under way. */
  public List<Attempt> attempts() {
    return List.copyOf(attempts);
  }

  /** What a finished probe printed. */
  public String log(Trial trial) {
    Path file = logFile(trial.number());
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Journals something else that the search has learned, in place of the key's last value. */
  public void remember(String key, Object value) {
    write(new Journal.Entry(null, null, key, Json.MAPPER.valueToTree(value)));
  }

  public synchronized <T> Optional<T> recall(String key, Class<T> type) {
    return Optional.ofNullable(facts.get(key)).map(value -> Json.MAPPER.treeToValue(value, type));
  }

  public void listen(Consumer<RunEvent> listener) {
    listeners.add(listener);
  }

  /** Also reports to {@code progress}, and stops when that is cancelled. */
  public void follow(Progress progress) {
    outer = progress;
  }

  /** Probes under way finish; no other starts until the pause ends. */
  public void setPaused(boolean value) {
    paused = value;
    tell(new RunEvent.Changed());
  }

  public boolean paused() {
    return paused;
  }

  /** Ends the probes under way. To go on, close the run and open it again. */
  public void stop() {
    stopped = true;
  }

  @Override
  public boolean cancelled() {
    return stopped || outer.cancelled();
  }

  @Override
  public void report(String activity, double fraction) {
    outer.report(activity, fraction);
    tell(new RunEvent.Activity(activity, fraction));
  }

  /** Lets go of the run. What it holds can still be read. */
  @Override
  public void close() {
    folder.close();
  }

  private synchronized void await(BooleanSupplier ready, BooleanSupplier ended) {
    try {
      while (!ready.getAsBoolean()) {
        if (ended.getAsBoolean()) {
          throw new CancellationException();
        }
        wait(50);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private synchronized int nextNumber() {
    return ++lastNumber;
  }

  private synchronized void write(Journal.Entry entry) {
    journal.append(entry);
    apply(entry);
  }

  private synchronized void apply(Journal.Entry entry) {
    Trial trial = entry.trial();
    Integer undone = entry.undo();
    if (trial != null) {
      trials.put(new Key(trial.space(), trial.point()), trial);
      lastNumber = Math.max(lastNumber, trial.number());
    } else if (undone != null) {
      trials.values().removeIf(old -> old.number() == undone);
    } else if (entry.key() != null && entry.value() != null) {
      facts.put(entry.key(), entry.value());
    }
  }

  private void tell(RunEvent event) {
    listeners.forEach(listener -> listener.accept(event));
  }

  private Path logFile(int number) {
    return folder.path.resolve("probe-" + number + ".log");
  }

  private void saveLog(Attempt attempt) {
    Path file = logFile(attempt.number());
    try {
      Files.write(file, attempt.log().toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }
}
