package dev.inquest.model;

/** An argument or local of a frame, as the user's debugger printed it. It may hold secrets. */
public record Variable(String name, String type, String value) {}
