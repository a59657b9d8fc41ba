package dev.inquest.ui.ir;

import dev.inquest.demangle.Demangler;
import dev.inquest.ir.IrListing;
import dev.inquest.ir.IrListing.Piece;
import dev.inquest.ir.IrToken;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.CodeView.Styled;
import dev.inquest.ui.shell.NameStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** As many rows of a listing as an editor takes without a pause. Any thread may make one. */
record IrPage(IrListing listing, int from, List<List<Piece>> rows, CodeView.Content content) {
  static final int ROWS = 500;

  static IrPage around(IrListing listing, int row, NameStyle style) {
    int from = Math.clamp(row - ROWS / 2, 0, Math.max(0, listing.size() - ROWS));
    var spellings = new HashMap<String, String>();
    UnaryOperator<String> names = name -> spellings.computeIfAbsent(name, _ -> spell(name, style));
    var rows = new ArrayList<List<Piece>>();
    var lines = new ArrayList<CodeView.Line>();
    for (int at = from; at < Math.min(listing.size(), from + ROWS); at++) {
      rows.add(listing.pieces(at, names));
      lines.add(line(listing, at, rows.getLast()));
    }
    return new IrPage(listing, from, rows, CodeView.Content.of(lines));
  }

  /** Only mangled names change: {@code .str.1} is no function with a suffix. */
  static String spell(String name, NameStyle style) {
    return Demangler.demangle(name).isPresent() ? style.spell(name) : name;
  }

  int to() {
    return from + rows.size();
  }

  boolean holds(int row) {
    return from <= row && row < to();
  }

  /** The reference that a column is in or just after. */
  Optional<IrToken> referenceAt(int row, int column) {
    int start = 0;
    for (Piece piece : rows.get(row - from)) {
      int end = start + piece.text().length();
      if (piece.token().isReference() && start <= column && column <= end) {
        return Optional.of(piece.token());
      }
      start = end;
    }
    return Optional.empty();
  }

  /** Where a row mentions a key, each with its usual style. */
  List<Styled> mentions(int row, String key) {
    var found = new ArrayList<Styled>();
    int start = 0;
    for (Piece piece : rows.get(row - from)) {
      int end = start + piece.text().length();
      if (piece.token().isReference()
          && piece.token().key().equals(key)
          && end < CodeView.LONGEST_LINE) {
        found.add(new Styled(start, end, style(listing, row, piece.token())));
      }
      start = end;
    }
    return found;
  }

  private static CodeView.Line line(IrListing listing, int row, List<Piece> pieces) {
    var text = new StringBuilder();
    var styles = new ArrayList<Styled>();
    for (Piece piece : pieces) {
      int start = text.length();
      text.append(piece.text());
      String style = style(listing, row, piece.token());
      if (!styles.isEmpty() && styles.getLast().style().equals(style)) {
        start = styles.removeLast().start();
      }
      styles.add(new Styled(start, text.length(), style));
    }
    return new CodeView.Line(text.toString(), styles);
  }

  private static String style(IrListing listing, int row, IrToken token) {
    return switch (listing.change(row)) {
      case ADDED -> "added";
      case REMOVED -> "removed";
      case KEPT -> listing.isDiff() ? "plain" : style(token);
    };
  }

  private static String style(IrToken token) {
    return switch (token.kind()) {
      case OPCODE -> "keyword";
      case TYPE, NUMBER -> "type";
      case STRING -> "string";
      case GLOBAL -> "name";
      case LABEL -> "emphasis";
      case COMMENT, METADATA -> "comment";
      case KEYWORD, LOCAL, PLAIN -> "plain";
    };
  }
}
