package dev.inquest.binary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A static or import library, in GNU's, BSD's or Microsoft's flavour of {@code ar}. */
public final class Library {
  private static final int MAGIC = 8;
  private static final int HEADER = 60;

  /**
   * An object in a library.
   *
   * @param data empty in a thin library
   * @param indexed the names that the library's index lists for it, which is all that is known of
   *     bitcode
   */
  public record Member(String name, Bytes data, List<String> indexed) {}

  private Library() {}

  public static List<Member> members(Bytes file) {
    boolean thin = file.u8(2) == 't';
    var members = new ArrayList<Member>();
    Map<Long, List<String>> index = Map.of();
    Bytes longNames = Bytes.EMPTY;
    for (var in = new Cursor(file, MAGIC); in.remaining() >= HEADER; in.align(2)) {
      long position = in.position();
      String name = in.paddedString(16).strip();
      long size = number(in.skip(32).paddedString(10));
      boolean table = name.startsWith("/") && !name.matches("/[0-9]+");
      Bytes data = in.skip(2).take(thin && !table ? 0 : size);
      if (name.equals("/") && position == MAGIC) {
        index = readIndex(new Cursor(data, 0, true));
      } else if (name.equals("//")) {
        longNames = data;
      } else if (name.startsWith("#1/")) {
        int length = (int) Math.min(number(name.substring(3)), 4096);
        members.add(
            new Member(new Cursor(data, 0).paddedString(length), data.from(length), List.of()));
      } else if (!table) {
        name = name.startsWith("/") ? longName(longNames.from(number(name.substring(1)))) : name;
        members.add(
            new Member(name.replaceFirst("/$", ""), data, index.getOrDefault(position, List.of())));
      }
    }
    return members;
  }

  private static Map<Long, List<String>> readIndex(Cursor in) {
    var offsets = new Cursor(in.take(4 * in.u32()), 0, true);
    var index = new HashMap<Long, List<String>>();
    while (offsets.hasMore()) {
      index.computeIfAbsent(offsets.u32(), _ -> new ArrayList<>()).add(in.cString());
    }
    return index;
  }

  private static String longName(Bytes from) {
    return new Cursor(from, 0).paddedString((int) Math.min(from.size(), 1024)).split("\n", 2)[0];
  }

  private static long number(String field) {
    try {
      return Long.parseUnsignedLong(field.strip());
    } catch (NumberFormatException _) {
      throw new MalformedData("corrupt: a library member has no size");
    }
  }
}
