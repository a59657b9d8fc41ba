package dev.inquest.command;

/** What an option is for, in the order in which a reader of a crash report cares. */
public enum Purpose {
  ACTION("Action"),
  TARGET("Target"),
  OPTIMISATION("Optimisation"),
  BACK_END("LLVM options"),
  CODE_GENERATION("Code generation"),
  LANGUAGE("Language"),
  INSTRUMENTATION("Instrumentation"),
  DEBUG_INFO("Debug info"),
  PLUGINS("Tools, plug-ins"),
  FEATURES("Features"),
  INPUTS("Inputs"),
  LINKING("Linking"),
  MACROS("Macros"),
  PATHS("Search paths"),
  DIAGNOSTICS("Diagnostics"),
  OUTPUTS("Outputs"),
  ENVIRONMENT("Environment"),
  OTHER("Other");

  private final String title;

  Purpose(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
