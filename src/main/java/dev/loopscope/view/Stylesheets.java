package dev.loopscope.view;

import static java.util.Objects.requireNonNull;

/** Locates stylesheets on the class path. */
public final class Stylesheets {
  private Stylesheets() {}

  /** Returns the URL of the stylesheet {@code fileName} in the package of {@code resourceClass}. */
  public static String getUrl(Class<?> resourceClass, String fileName) {
    return requireNonNull(resourceClass.getResource(fileName), fileName).toExternalForm();
  }
}
