package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.Refusal;

/** The standard library's classes that have a two-letter abbreviation. */
final class StdName extends Node {
  private static final String TRAITS = "<char, std::char_traits<char>";
  private static final StdName ALLOCATOR = new StdName("allocator", "allocator", "");
  private static final StdName BASIC_STRING = new StdName("basic_string", "basic_string", "");
  private static final StdName STRING = alias("string", TRAITS + ", std::allocator<char>>");
  private static final StdName ISTREAM = alias("istream", TRAITS + ">");
  private static final StdName OSTREAM = alias("ostream", TRAITS + ">");
  private static final StdName IOSTREAM = alias("iostream", TRAITS + ">");

  private final Word abbreviated;
  private final Word template;

  /** How it is spelled in front of a constructor or destructor. */
  final Word expanded;

  private StdName(String name, String template, String arguments) {
    abbreviated = new Word("std::" + name);
    this.template = new Word(template);
    expanded = new Word("std::" + template + arguments);
  }

  private static StdName alias(String name, String arguments) {
    return new StdName(name, "basic_" + name, arguments);
  }

  static StdName of(int letter) {
    return switch (letter) {
      case 'a' -> ALLOCATOR;
      case 'b' -> BASIC_STRING;
      case 's' -> STRING;
      case 'i' -> ISTREAM;
      case 'o' -> OSTREAM;
      case 'd' -> IOSTREAM;
      default -> throw new Refusal();
    };
  }

  @Override
  void left(Printer p) {
    abbreviated.left(p);
  }

  @Override
  Node baseName() {
    return template;
  }
}
