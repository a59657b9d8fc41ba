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

/** Crashpad's annotations (its minidump_extensions.h) and Breakpad's assertion stream. */
final class Annotations {
  private static final int MOST_ENTRIES = 32;
  private static final int MOST_MODULES = 4096;
  private static final int LONGEST_TEXT = 4096;

  // MDRawAssertionInfo: three UTF-16 strings of a fixed size, then a line and a type.
  private static final int ASSERTION_TEXT_SIZE = 256;
  private static final int EXPRESSION = 0;
  private static final int FUNCTION = 256;
  private static final int FILE = 512;
  private static final int LINE = 768;
  private static final int ASSERTION_TYPE = 772;
  private static final int INVALID_PARAMETER = 1;
  private static final int PURE_VIRTUAL_CALL = 2;

  // MinidumpCrashpadInfo, and its links to a MinidumpModuleCrashpadInfo for each module.
  private static final int PROCESS_DICTIONARY = 36;
  private static final int MODULE_LINKS = 44;
  private static final int LINK_SIZE = 12;
  private static final int LINK_TARGET = 4;
  private static final int MODULE_STRINGS = 4;
  private static final int MODULE_DICTIONARY = 12;
  private static final int MODULE_OBJECTS = 20;

  // A dictionary entry and a MinidumpAnnotation, which start with the offset of their key.
  private static final int ENTRY_SIZE = 8;
  private static final int ENTRY_VALUE = 4;
  private static final int OBJECT_SIZE = 12;
  private static final int OBJECT_TYPE = 4;
  private static final int OBJECT_VALUE = 8;
  private static final int STRING_TYPE = 1;

  private static final List<String> FATAL_MESSAGE_KEYS =
      List.of("LOG_FATAL", "abort_message", "message");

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
    keep(
        "libraries",
        libraryMessages.stream().limit(MOST_ENTRIES).collect(Collectors.joining("; ")));
    for (String key : FATAL_MESSAGE_KEYS) {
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
    String expression = Streams.wide(stream.slice(EXPRESSION, ASSERTION_TEXT_SIZE));
    String function = Streams.wide(stream.slice(FUNCTION, ASSERTION_TEXT_SIZE));
    String file = Streams.wide(stream.slice(FILE, ASSERTION_TEXT_SIZE));
    String text =
        switch (stream.i32(ASSERTION_TYPE)) {
          case INVALID_PARAMETER -> "Invalid parameter";
          case PURE_VIRTUAL_CALL -> "Pure virtual function called";
          default -> "Assertion failed";
        };
    assertion =
        new Assertion(
            text
                + (function.isEmpty() ? "" : " in " + function)
                + (expression.isEmpty() ? "" : ": " + expression),
            file.isEmpty() ? null : new Location(file, stream.i32(LINE), null));
  }

  private void crashpad(Bytes stream) {
    if (stream.size() == 0) {
      return;
    }
    dictionary(streams.located(stream, PROCESS_DICTIONARY));
    for (Bytes link : counted(streams.located(stream, MODULE_LINKS), LINK_SIZE, MOST_MODULES)) {
      Bytes module = streams.located(link, LINK_TARGET);
      // On macOS, these are the system libraries' crash messages.
      for (Bytes entry :
          counted(streams.located(module, MODULE_STRINGS), Integer.BYTES, MOST_ENTRIES)) {
        libraryMessages.add(text(entry.u32(0)));
      }
      dictionary(streams.located(module, MODULE_DICTIONARY));
      Bytes objects =
          module.has(MODULE_OBJECTS, Long.BYTES)
              ? streams.located(module, MODULE_OBJECTS)
              : Bytes.EMPTY;
      for (Bytes entry : counted(objects, OBJECT_SIZE, MOST_ENTRIES)) {
        if (entry.u16(OBJECT_TYPE) == STRING_TYPE) {
          keep(text(entry.u32(0)), text(entry.u32(OBJECT_VALUE)));
        }
      }
    }
  }

  private void dictionary(Bytes dictionary) {
    for (Bytes entry : counted(dictionary, ENTRY_SIZE, MOST_ENTRIES)) {
      keep(text(entry.u32(0)), text(entry.u32(ENTRY_VALUE)));
    }
  }

  private void keep(String key, String value) {
    if (!value.isEmpty() && (values.size() < MOST_ENTRIES || FATAL_MESSAGE_KEYS.contains(key))) {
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
    return file.utf8(offset + 4, (int) Math.min(file.u32(offset), LONGEST_TEXT)).strip();
  }
}
