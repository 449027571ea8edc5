package dev.loopscope.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * User-visible text before localization: a resource bundle {@code key} and the {@code arguments}
 * for its placeholders. The prefix of {@code key} before the first dot is the bundle name.
 *
 * <p>Only this package, the trace codec and the localizer read {@code key} and {@code arguments}.
 */
public record LocalizableText(String key, List<String> arguments) {
  /** The key of locale-independent text, such as a function name. */
  public static final String LITERAL_KEY = "";

  public static final LocalizableText EMPTY = ofLiteral("");

  public static LocalizableText ofLiteral(String text) {
    return new LocalizableText(LITERAL_KEY, List.of(text));
  }

  /** Returns whether {@code other} has the same template, regardless of its arguments. */
  public boolean hasSameTemplate(LocalizableText other) {
    return key.equals(other.key);
  }

  /**
   * Encodes this text as an argument of another text: {@code key}, then {@code " LENGTH:VALUE"} for
   * each of {@code arguments}.
   */
  String encodeNested() {
    var encoded = new StringBuilder(key);
    arguments.forEach(
        argument -> encoded.append(' ').append(argument.length()).append(':').append(argument));
    return encoded.toString();
  }

  /**
   * Returns the text that {@link TextKey#withArguments} nested as the argument at {@code
   * argumentIndex}.
   */
  public LocalizableText getNestedText(int argumentIndex) {
    String encoded = arguments.get(argumentIndex);
    int keyLength = encoded.contains(" ") ? encoded.indexOf(' ') : encoded.length();
    var nestedArguments = new ArrayList<String>();
    for (int offset = keyLength; offset < encoded.length(); ) {
      int valueOffset = encoded.indexOf(':', offset) + 1;
      offset = valueOffset + Integer.parseInt(encoded, offset + 1, valueOffset - 1, 10);
      nestedArguments.add(encoded.substring(valueOffset, offset));
    }
    return new LocalizableText(encoded.substring(0, keyLength), List.copyOf(nestedArguments));
  }

  // The codec looks up several texts for each step, and the generated methods are slow until C2
  // compiles them.
  @Override
  public int hashCode() {
    int hash = key.hashCode();
    for (int i = 0; i < arguments.size(); i++) {
      hash = hash * 31 + arguments.get(i).hashCode();
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LocalizableText text
        && key.equals(text.key)
        && arguments.equals(text.arguments);
  }
}
