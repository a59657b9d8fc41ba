package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.Refusal;
import java.util.Arrays;

/** A growing array of nodes. Nested lists share one, each from its own mark. */
final class NodeStack {

  private Node[] nodes = new Node[32];
  int size;

  void push(Node node) {
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, size * 2);
    }
    nodes[size++] = node;
  }

  Node get(int index) {
    if (index >= size) {
      throw new Refusal();
    }
    return nodes[index];
  }

  Node[] popFrom(int mark) {
    var popped = new Node[size - mark];
    for (int i = 0; i < popped.length; i++) {
      popped[i] = nodes[mark + i];
    }
    size = mark;
    return popped;
  }
}
