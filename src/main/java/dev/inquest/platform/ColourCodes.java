package dev.inquest.platform;

import java.util.regex.Pattern;

/** The control sequences by which a program colours its output on a terminal. */
public final class ColourCodes {
  public static final String REGEX = "\\e\\[[0-?]{0,40}[@-~]";
  private static final Pattern PATTERN = Pattern.compile(REGEX);

  private ColourCodes() {}

  public static String strip(String text) {
    return text.indexOf('\033') < 0 ? text : PATTERN.matcher(text).replaceAll("");
  }
}
