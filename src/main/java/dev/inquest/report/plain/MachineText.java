package dev.inquest.report.plain;

import dev.inquest.dump.code.MachineState;
import dev.inquest.model.Location;
import dev.inquest.report.page.Printable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A frame's code, registers and stack words, and memory, as lines of a fixed width. */
public final class MachineText {
  private static final int CODE_WIDTH = 38;
  private static final int ROW = 16;

  private MachineText() {}

  /** {@code remark} goes beside the instruction that the frame stands at. */
  public static List<String> code(MachineState state, String remark) {
    var lines = new ArrayList<String>();
    Location last = null;
    for (MachineState.Line line : state.code()) {
      Location place = line.location();
      String notes =
          Stream.of(
                  line.current() ? remark : "",
                  line.target(),
                  place == null || place.equals(last) ? "" : place.brief())
              .filter(note -> !note.isEmpty())
              .collect(Collectors.joining(", "));
      last = place;
      String text =
          notes.isEmpty()
              ? line.text()
              : StringUtils.rightPad(line.text(), CODE_WIDTH) + " ; " + notes;
      lines.add(
          Printable.line(
              (line.current() ? "=> 0x" : "   0x")
                  + Long.toHexString(line.address())
                  + "  "
                  + text));
    }
    return lines;
  }

  public static List<String> words(List<MachineState.Word> words) {
    int width = words.stream().mapToInt(word -> word.name().length()).max().orElse(1);
    return words.stream()
        .map(
            word ->
                Printable.line(
                        StringUtils.rightPad(word.name(), width)
                            + StringUtils.leftPad("0x" + Long.toHexString(word.value()), 20)
                            + "  "
                            + word.meaning())
                    .stripTrailing())
        .toList();
  }

  public static List<String> memory(long address, byte[] bytes) {
    var lines = new ArrayList<String>();
    for (int at = 0; at < bytes.length; at += ROW) {
      int end = Math.min(bytes.length, at + ROW);
      var text = new StringBuilder();
      for (int i = at; i < end; i++) {
        text.append(bytes[i] >= ' ' && bytes[i] < 0x7f ? (char) bytes[i] : '.');
      }
      lines.add(
          Long.toHexString(address + at)
              + "  "
              + StringUtils.rightPad(HexFormat.ofDelimiter(" ").formatHex(bytes, at, end), 3 * ROW)
              + " "
              + text);
    }
    return lines;
  }
}
