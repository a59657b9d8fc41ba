package dev.inquest.platform;

import java.util.Objects;

/** What this build calls itself. */
public final class Product {
  private Product() {}

  public static String nameAndVersion() {
    return "Inquest "
        + Objects.requireNonNullElse(
            Product.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }
}
