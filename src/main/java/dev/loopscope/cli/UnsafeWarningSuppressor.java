package dev.loopscope.cli;

import java.lang.reflect.Field;

/**
 * Suppresses the JDK's warning about the memory-access methods of {@code Unsafe} (JEP 498), which
 * JavaFX's rasterizer calls. Only a JVM flag disables the warning, and a plain {@code java -jar}
 * passes none.
 */
final class UnsafeWarningSuppressor {
  private UnsafeWarningSuppressor() {}

  /** Sets the JDK's flag that records that the one-time warning was already printed. */
  static void suppressWarning() {
    try {
      Field warnedField = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
      warnedField.setAccessible(true);
      warnedField.setBoolean(null, true);
    } catch (ReflectiveOperationException e) {
      // Before JDK 24 there is no such warning.
    }
  }
}
