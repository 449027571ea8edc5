package dev.loopscope.host.packages;

import java.util.ArrayDeque;

/** Operations on the absolute, slash-separated paths of the simulated hosts. */
public final class ModulePaths {
  private ModulePaths() {}

  /**
   * Resolves {@code path} against {@code directory} to an absolute path without {@code .} or {@code
   * ..} segments.
   */
  public static String resolvePath(String directory, String path) {
    var segments = new ArrayDeque<String>();
    for (String segment : (path.startsWith("/") ? path : directory + "/" + path).split("/", -1)) {
      if (segment.equals("..")) {
        segments.pollLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return "/" + String.join("/", segments);
  }

  public static String getParentDirectory(String path) {
    return resolvePath(path, "..");
  }

  /** Returns whether {@code specifier} is a relative or absolute path, as opposed to a name. */
  public static boolean isPathSpecifier(String specifier) {
    return specifier.matches("(?s)\\.{1,2}|\\.{0,2}/.*");
  }
}
