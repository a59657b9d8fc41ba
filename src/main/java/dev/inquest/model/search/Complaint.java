package dev.inquest.model.search;

/** What a report says that the compiler does. */
public enum Complaint {
  CRASH("crash"),
  HANG("hang"),
  WRONG_CODE("miscompile");

  private final String id;

  Complaint(String id) {
    this.id = id;
  }

  public String id() {
    return id;
  }
}
