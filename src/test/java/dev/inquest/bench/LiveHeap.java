package dev.inquest.bench;

import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What survives a collection, in bytes.
 *
 * @param pixels in int arrays, where the software renderer keeps its pool of textures
 */
record LiveHeap(long total, long pixels) {
  static LiveHeap now() throws JMException {
    var histogram =
        (String)
            ManagementFactory.getPlatformMBeanServer()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "gcClassHistogram",
                    new Object[] {null},
                    new String[] {String[].class.getName()});
    return new LiveHeap(
        number(histogram, "Total +\\d+ +(\\d+)"), number(histogram, "(\\d+) +\\[I "));
  }

  private static long number(String histogram, String pattern) {
    return Long.parseLong(
        Pattern.compile(pattern).matcher(histogram).results().findFirst().orElseThrow().group(1));
  }

  @Override
  public String toString() {
    return String.format("%.1f + %.1f MB", (total - pixels) / 1e6, pixels / 1e6);
  }
}
