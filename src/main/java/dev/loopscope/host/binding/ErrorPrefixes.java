package dev.loopscope.host.binding;

/** The prefixes that Chromium's bindings add to the error messages of a Web API. */
public final class ErrorPrefixes {
  private ErrorPrefixes() {}

  /** Returns the prefix for an error thrown by {@code methodName} of {@code interfaceName}. */
  public static String formatForMethod(String methodName, String interfaceName) {
    return "Failed to execute '" + methodName + "' on '" + interfaceName + "': ";
  }

  /** Returns the prefix for an error thrown by the constructor of {@code interfaceName}. */
  public static String formatForConstructor(String interfaceName) {
    return "Failed to construct '" + interfaceName + "': ";
  }
}
