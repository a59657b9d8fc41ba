package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.minidump.Streams.Part;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.model.Location;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the program told Breakpad or Crashpad about itself and about why it gave up. */
final class Annotations {
  private static final int MOST = 32;
  private static final int MOST_MODULES = 4096;
  private static final int LONGEST = 4096;
  private static final int STRING_TYPE = 1;
  private static final List<String> LAST_WORDS = List.of("LOG_FATAL", "abort_message", "message");

  /** What macOS's libraries note in every process, or on every abort. */
  private static final Pattern ROUTINE =
      Pattern.compile(
          "dyld\\d* (?:mode|config).*|dyld: (?:launch|in dl).*|abort\\(\\) called|Performing"
              + " @selector.*|Sending \\S+ to .*",
          Pattern.DOTALL);

  private static final Pattern FATAL =
      Pattern.compile("(?i)terminating|exception|assert|fatal|error|BUG IN|not (?:loaded|found)");

  private final Streams streams;
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> libraryMessages = new LinkedHashSet<>();
  private @Nullable Assertion assertion;

  Annotations(Streams streams) {
    this.streams = streams;
    streams.attempt("Crashpad's annotations", () -> crashpad(streams.first(Part.CRASHPAD)));
    libraryMessages.stream()
        .filter(text -> !text.isEmpty() && !ROUTINE.matcher(text).matches())
        .max(Comparator.comparing(text -> FATAL.matcher(text).find()))
        .ifPresent(
            text -> {
              libraryMessages.remove(text);
              keep("message", text);
            });
    keep("libraries", libraryMessages.stream().limit(MOST).collect(Collectors.joining("; ")));
    for (String key : LAST_WORDS) {
      String text = assertion == null ? values.remove(key) : null;
      if (text != null) {
        assertion = new Assertion(text, null);
      }
    }
    streams.attempt("the assertion", () -> breakpad(streams.first(Part.ASSERTION)));
  }

  @Nullable Assertion assertion() {
    return assertion;
  }

  void addTo(Map<String, String> facts) {
    values.forEach((key, value) -> facts.put("Annotation " + key, value));
  }

  private void breakpad(Bytes stream) {
    if (stream.size() == 0) {
      return;
    }
    String expression = Streams.wide(stream.slice(0, 256));
    String function = Streams.wide(stream.slice(256, 256));
    String file = Streams.wide(stream.slice(512, 256));
    String text =
        switch (stream.i32(772)) {
          case 1 -> "Invalid parameter";
          case 2 -> "Pure virtual function called";
          default -> "Assertion failed";
        };
    assertion =
        new Assertion(
            text
                + (function.isEmpty() ? "" : " in " + function)
                + (expression.isEmpty() ? "" : ": " + expression),
            file.isEmpty() ? null : new Location(file, stream.i32(768), null));
  }

  private void crashpad(Bytes stream) {
    if (stream.size() == 0) {
      return;
    }
    dictionary(streams.located(stream, 36));
    for (Bytes link : counted(streams.located(stream, 44), 12, MOST_MODULES)) {
      Bytes module = streams.located(link, 4);
      // On macOS, these are the system libraries' crash messages.
      for (Bytes entry : counted(streams.located(module, 4), 4, MOST)) {
        libraryMessages.add(text(entry.u32(0)));
      }
      dictionary(streams.located(module, 12));
      Bytes objects = module.size() >= 28 ? streams.located(module, 20) : Bytes.EMPTY;
      for (Bytes entry : counted(objects, 12, MOST)) {
        if (entry.u16(4) == STRING_TYPE) {
          keep(text(entry.u32(0)), text(entry.u32(8)));
        }
      }
    }
  }

  private void dictionary(Bytes dictionary) {
    for (Bytes entry : counted(dictionary, 8, MOST)) {
      keep(text(entry.u32(0)), text(entry.u32(4)));
    }
  }

  private void keep(String key, String value) {
    if (!value.isEmpty() && (values.size() < MOST || LAST_WORDS.contains(key))) {
      values.putIfAbsent(key, value);
    }
  }

  private List<Bytes> counted(Bytes list, int entrySize, int most) {
    return list.size() == 0
        ? List.of()
        : streams.entries(
            list.from(4), Math.min(list.u32(0), most), entrySize, "Crashpad's annotations");
  }

  private String text(long offset) {
    Bytes file = streams.file();
    return file.utf8(offset + 4, (int) Math.min(file.u32(offset), LONGEST)).strip();
  }
}
