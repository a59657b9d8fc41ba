package dev.inquest.issue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.ColourCodes;
import dev.inquest.text.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Cuts a document into posts, and those into lines. Only JSON tells where a post ends. */
final class Posts {

  private static final Pattern INVISIBLE = Pattern.compile("[\\u200b\\ufeff\\r\\x00]");
  private static final Pattern JSON = Pattern.compile("\\s*+\\[?\\s*+\\{\\s*+\"");

  private Posts() {}

  /** The title, if it stands apart, is the first. */
  static List<List<PostLine>> of(Document document) {
    String text = document.text(0, document.size());
    if (JSON.matcher(text).lookingAt()) {
      try {
        return ofJson(text.getBytes(UTF_8));
      } catch (JacksonException _) {
        // Then it is text that happens to start with a brace.
      }
    }
    var lines = new ArrayList<PostLine>();
    long start = 0;
    for (long at = 0; at <= document.size(); at++) {
      int c = at < document.size() ? document.bytes().u8(at) : '\n';
      if (c == '\n' || (c == '\r' && !endsLine(document, at + 1))) {
        lines.add(line(document.text(start, at), start, at));
        start = at + 1;
      }
    }
    return List.of(lines);
  }

  private static boolean endsLine(Document document, long at) {
    // A text that was converted twice ends its lines in CR CR LF.
    long next = at < document.size() && document.bytes().u8(at) == '\r' ? at + 1 : at;
    return next < document.size() && document.bytes().u8(next) == '\n';
  }

  /** What {@code gh issue view --json} and the trackers' own interfaces give. */
  private static List<List<PostLine>> ofJson(byte[] bytes) {
    var title = new ArrayList<List<PostLine>>();
    var posts = new ArrayList<List<PostLine>>();
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), bytes)) {
      int depth = 0;
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        depth += token == JsonToken.START_OBJECT ? 1 : token == JsonToken.END_OBJECT ? -1 : 0;
        String key = token == JsonToken.VALUE_STRING ? String.valueOf(json.currentName()) : "";
        if (key.equals("title") && depth == 1) {
          title.add(lines(json, bytes));
        } else if (key.equals("body") || key.equals("text")) {
          posts.add(depth == 1 ? 0 : posts.size(), lines(json, bytes));
        }
      }
    }
    posts.addAll(0, title);
    return posts;
  }

  private static List<PostLine> lines(JsonParser json, byte[] bytes) {
    int at = (int) json.currentTokenLocation().getByteOffset() + 1;
    var lines = new ArrayList<PostLine>();
    for (String text : json.getString().split("\n", -1)) {
      int start = at;
      while (bytes[at] != '"' && !(bytes[at] == '\\' && bytes[at + 1] == 'n')) {
        at += bytes[at] == '\\' ? 2 : 1;
      }
      lines.add(line(text, start, at));
      at += bytes[at] == '"' ? 0 : 2;
    }
    return lines;
  }

  /** Pages and mail programs indent with spaces that no compiler takes. */
  private static PostLine line(String raw, long start, long end) {
    String text = raw.replace('\u00a0', ' ');
    text = INVISIBLE.matcher(text).replaceAll("");
    return new PostLine(ColourCodes.strip(text), start, end);
  }
}
