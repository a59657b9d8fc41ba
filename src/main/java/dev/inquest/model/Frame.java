package dev.inquest.model;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One frame of a stack. Each inlined call is a frame of its own.
 *
 * @param module its path or name, as reported
 * @param offset from the module's base, as reported
 * @param function the full demangled name
 * @param mangled the linker's name, when it is known and differs
 * @param functionOffset from the start of the function, when the report gives it
 * @param returnAddress whether the address is that after a call, so that a lookup must step back
 * @param reported the frame as it was before symbols named it; null if they have not
 * @param variables empty unless the user has asked a debugger for them
 */
public record Frame(
    @Nullable Long address,
    @Nullable String module,
    @Nullable Long offset,
    @Nullable String function,
    @Nullable String mangled,
    @Nullable Long functionOffset,
    @Nullable Location location,
    boolean inlined,
    boolean returnAddress,
    Origin origin,
    Naming naming,
    @Nullable Span span,
    @Nullable Frame reported,
    List<Variable> variables) {

  /** A gap is stored as a frame with such a name. */
  private static final Pattern GAP = Pattern.compile("\\[(\\d{1,8}) frames left out]");

  /** Ends the name of a function that the text gives only the start of. */
  public static final String CUT = "\u2026";

  /** How the frame was found. */
  public enum Origin {
    REPORTED,
    REGISTERS,
    UNWIND_TABLE,
    FRAME_POINTER,
    /** A guess from the stack's contents. It never enters blame or a signature. */
    SCAN
  }

  /** Where the frame's name and line came from. */
  public enum Naming {
    REPORTED,
    SYMBOLS,
    /** From a file that could not be proved to be the module that crashed. */
    UNCHECKED_SYMBOLS
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Stands for the middle of a stack that is too deep to keep. */
  public static Frame gap(int frames) {
    return builder().function("[" + frames + " frames left out]").build();
  }

  /** How many frames this stands for if it is a {@link #gap}, and else 0. */
  public int leftOut() {
    Matcher gap =
        address == null && function != null && function.startsWith("[")
            ? GAP.matcher(function)
            : null;
    return gap != null && gap.matches() ? Integer.parseInt(gap.group(1)) : 0;
  }

  public Builder toBuilder() {
    return new Builder()
        .address(address)
        .module(module)
        .offset(offset)
        .function(function)
        .mangled(mangled)
        .functionOffset(functionOffset)
        .location(location)
        .inlined(inlined)
        .returnAddress(returnAddress)
        .origin(origin)
        .naming(naming)
        .span(span)
        .reported(reported)
        .variables(variables);
  }

  public @Nullable String moduleName() {
    return module == null ? null : ForeignPaths.fileName(module);
  }

  /** The best that can be said of the frame: its function, else module and offset, else address. */
  public String label() {
    if (function != null) {
      return function;
    }
    if (module != null && offset != null) {
      return moduleName() + "+0x" + Long.toHexString(offset);
    }
    return address == null ? "(unknown)" : "0x" + Long.toHexString(address);
  }

  public static final class Builder {
    private @Nullable Long address;
    private @Nullable String module;
    private @Nullable Long offset;
    private @Nullable String function;
    private @Nullable String mangled;
    private @Nullable Long functionOffset;
    private @Nullable Location location;
    private boolean inlined;
    private boolean returnAddress;
    private Origin origin = Origin.REPORTED;
    private Naming naming = Naming.REPORTED;
    private @Nullable Span span;
    private @Nullable Frame reported;
    private List<Variable> variables = List.of();

    private Builder() {}

    public Builder address(@Nullable Long value) {
      address = value;
      return this;
    }

    public Builder module(@Nullable String value) {
      module = value;
      return this;
    }

    public Builder offset(@Nullable Long value) {
      offset = value;
      return this;
    }

    public Builder function(@Nullable String value) {
      function = value;
      return this;
    }

    public Builder mangled(@Nullable String value) {
      mangled = value;
      return this;
    }

    public Builder functionOffset(@Nullable Long value) {
      functionOffset = value;
      return this;
    }

    public Builder location(@Nullable Location value) {
      location = value;
      return this;
    }

    public Builder inlined(boolean value) {
      inlined = value;
      return this;
    }

    public Builder returnAddress(boolean value) {
      returnAddress = value;
      return this;
    }

    public Builder origin(Origin value) {
      origin = value;
      return this;
    }

    public Builder naming(Naming value) {
      naming = value;
      return this;
    }

    public Builder span(@Nullable Span value) {
      span = value;
      return this;
    }

    public Builder reported(@Nullable Frame value) {
      reported = value;
      return this;
    }

    public Builder variables(List<Variable> value) {
      variables = List.copyOf(value);
      return this;
    }

    public Frame build() {
      return new Frame(
          address,
          module,
          offset,
          function,
          mangled,
          functionOffset,
          location,
          inlined,
          returnAddress,
          origin,
          naming,
          span,
          reported,
          variables);
    }
  }
}
