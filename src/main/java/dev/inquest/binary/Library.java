package dev.inquest.binary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A static or import library, in GNU's, BSD's or Microsoft's flavour of {@code ar}. Each member has
 * a header in ASCII. The member {@code /} is the symbol index, and {@code //} holds long names; BSD
 * puts a long name, marked {@code #1/LENGTH}, before the member's data.
 */
public final class Library {
  private static final int MAGIC_SIZE = 8;
  private static final int HEADER = 60;

  // Widths of the header's fields.
  private static final int NAME = 16;
  private static final int TIME_OWNER_AND_MODE = 32;
  private static final int SIZE = 10;
  private static final int TERMINATOR = 2;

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
    boolean thin = file.holds(0, "!<thin>");
    var members = new ArrayList<Member>();
    Map<Long, List<String>> index = Map.of();
    Bytes longNames = Bytes.EMPTY;
    for (var in = new Cursor(file, MAGIC_SIZE); in.remaining() >= HEADER; in.align(2)) {
      long position = in.position();
      String name = in.paddedString(NAME).strip();
      long size = number(in.skip(TIME_OWNER_AND_MODE).paddedString(SIZE));
      boolean table = name.startsWith("/") && !name.matches("/[0-9]+");
      Bytes data = in.skip(TERMINATOR).take(thin && !table ? 0 : size);
      if (name.equals("/") && position == MAGIC_SIZE) {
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
