package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.WorkLimit;

/** Prints a tree, and holds what a node's spelling depends on. */
final class Printer {
  static final int NO_PACK = -1;

  final Output out;
  final WorkLimit budget;

  /** Brackets opened since the innermost template argument list; far below zero outside any. */
  int brackets;

  /** The size of the pack that is being expanded, once the pattern has met one. */
  int packSize;

  int packIndex;
  int openExpansions;

  /** Counts reads of the fields above. A spelling that read none can be copied to another place. */
  int contextUses;

  Printer(Output out, WorkLimit budget) {
    this.out = out;
    this.budget = budget;
  }

  void printRoot(Node root) {
    brackets = Integer.MIN_VALUE / 2;
    packSize = NO_PACK;
    packIndex = 0;
    openExpansions = 0;
    print(root);
  }

  void print(Node node) {
    budget.enter();
    // Most nodes are these two, and a direct call costs less than two virtual ones.
    if (node instanceof Word word) {
      word.left(this);
    } else if (node instanceof CompoundName name) {
      name.left(this);
    } else {
      node.left(this);
      node.right(this);
    }
    budget.leave();
  }

  void left(Node node) {
    budget.enter();
    node.left(this);
    budget.leave();
  }

  void right(Node node) {
    budget.enter();
    node.right(this);
    budget.leave();
  }

  /** With commas. An empty pack takes its comma with it. */
  void list(Node[] items) {
    int start = out.size();
    for (Node item : items) {
      int before = out.size();
      if (before > start) {
        out.add(',').add(' ');
      }
      int itemStart = out.size();
      print(item);
      if (out.size() == itemStart) {
        out.truncate(before);
      }
    }
  }

  void parenthesised(Node[] items) {
    brackets++;
    out.add('(');
    list(items);
    out.add(')');
    brackets--;
  }
}
