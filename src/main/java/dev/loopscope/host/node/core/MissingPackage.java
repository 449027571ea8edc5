package dev.loopscope.host.node.core;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import dev.loopscope.trace.SourceSpan;
import java.util.Optional;

/** The peer of the error that Node throws because the package {@code name} is not installed. */
public record MissingPackage(String name, SourceSpan requestSpan) {
  /** Two-letter packages such as {@code ws} and {@code qs} are not typos of {@code fs}. */
  private static final int MIN_TYPO_LENGTH = 3;

  /** Returns the message, which suggests a built-in module if the name is one edit from it. */
  public LocalizableText getDescription() {
    return findSimilarBuiltIn()
        .map(builtIn -> PackageText.MISSING_NEAR_BUILT_IN.withArguments(name, builtIn))
        .orElseGet(() -> PackageText.MISSING.withArguments(name));
  }

  public Optional<String> findSimilarBuiltIn() {
    return BuiltInModuleNames.NODE_MODULE_NAMES.stream()
        .filter(
            builtIn ->
                builtIn.equalsIgnoreCase(name)
                    || (name.length() >= MIN_TYPO_LENGTH && isOneEditApart(name, builtIn)))
        .findFirst();
  }

  /** An edit inserts, deletes or replaces one character, or transposes two. */
  private static boolean isOneEditApart(String first, String second) {
    int start = 0;
    int firstEnd = first.length();
    int secondEnd = second.length();
    while (start < Math.min(firstEnd, secondEnd) && first.charAt(start) == second.charAt(start)) {
      start++;
    }
    while (start < Math.min(firstEnd, secondEnd)
        && first.charAt(firstEnd - 1) == second.charAt(secondEnd - 1)) {
      firstEnd--;
      secondEnd--;
    }
    return Math.max(firstEnd, secondEnd) - start == 1
        || (firstEnd == start + 2
            && secondEnd == firstEnd
            && first.charAt(start) == second.charAt(start + 1)
            && first.charAt(start + 1) == second.charAt(start));
  }
}
