package dev.inquest.bisect;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.RunEvent;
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
  private final Map<Key, ProbeResult> results = new LinkedHashMap<>();
  private final Map<String, JsonNode> facts = new HashMap<>();
  private final List<RunningProbe> underWay = new CopyOnWriteArrayList<>();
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

  /** A run opened only for reading; empty if it is not on this machine, or is running. */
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
   * @throws CancellationException when the run is stopped, or its job no longer matters
   */
  public ProbeResult probe(Space space, String point, Function<RunningProbe, Judgement> work) {
    BooleanSupplier needless = Jobs.NEEDLESS.orElse(() -> false);
    Optional<ProbeResult> known = result(space, point);
    if (known.isPresent()) {
      return known.get();
    }
    BooleanSupplier ended = () -> cancelled() || needless.getAsBoolean();
    await(() -> !paused && !ended.getAsBoolean(), ended);
    var running = new RunningProbe(nextNumber(), space, point, ended);
    underWay.add(running);
    RunEvent end = new RunEvent.Changed();
    try {
      tell(new RunEvent.Changed());
      Judgement judgement;
      try {
        judgement = work.apply(running);
      } finally {
        saveLog(running);
      }
      var result = new ProbeResult(running.number(), space, point, judgement, running.seconds());
      synchronized (this) {
        Optional<ProbeResult> byHand = result(space, point);
        if (byHand.isPresent()) {
          return byHand.get();
        }
        write(new Journal.Entry(result, null, null, null));
      }
      end = new RunEvent.Finished(result);
      return result;
    } finally {
      underWay.remove(running);
      tell(end);
    }
  }

  /** Gives a point a verdict without a probe, in place of any that it has. */
  public void overrule(Space space, String point, Judgement judgement) {
    ProbeResult result;
    synchronized (this) {
      // It takes over the log of the probe that it replaces, finished or not.
      Optional<ProbeResult> old = result(space, point);
      Optional<RunningProbe> live =
          underWay.stream().filter(a -> a.space() == space && a.point().equals(point)).findAny();
      int number =
          old.map(ProbeResult::number)
              .or(() -> live.map(RunningProbe::number))
              .orElseGet(this::nextNumber);
      double seconds =
          old.map(ProbeResult::seconds).or(() -> live.map(RunningProbe::seconds)).orElse(0.0);
      result = new ProbeResult(number, space, point, judgement, seconds);
      write(new Journal.Entry(result, null, null, null));
    }
    tell(new RunEvent.Finished(result));
  }

  /** Asks the user for the verdict of a probe under way, and waits for it. */
  public Judgement ask(RunningProbe running, String question) {
    running.report(RunningProbe.ASKING, -1);
    running.note(question);
    tell(new RunEvent.Asking(running.status(), question));
    await(() -> result(running.space(), running.point()).isPresent(), running::cancelled);
    return result(running.space(), running.point())
        .orElseThrow(CancellationException::new)
        .judgement();
  }

  /** Takes a verdict back, so that its point may be probed again. */
  public void undo(ProbeResult result) {
    write(new Journal.Entry(null, result.number(), null, null));
    tell(new RunEvent.Changed());
  }

  public synchronized Optional<ProbeResult> result(Space space, String point) {
    return Optional.ofNullable(results.get(new Key(space, point)));
  }

  /** The finished probes that have not been undone, oldest first. */
  public synchronized List<ProbeResult> results() {
    return new ArrayList<>(results.values());
  }

  /** The results of one space without their failures, as a case stores them. */
  public List<ProbeResult> probes(Space space) {
    return results().stream()
        .filter(result -> result.space() == space)
        .map(ProbeResult::withoutFailure)
        .toList();
  }

  /** The probes under way. */
  public List<RunningProbe> running() {
    return List.copyOf(underWay);
  }

  /** What a probe has printed, finished or not. */
  public String log(int number) {
    for (RunningProbe running : underWay) {
      if (running.number() == number) {
        return running.log().toString();
      }
    }
    Path file = logFile(number);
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

  /** A fact from the journal, or else from {@code work}, which may run programs but is no probe. */
  public <T> T learn(String key, Class<T> type, Function<RunningProbe, T> work) {
    Optional<T> known = recall(key, type);
    if (known.isPresent()) {
      return known.get();
    }
    T value = work.apply(new RunningProbe(0, Space.TOOLCHAINS, key, this::cancelled));
    remember(key, value);
    return value;
  }

  /** As {@link #learn}, for a list of strings. */
  public List<String> learnList(String key, Function<RunningProbe, List<String>> work) {
    return List.of(
        learn(key, String[].class, running -> work.apply(running).toArray(String[]::new)));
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

  /** Unlocks the run's folder. Its results can still be read. */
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
    ProbeResult result = entry.result();
    Integer undone = entry.undo();
    if (result != null) {
      results.put(new Key(result.space(), result.point()), result);
      lastNumber = Math.max(lastNumber, result.number());
    } else if (undone != null) {
      results.values().removeIf(old -> old.number() == undone);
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

  private void saveLog(RunningProbe running) {
    Path file = logFile(running.number());
    try {
      Files.write(file, running.log().toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }
}
