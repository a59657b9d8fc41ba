package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.dwarf.Sections.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The source files of a line table. Most are never asked for, so paths are built on demand. */
final class FileTable {
  // Values of DW_LNCT_.
  private static final int PATH = 1;
  private static final int FOLDER_INDEX = 2;

  private record Item(int form, long name, long folder) {}

  private final Unit unit;

  /** Before DWARF 5, the numbers of files and folders start at 1. */
  private int first;

  private List<Item> folders = List.of();
  private List<Item> files = List.of();
  private final Map<Long, String> paths = new HashMap<>();

  FileTable(Unit unit) {
    this.unit = unit;
  }

  void read(Cursor in, Forms forms) {
    first = forms.version() >= 5 ? 0 : 1;
    folders = first == 0 ? readDescribed(in, forms) : readPlain(in, false);
    files = first == 0 ? readDescribed(in, forms) : readPlain(in, true);
  }

  private static List<Item> readPlain(Cursor in, boolean areFiles) {
    var items = new ArrayList<Item>();
    for (long name = in.position(); in.u8() != 0; name = in.position()) {
      in.skipCString();
      items.add(new Item(Forms.STRING, name, areFiles ? in.uleb() : 0));
      if (areFiles) {
        in.uleb(); // Time and size.
        in.uleb();
      }
    }
    return items;
  }

  private static List<Item> readDescribed(Cursor in, Forms forms) {
    int[] layout = new int[2 * in.u8()];
    for (int i = 0; i < layout.length; i++) {
      layout[i] = (int) in.uleb();
    }
    var items = new ArrayList<Item>();
    for (long count = in.uleb(); count > 0; count--) {
      long start = in.position();
      int form = 0;
      long name = 0;
      long folder = 0;
      for (int i = 0; i < layout.length; i += 2) {
        long value = forms.read(layout[i + 1], in);
        if (layout[i] == PATH) {
          form = layout[i + 1];
          name = value;
        } else if (layout[i] == FOLDER_INDEX) {
          folder = value;
        }
      }
      if (in.position() == start) {
        throw new MalformedData("corrupt: a line table's files have no names");
      }
      items.add(new Item(form, name, folder));
    }
    return items;
  }

  @Nullable String path(long number) {
    if (number < first || number - first >= files.size()) {
      return null;
    }
    return paths.computeIfAbsent(number, _ -> path(files.get((int) number - first)));
  }

  private String path(Item file) {
    long index = file.folder - first;
    String folder = index >= 0 && index < folders.size() ? name(folders.get((int) index)) : "";
    // In DWARF 5, the first folder is the compiler's working folder itself.
    if (index != 0 || first == 1) {
      folder =
          join(Objects.requireNonNullElse(unit.string(unit.root, Attribute.COMP_DIR), ""), folder);
    }
    return join(folder, name(file));
  }

  private String name(Item item) {
    return Objects.requireNonNullElse(unit.string(item.form, item.name, Part.LINE), "");
  }

  private static String join(String folder, String name) {
    boolean absolute = name.startsWith("/") || name.startsWith("\\") || name.startsWith(":", 1);
    if (absolute || folder.isEmpty()) {
      return name;
    }
    return name.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
