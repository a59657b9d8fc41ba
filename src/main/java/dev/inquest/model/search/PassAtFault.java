package dev.inquest.model.search;

import org.jspecify.annotations.Nullable;

/**
 * Where in a compiler a failure arises.
 *
 * @param pass null when only the stage is known
 * @param exposedBy the optional pass without which a required {@code pass} does not fail
 * @param complaint the verifier's, when the fault is to leave broken IR
 * @param wrongCode whether it writes wrong code, and does not crash or hang
 */
public record PassAtFault(
    Stage stage,
    @Nullable Pass pass,
    @Nullable Pass exposedBy,
    @Nullable String complaint,
    boolean wrongCode)
    implements Conclusion {
  public enum Stage {
    FRONT_END("the front end"),
    MIR_OPTIMISER("the MIR optimiser"),
    OPTIMISER("the optimiser"),
    BACK_END("the back end"),
    /** The optimiser or the back end. */
    AFTER_FRONT_END("a stage after the front end"),
    THIN_LINK("ThinLTO's link-time analysis"),
    LINK_TIME("link-time optimisation (LTO)"),
    LINKER("the linker");

    private final String title;

    Stage(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  public PassAtFault(
      Stage stage, @Nullable Pass pass, @Nullable Pass exposedBy, @Nullable String complaint) {
    this(stage, pass, exposedBy, complaint, false);
  }

  public static PassAtFault wrongCode(Stage stage, @Nullable Pass pass, @Nullable Pass exposedBy) {
    return new PassAtFault(stage, pass, exposedBy, null, true);
  }

  public static PassAtFault in(Stage stage, @Nullable Pass pass) {
    return new PassAtFault(stage, pass, null, null);
  }

  /** The pass and what it ran on, or else the stage. */
  public String culprit() {
    return pass == null ? stage.title : pass.title();
  }
}
