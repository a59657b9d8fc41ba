package dev.inquest.model.search;

/**
 * A compiler that is about to be fetched, for the user to agree to.
 *
 * @param bytes 0 when the source cannot tell beforehand
 */
public record Download(String compiler, String source, long bytes) {
  public String text() {
    String size = bytes == 0 ? "size not known beforehand" : Math.ceilDiv(bytes, 1 << 20) + " MiB";
    return compiler + " from " + source + " (" + size + ")";
  }
}
