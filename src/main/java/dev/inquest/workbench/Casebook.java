package dev.inquest.workbench;

import dev.inquest.cases.CaseIndex;
import dev.inquest.cases.CaseStore;
import dev.inquest.cases.CaseSummary;
import dev.inquest.cases.Relative;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/**
 * The user's cases, kept as they work. Queueing a change never blocks; {@link #flush} writes the
 * queue, and keeps what it could not write for the next time.
 */
public final class Casebook {
  private final CaseStore store;
  private final CaseIndex index;
  private final Map<String, Edit> edits = new ConcurrentHashMap<>();
  private final Queue<Update> updates = new ConcurrentLinkedQueue<>();

  /** A case before and after a change. */
  public record Edit(Case before, Case after) {}

  private record Update(String id, UnaryOperator<Case> change) {}

  public Casebook(Folders folders) {
    store = new CaseStore(folders);
    index = new CaseIndex(store);
  }

  public CaseIndex index() {
    return index;
  }

  /** Queues an edit. For a new or newly opened case, pass it as both arguments. */
  public void note(Case before, Case after) {
    edits.merge(after.id(), new Edit(before, after), (old, _) -> new Edit(old.before(), after));
  }

  /** Queues a change to a case that is not open. */
  public void note(String id, UnaryOperator<Case> change) {
    updates.add(new Update(id, change));
  }

  /** Returns, by id, what other running copies had done to the cases that were written. */
  public synchronized Map<String, Edit> flush() {
    var foreign = new HashMap<String, Edit>();
    var blocked = new HashSet<String>();
    UserError failure = null;
    for (String id : List.copyOf(edits.keySet())) {
      Edit edit = Objects.requireNonNull(edits.remove(id));
      try {
        Case saved = store.save(edit.after(), edit.before());
        if (!saved.equals(edit.after())) {
          foreign.put(id, new Edit(edit.after(), saved));
        }
      } catch (UserError e) {
        edits.merge(id, edit, (newer, _) -> new Edit(edit.before(), newer.after()));
        blocked.add(id);
        failure = e;
      }
    }
    // A case that cannot be written keeps its changes in order, and holds up no other case.

    for (Iterator<Update> pending = updates.iterator(); pending.hasNext(); ) {
      Update update = pending.next();
      try {
        if (!blocked.contains(update.id())) {
          write(update);
          pending.remove();
        }
      } catch (UserError e) {
        blocked.add(update.id());
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return foreign;
  }

  private void write(Update update) {
    if (store.has(update.id())) {
      Case saved = store.load(update.id());
      store.save(update.change().apply(saved), saved);
    }
  }

  /** A case whose changes could not be written comes back with them. */
  public synchronized Case open(String id) {
    Edit unwritten = edits.get(id);
    return unwritten != null ? unwritten.after() : store.load(id);
  }

  public boolean hasLast() {
    return store.remembered().isPresent();
  }

  /** The case that was open last. */
  public Optional<Case> last() {
    return store.remembered().map(this::open);
  }

  /** Notes which case to show at the next start; empty for none. */
  public void remember(String id) {
    store.remember(id);
  }

  /** It works on a full disk too, though then the changes that could not be written are lost. */
  public synchronized void delete(String id) {
    Edit unwritten = edits.remove(id);
    try {
      if (unwritten != null) {
        store.save(unwritten.after(), unwritten.before());
      }
    } finally {
      if (store.has(id)) {
        store.delete(id);
      }
    }
  }

  public synchronized Case restore(String id) {
    store.restore(id);
    return store.load(id);
  }

  public void tidy() {
    store.tidy();
  }

  /** The other cases that have the failure's bug, or a stack like it. */
  public List<Relative> relatives(String caseId, Failure failure, Progress progress) {
    index.refresh();
    List<CaseSummary> others = index.all().stream().filter(c -> !c.id().equals(caseId)).toList();
    return Relative.of(failure, others, store, progress);
  }
}
