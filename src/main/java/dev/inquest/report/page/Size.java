package dev.inquest.report.page;

import java.util.ArrayList;
import java.util.List;

/** How much of some blocks is shown. Each cut is marked where it is made. */
public enum Size {
  /** More than anybody reads. */
  FULL(2000, 20_000),
  SHORT(80, 1000),
  BRIEF(24, 240),
  LEAST(12, 100),
  NONE(0, 0);

  private static final int KEPT_AT_ENDS = 3;

  private final int lines;
  private final int width;

  Size(int lines, int width) {
    this.lines = lines;
    this.width = width;
  }

  public List<Block> cut(List<Block> blocks) {
    if (this == NONE) {
      return List.of();
    }
    List<Block> kept = new ArrayList<>(first(blocks).stream().map(this::cut).toList());
    if (blocks.size() > lines) {
      kept.add(Block.Paragraph.of(Inline.words(gap(blocks.size() - lines))));
    }
    return kept;
  }

  private Block cut(Block block) {
    return switch (block) {
      case Block.Heading _ -> block;
      case Block.Paragraph(var runs) -> new Block.Paragraph(clip(runs));
      case Block.Bullets(var items) ->
          new Block.Bullets(
              first(items).stream().map(i -> new Block.Item(i.label(), clip(i.runs()))).toList());
      case Block.Table(var rows) -> new Block.Table(first(rows).stream().map(this::clip).toList());
      case Block.Code code -> cut(code);
      case Block.Fold(String summary, var blocks) -> new Block.Fold(summary, cut(blocks));
    };
  }

  /** Keeps the first lines, those from the focus on, and the last. */
  private Block.Code cut(Block.Code code) {
    List<String> all = code.text().lines().toList();
    var kept = new ArrayList<>(all);
    if (all.size() > lines) {
      int tail = all.size() - KEPT_AT_ENDS;
      int head = lines / 3;
      int room = lines - head - KEPT_AT_ENDS;
      int from = Math.clamp(code.focus() - 1L, head, tail - room);
      kept = new ArrayList<>(all.subList(0, head));
      if (from > head) {
        kept.add(gap(from - head));
      }
      kept.addAll(all.subList(from, from + room));
      if (from + room < tail) {
        kept.add(gap(tail - from - room));
      }
      kept.addAll(all.subList(tail, all.size()));
    }
    kept.replaceAll(line -> Printable.clip(line, width));
    return new Block.Code(code.language(), String.join("\n", kept), code.focus());
  }

  private static String gap(int count) {
    return "[... " + count + (count == 1 ? " line" : " lines") + " cut ...]";
  }

  private List<Inline> clip(List<Inline> runs) {
    return runs.stream().map(run -> run.clipped(width)).toList();
  }

  private <T> List<T> first(List<T> items) {
    return items.subList(0, Math.min(items.size(), lines));
  }
}
