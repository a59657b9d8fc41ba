package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.RangeIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A line of {@code /proc/PID/maps}. */
record LinuxMapping(long start, long size, boolean executable, String path)
    implements RangeIndex.Ranged {
  private static final int LARGEST_TEXT = 32 << 20;
  private static final Pattern LINE =
      Pattern.compile("(?m)^([0-9a-f]{1,16})-([0-9a-f]{1,16}) ..(.). \\S+ \\S+ \\d+ *(.*)$");

  static List<LinuxMapping> parse(Bytes text) {
    var mappings = new ArrayList<LinuxMapping>();
    var line = LINE.matcher(text.utf8(0, (int) Math.min(text.size(), LARGEST_TEXT)));
    while (line.find()) {
      long start = Long.parseUnsignedLong(line.group(1), 16);
      long end = Long.parseUnsignedLong(line.group(2), 16);
      mappings.add(new LinuxMapping(start, end - start, line.group(3).equals("x"), line.group(4)));
    }
    return mappings;
  }
}
