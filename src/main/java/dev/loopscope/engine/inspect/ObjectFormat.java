package dev.loopscope.engine.inspect;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The prefix, delimiters and internal entries with which an object's properties are formatted.
 *
 * @param base the text before the braces, or the entire output if there are no properties: a
 *     function's name or an error's stack
 * @param body supplies the entries that precede the properties, or null if the object has none
 * @param isNumber for an array, tests whether the element at an index is a number; otherwise null
 */
record ObjectFormat(
    String base,
    String openDelimiter,
    String closeDelimiter,
    @Nullable Supplier<List<String>> body,
    @Nullable IntPredicate isNumber) {

  static ObjectFormat ofBase(String base) {
    return new ObjectFormat(base, "{", "}", null, null);
  }

  static ObjectFormat ofBraces(String prefix, @Nullable Supplier<List<String>> body) {
    return new ObjectFormat("", prefix + "{", "}", body, null);
  }

  static ObjectFormat ofBrackets(
      String prefix, @Nullable Supplier<List<String>> body, IntPredicate isNumber) {
    return new ObjectFormat("", prefix + "[", "]", body, isNumber);
  }
}
