package dev.inquest.workbench;

import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Edits to an issue's code that have not been run yet. They lie among the case's own files, so they
 * are deleted with it and are in no export. Any thread may use it.
 */
public final class IssueDrafts {
  private final Folders folders;
  private final Map<String, Optional<Draft>> unwritten = new ConcurrentHashMap<>();

  public record Draft(List<IssueVerdict.Code> files, String command) {}

  public IssueDrafts(Folders folders) {
    this.folders = folders;
  }

  /** Never waits: {@link #flush} does the writing. Null discards the case's draft. */
  public void note(String caseId, @Nullable Draft draft) {
    unwritten.put(caseId, Optional.ofNullable(draft));
  }

  public synchronized void flush() {
    unwritten.forEach(
        (caseId, draft) -> {
          try {
            if (draft.isPresent()) {
              AtomicFiles.write(file(caseId), Json.MAPPER.writeValueAsString(draft.get()));
            } else {
              Files.deleteIfExists(file(caseId));
            }
          } catch (IOException e) {
            throw UserError.cannot("save the edited code", e);
          }
          unwritten.remove(caseId, draft);
        });
  }

  public synchronized Optional<Draft> load(String caseId) {
    Optional<Draft> noted = unwritten.get(caseId);
    if (noted != null) {
      return noted;
    }
    Path file = file(caseId);
    try {
      return Files.exists(file)
          ? Optional.of(Json.MAPPER.readValue(file, Draft.class))
          : Optional.empty();
    } catch (JacksonException e) {
      ErrorLog.append(folders, e);
      return Optional.empty();
    }
  }

  private Path file(String caseId) {
    return folders.cases().resolve(caseId).resolve("files").resolve("draft.json");
  }
}
