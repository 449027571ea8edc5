package dev.loopscope.host.fixes;

import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.snippet.EditDistance;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rejects the undeclared names for which a stub would hide the real cause of an error. */
record StubNameFilter(Realm realm, Set<String> declaredNames) {
  /** The functions of module systems, well-known libraries and test runners. */
  private static final Pattern LIBRARY_NAME_PATTERN =
      Pattern.compile(
          "require|define|importScripts|[$_]|jQuery|axios|express|moment|dayjs|promisify|"
              + "describe|it|test|expect|assert|(?:before|after)(?:Each|All)|use[A-Z]\\w*");

  private static final List<String> COMMON_GLOBAL_NAMES =
      List.of(
          ("setTimeout setInterval setImmediate clearTimeout clearInterval queueMicrotask fetch "
                  + "requestAnimationFrame require parseInt parseFloat alert")
              .split(" "));

  private static final int MIN_LENGTH_FOR_ONE_EDIT = 4;
  private static final int MIN_LENGTH_FOR_TWO_EDITS = 12;

  boolean needsStub(String name) {
    return !LIBRARY_NAME_PATTERN.matcher(name).matches()
        && !HostInterface.isGlobalOfAnyHost(name)
        && !realm.getGlobalObject().hasProperty(name)
        && Stream.concat(declaredNames.stream(), COMMON_GLOBAL_NAMES.stream())
            .noneMatch(knownName -> isTypoOf(name, knownName));
  }

  /** Numbered names, such as {@code step1} and {@code step2} or {@code taskA}, are not typos. */
  private static boolean isTypoOf(String name, String knownName) {
    if (name.equalsIgnoreCase(knownName)) {
      return true;
    }
    if (removeOrdinal(name).equals(removeOrdinal(knownName))
        || name.length() < MIN_LENGTH_FOR_ONE_EDIT) {
      return false;
    }
    String lowerName = name.toLowerCase(Locale.ROOT);
    String lowerKnownName = knownName.toLowerCase(Locale.ROOT);
    boolean isAnagram =
        Arrays.equals(
            lowerName.chars().sorted().toArray(), lowerKnownName.chars().sorted().toArray());
    return EditDistance.compute(lowerName, lowerKnownName)
        <= (isAnagram || name.length() >= MIN_LENGTH_FOR_TWO_EDITS ? 2 : 1);
  }

  private static String removeOrdinal(String name) {
    return name.replaceFirst("(?:\\d+|[A-Z])$", "");
  }
}
