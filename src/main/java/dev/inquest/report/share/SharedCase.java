package dev.inquest.report.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cases.CasePaths;
import dev.inquest.cases.ModelTree;
import dev.inquest.cases.PortableCase;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.report.redact.Redactor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the {@code .inquest} file. Its panes stay linked though redaction moves the text. */
public final class SharedCase {
  private static final int INLINE_CHARACTERS = 1 << 20;

  private final Disclosure disclosure;
  private final Map<String, AtomicFiles.Content> files = new LinkedHashMap<>();
  private final Map<String, String> entryOfPath = new HashMap<>();
  private final Map<String, String> textOfInput = new HashMap<>();
  private final Map<String, Offsets> offsetsOfInput = new HashMap<>();

  private SharedCase(Disclosure disclosure) {
    this.disclosure = disclosure;
  }

  public static void write(Disclosure disclosure, OutputStream out) throws IOException {
    var shared = new SharedCase(disclosure);
    disclosure.attachments().forEach(shared::add);
    for (Input dump : disclosure.dumps()) {
      String path = Objects.requireNonNull(dump.path());
      String name = disclosure.fileName(dump.name(), new HashSet<>());
      shared.addFile(path, name, to -> Files.copy(Path.of(path), to));
    }
    PortableCase.write(shared.subject(), shared.files, out);
  }

  private void add(Attachment file) {
    if (file.text() == null) {
      return;
    }
    var edits = disclosure.edits(file);
    String text = Redactor.apply(file.text(), edits);
    if (file.input() != null) {
      offsetsOfInput.put(file.input(), new Offsets(file.text(), edits));
      if (file.path() == null || text.length() <= INLINE_CHARACTERS) {
        textOfInput.put(file.input(), text);
      }
    }
    // A source must also be a file, for a compiler to read.
    boolean inline = textOfInput.containsKey(file.input()) && file.role() == Attachment.Role.LOG;
    if (file.path() != null && !inline) {
      addFile(file.path(), file.name(), to -> to.write(text.getBytes(UTF_8)));
    }
  }

  private void addFile(String path, String name, AtomicFiles.Content content) {
    String entry = disclosure.redact("files/" + files.size() + "/" + name);
    files.put(entry, content);
    entryOfPath.put(path, entry);
  }

  private Case subject() {
    Case detached = CasePaths.moved(disclosure.original(), entryOfPath::get);
    Case redacted = disclosure.redact(ModelTree.rewrite(detached, this::moveSpan));
    var inputs = new ArrayList<Input>();
    for (int i = 0; i < redacted.inputs().size(); i++) {
      Input input = redacted.inputs().get(i);
      String text = textOfInput.get(detached.inputs().get(i).name());
      long size = text == null ? input.size() : Offsets.bytes(text);
      inputs.add(new Input(input.name(), input.kind(), input.path(), text, size, input.summary()));
    }
    return redacted.withInputs(inputs);
  }

  private @Nullable Object moveSpan(Object node) {
    if (node instanceof Span(String input, long start, long end)) {
      Offsets offsets = offsetsOfInput.get(input);
      return offsets == null
          ? new Span(input, 0, 0)
          : new Span(input, offsets.moved(start), offsets.moved(end));
    }
    return null;
  }
}
