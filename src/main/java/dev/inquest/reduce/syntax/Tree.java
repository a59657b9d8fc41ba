package dev.inquest.reduce.syntax;

import dev.inquest.platform.Folders;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterC;
import org.treesitter.TreeSitterCpp;
import org.treesitter.TreeSitterRust;

/** tree-sitter's syntax tree, over our tokens. */
public final class Tree {
  private static final int DEEPEST = 400;

  /**
   * A named node.
   *
   * @param field its role in its parent, or empty
   */
  public record Node(String type, String field, TokenRange range, List<Node> children) {}

  private final TSParser parser = new TSParser();

  private Tree(Grammar grammar) {
    parser.setLanguage(
        switch (grammar) {
          case C -> new TreeSitterC();
          case RUST -> new TreeSitterRust();
          case CPP, PLAIN -> new TreeSitterCpp();
        });
  }

  /** Empty where tree-sitter has no native library, as on Windows for Arm. */
  public static Optional<Tree> of(Grammar grammar) {
    System.getProperties()
        .putIfAbsent(
            "tree-sitter-lib", Folders.current().cache().resolve("tree-sitter").toString());
    try {
      return Optional.of(new Tree(grammar));
    } catch (LinkageError _) {
      return Optional.empty();
    }
  }

  public boolean parses(Code code) {
    return !treeOf(code).getRootNode().hasError();
  }

  public Node parse(Code code) {
    int[] starts = new int[code.size()];
    Arrays.setAll(starts, code.layout()::offset);
    TSTree tree = treeOf(code);
    try {
      return read(new TSTreeCursor(tree.getRootNode()), starts, 0);
    } finally {
      // The native tree is freed with this object, which the cursor may not hold.
      Reference.reachabilityFence(tree);
    }
  }

  private TSTree treeOf(Code code) {
    // As ASCII, so that its offsets in bytes are ours in characters.
    char[] text = code.layout().text().toCharArray();
    for (int i = 0; i < text.length; i++) {
      text[i] = text[i] == 0 || text[i] > 127 ? 'x' : text[i];
    }
    return parser.parseString(null, new String(text));
  }

  private static Node read(TSTreeCursor cursor, int[] starts, int depth) {
    TSNode node = cursor.currentNode();
    String field = Objects.requireNonNullElse(cursor.currentFieldName(), "");
    var range =
        new TokenRange(
            tokenFrom(starts, node.getStartByte()), tokenFrom(starts, node.getEndByte()) - 1);
    var children = new ArrayList<Node>();
    if (range.size() > 1 && depth < DEEPEST && cursor.gotoFirstChild()) {
      do {
        if (cursor.currentNode().isNamed()) {
          children.add(read(cursor, starts, depth + 1));
        }
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    children.removeIf(child -> child.range().size() == 0);
    return new Node(node.getType(), field, range, children);
  }

  private static int tokenFrom(int[] starts, int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found < 0 ? -found - 1 : found;
  }
}
