package dev.loopscope.text;

import java.util.Arrays;
import java.util.List;

/**
 * The key of a template in a resource bundle. Each bundle has one enum that implements this
 * interface, with a constant of the same name for each of its properties.
 */
public interface TextKey {
  /** Returns {@code bundleName.PROPERTY_NAME}, the form in which a trace stores the key. */
  String getId();

  /** Returns the text of a template that has no placeholder. */
  default LocalizableText toText() {
    return new LocalizableText(getId(), List.of());
  }

  /**
   * Returns the text with {@code arguments} for its placeholders. An argument for an {@code {@0}}
   * placeholder is itself a {@code TextKey} or a {@link LocalizableText}.
   */
  default LocalizableText withArguments(Object... arguments) {
    var values = new String[arguments.length];
    Arrays.setAll(
        values,
        i ->
            switch (arguments[i]) {
              case TextKey key -> key.getId();
              case LocalizableText text -> text.encodeNested();
              default -> arguments[i].toString();
            });
    return new LocalizableText(getId(), List.of(values));
  }
}
