package dev.inquest.model.search;

/** What the command did when it was first run, where that is the whole answer. */
public record Tried(String compiler, Judgement judgement) implements Conclusion {}
