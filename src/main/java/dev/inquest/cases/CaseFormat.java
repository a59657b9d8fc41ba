package dev.inquest.cases;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.Json;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/**
 * A case as JSON: its format's version, a summary, then the case. The summary comes first so that
 * the case list reads only the start of each file.
 */
final class CaseFormat {
  /** Raise it with any change to the model, and keep a case of each version in the tests. */
  static final int VERSION = 2;

  private static final String MARK = "inquestCase";
  private static final String SUMMARY = "summary";
  private static final String CASE = "case";

  // A list that an earlier version did not have is empty. A field that we do not know would be lost
  // on the next save, so it is refused.
  private static final JsonSetter.Value ABSENT_IS_EMPTY =
      JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.FAIL);
  private static final JsonMapper MAPPER =
      Json.MAPPER
          .rebuild()
          .withConfigOverride(List.class, list -> list.setNullHandling(ABSENT_IS_EMPTY))
          .withConfigOverride(Map.class, map -> map.setNullHandling(ABSENT_IS_EMPTY))
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private CaseFormat() {}

  static void write(Case subject, OutputStream out) throws IOException {
    try (var json = MAPPER.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberProperty(MARK, VERSION);
      json.writePOJOProperty(SUMMARY, CaseSummary.of(subject));
      json.writePOJOProperty(CASE, subject);
      json.writeEndObject();
    } catch (JacksonException e) {
      if (ExceptionUtils.getRootCause(e) instanceof IOException cause) {
        throw cause;
      }
      throw e;
    }
  }

  static CaseSummary readSummary(InputStream in, String name) {
    return read(in, name, SUMMARY, CaseSummary.class);
  }

  static Case read(InputStream in, String name) {
    Case subject = read(in, name, CASE, Case.class);
    for (Failure failure : subject.analysis().failures()) {
      Integer blame = failure.blame();
      if (blame != null && (blame < 0 || blame >= failure.frames().size())) {
        throw damaged(name, "it blames a frame that it does not have");
      }
    }
    return subject;
  }

  private static <T extends Record> T read(
      InputStream in, String name, String field, Class<T> type) {
    try (JsonParser json = MAPPER.createParser(in)) {
      long version = version(json, name);
      for (String next = json.nextName(); next != null; next = json.nextName()) {
        if (json.nextToken() == JsonToken.START_OBJECT && next.equals(field)) {
          T value =
              version == 1 && type == Case.class ? upgraded(json, type) : json.readValueAs(type);
          String missing = ModelTree.firstMissing(value);
          if (missing != null) {
            throw damaged(name, "\"" + missing + "\" is missing");
          }
          return value;
        }
        json.skipChildren();
      }
      throw damaged(name, "\"" + field + "\" is missing");
    } catch (JacksonException e) {
      throw damaged(name, reason(e));
    }
  }

  /** Jackson's own messages speak of its classes and switches. */
  private static String reason(JacksonException error) {
    String field =
        error.getPath().stream()
            .map(JacksonException.Reference::getPropertyName)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("."));
    TokenStreamLocation at = error.getLocation();
    return switch (error) {
      case UnexpectedEndOfInputException _ -> "it is cut short";
      case UnrecognizedPropertyException _ -> "a case has no field \"" + field + "\"";
      case DatabindException _ when !field.isEmpty() -> "\"" + field + "\" has a wrong value";
      case JacksonIOException _ -> error.getOriginalMessage();
      default ->
          "it is not valid JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr());
    };
  }

  private static <T> T upgraded(JsonParser json, Class<T> type) {
    JsonNode tree = json.readValueAsTree();
    CaseUpgrade.fromVersionOne(tree);
    return MAPPER.treeToValue(tree, type);
  }

  private static long version(JsonParser json, String name) {
    if (json.nextToken() != JsonToken.START_OBJECT
        || !MARK.equals(json.nextName())
        || json.nextToken() != JsonToken.VALUE_NUMBER_INT) {
      throw damaged(name, "it does not start as a case does");
    }
    if (json.getLongValue() > VERSION) {
      throw new UserError(
          ("%s is from a newer release of Inquest (case format %d; this release reads up to %d)."
                  + " Update Inquest to open it.")
              .formatted(name, json.getLongValue(), VERSION));
    }
    return json.getLongValue();
  }

  static UserError damaged(String name, String why) {
    return new UserError(name + " is damaged, and was left as it is: " + why);
  }
}
