package dev.inquest.report;

import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Streams the documented JSON, in which an unknown value is left out and never null. */
final class JsonOutput {
  private static final int SCHEMA = 1;

  private final JsonGenerator json;

  private JsonOutput(JsonGenerator json) {
    this.json = json;
  }

  /** Writes one object, which starts with the schema's number, and leaves {@code out} open. */
  static void document(OutputStream out, Consumer<JsonOutput> fields) {
    var factory = JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    try (var json = factory.createGenerator(new Indented(), out)) {
      json.writeStartObject();
      json.writeNumberProperty("schema", SCHEMA);
      fields.accept(new JsonOutput(json));
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  void text(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      json.writeStringProperty(name, value);
    }
  }

  void number(String name, @Nullable Integer value) {
    if (value != null) {
      json.writeNumberProperty(name, value.intValue());
    }
  }

  /** To three places. */
  void decimal(String name, double value) {
    json.writeNumberProperty(name, Math.round(value * 1000) / 1000.0);
  }

  void hex(String name, @Nullable Long value) {
    if (value != null) {
      json.writeStringProperty(name, "0x" + Long.toHexString(value));
    }
  }

  void flag(String name, boolean value) {
    if (value) {
      json.writeBooleanProperty(name, true);
    }
  }

  /** Opens an object in an array. */
  void start() {
    json.writeStartObject();
  }

  void start(String name) {
    json.writeObjectPropertyStart(name);
  }

  void end() {
    json.writeEndObject();
  }

  void startArray(String name) {
    json.writeArrayPropertyStart(name);
  }

  void endArray() {
    json.writeEndArray();
  }

  void texts(String name, List<String> values) {
    startArray(name);
    for (String value : values) {
      json.writeString(value);
    }
    endArray();
  }

  <T> void objects(String name, List<T> values, Consumer<T> fields) {
    startArray(name);
    for (T value : values) {
      start();
      fields.accept(value);
      end();
    }
    endArray();
  }

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      var indenter = new DefaultIndenter("  ", "\n");
      var separators =
          Separators.createDefaultInstance()
              .withObjectNameValueSpacing(Separators.Spacing.AFTER)
              .withArrayEmptySeparator("")
              .withObjectEmptySeparator("");
      return new DefaultPrettyPrinter(separators)
          .withObjectIndenter(indenter)
          .withArrayIndenter(indenter);
    }
  }
}
