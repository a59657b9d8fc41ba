package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;
import org.jspecify.annotations.Nullable;

/**
 * {@code scope::name} or {@code name<arguments>}. Substitutions make these recur, so each is
 * spelled once and copied after that.
 */
final class CompoundName extends Node {
  private final Node head;
  private final @Nullable Node member;
  private final Node @Nullable [] arguments;
  private int spelledFrom;
  private int spelledTo;

  CompoundName(Node scope, Node member) {
    head = scope;
    this.member = member;
    arguments = null;
  }

  CompoundName(Node template, Node[] arguments) {
    head = template;
    member = null;
    this.arguments = arguments;
  }

  @Override
  void left(Printer p) {
    if (spelledTo != 0) {
      p.out.repeat(spelledFrom, spelledTo);
      return;
    }
    int from = p.out.size();
    int contextUses = p.contextUses;
    p.print(head);
    if (member != null) {
      p.out.add(':').add(':');
      p.print(member);
    } else if (arguments != null) {
      int outer = p.brackets;
      p.brackets = 0;
      p.out.add('<');
      p.list(arguments);
      p.out.add('>');
      p.brackets = outer;
    }
    // The expansion of an empty pack erases what it printed.
    if (p.contextUses == contextUses && p.openExpansions == 0) {
      spelledFrom = from;
      spelledTo = p.out.size();
    }
  }

  @Override
  Node baseName() {
    Node name = this;
    for (int depth = 0; name instanceof CompoundName compound; depth++) {
      if (depth > WorkLimit.MAX_DEPTH) {
        throw new Refusal();
      }
      name = compound.member == null ? compound.head : compound.member;
    }
    return name.baseName();
  }
}
