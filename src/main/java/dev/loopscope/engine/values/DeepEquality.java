package dev.loopscope.engine.values;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.CollectionEntries;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ObjectMirror;
import dev.loopscope.engine.inspect.ValueInspector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The comparisons of https://nodejs.org/docs/latest-v22.x/api/assert.html#comparison-details. */
public final class DeepEquality {
  private record Pair(Object left, Object right) {}

  private final boolean strict;

  /**
   * The pairs currently being compared. Revisiting a pair indicates a cycle, which is treated as
   * equal.
   */
  private final Set<Pair> pairsInProgress = new HashSet<>();

  private DeepEquality(boolean strict) {
    this.strict = strict;
  }

  public static boolean isDeepEqual(Object left, Object right, boolean strict) {
    return new DeepEquality(strict).areEqual(left, right);
  }

  /**
   * Compares with {@code Object.is} if {@code strict}, otherwise with {@code ==} and NaN equal to
   * itself.
   */
  public static boolean isShallowEqual(Object left, Object right, boolean strict) {
    return JSRuntime.isSameValue(left, right) || (!strict && JSRuntime.equal(left, right));
  }

  private boolean areEqual(Object left, Object right) {
    boolean areBothObjects = left instanceof JSObject && right instanceof JSObject;
    if (!areBothObjects || left == right || JSRuntime.isCallable(left)) {
      return left instanceof JSObject == right instanceof JSObject
          && isShallowEqual(left, right, strict);
    }
    Pair pair = new Pair(left, right);
    if (!pairsInProgress.add(pair)) {
      return true;
    }
    JSObject leftObject = (JSObject) left;
    JSObject rightObject = (JSObject) right;
    boolean isEqual =
        haveSameType(leftObject, rightObject)
            && haveEqualInternalSlots(leftObject, rightObject)
            && haveEqualOwnProperties(leftObject, rightObject);
    pairsInProgress.remove(pair);
    return isEqual;
  }

  private boolean haveSameType(JSObject left, JSObject right) {
    return (!strict || JSObject.getPrototype(left) == JSObject.getPrototype(right))
        && ((JSObject) ObjectMirror.unwrapProxies(left))
            .getClassName()
            .equals(((JSObject) ObjectMirror.unwrapProxies(right)).getClassName())
        && isShallowEqual(
            JSObject.get(left, Symbol.SYMBOL_TO_STRING_TAG),
            JSObject.get(right, Symbol.SYMBOL_TO_STRING_TAG),
            true);
  }

  private boolean haveEqualInternalSlots(JSObject left, JSObject right) {
    return switch (left) {
      case JSDateObject leftDate ->
          right instanceof JSDateObject rightDate
              && Double.compare(leftDate.getTimeMillis(), rightDate.getTimeMillis()) == 0;
      case JSRegExpObject unused ->
          haveEqualNamedProperties(left, right, "source", "flags", "lastIndex");
      case JSErrorObject unused ->
          haveEqualNamedProperties(left, right, "name", "message", "cause", "errors");
      case JSArrayObject unused -> haveEqualNamedProperties(left, right, "length");
      case JSMapObject leftMap ->
          right instanceof JSMapObject rightMap
              && haveEqualEntries(leftMap.getMap(), rightMap.getMap(), true);
      case JSSetObject leftSet ->
          right instanceof JSSetObject rightSet
              && haveEqualEntries(leftSet.getMap(), rightSet.getMap(), false);
      case JSWeakMapObject unused -> false;
      case JSWeakSetObject unused -> false;
      case JSPromiseObject unused -> false;
      default ->
          BinaryDataConverter.getByteView(left).equals(BinaryDataConverter.getByteView(right))
              && isShallowEqual(
                  requireNonNullElse(ObjectMirror.unboxPrimitive(left), 0),
                  requireNonNullElse(ObjectMirror.unboxPrimitive(right), 0),
                  true)
              && (ObjectMirror.getHostDescription(left) == null
                  || ValueInspector.inspectValue(left, InspectOptions.DEFAULT)
                      .equals(ValueInspector.inspectValue(right, InspectOptions.DEFAULT)));
    };
  }

  private boolean haveEqualNamedProperties(JSObject left, JSObject right, String... names) {
    return Arrays.stream(names)
        .map(Strings::fromJavaString)
        .allMatch(key -> areEqual(JSObject.get(left, key), JSObject.get(right, key)));
  }

  private boolean haveEqualOwnProperties(JSObject left, JSObject right) {
    Set<Object> keys = getEnumerableKeys(left);
    return keys.equals(getEnumerableKeys(right))
        && keys.stream()
            .allMatch(key -> areEqual(JSObject.get(left, key), JSObject.get(right, key)));
  }

  private Set<Object> getEnumerableKeys(JSObject object) {
    return JSObject.ownPropertyKeys(object).stream()
        .filter(
            key ->
                (strict || !(key instanceof Symbol))
                    && JSObject.getOwnProperty(object, key).getEnumerable())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * Returns whether the entries of {@code left} and {@code right} match one-to-one, in any order.
   */
  private boolean haveEqualEntries(JSHashMap left, JSHashMap right, boolean compareValues) {
    List<Map.Entry<Object, Object>> unmatchedEntries = CollectionEntries.copyEntries(right);
    for (Map.Entry<Object, Object> entry : CollectionEntries.copyEntries(left)) {
      OptionalInt matchIndex =
          IntStream.range(0, unmatchedEntries.size())
              .filter(
                  index ->
                      areEqual(entry.getKey(), unmatchedEntries.get(index).getKey())
                          && (!compareValues
                              || areEqual(
                                  entry.getValue(), unmatchedEntries.get(index).getValue())))
              .findFirst();
      if (matchIndex.isEmpty()) {
        return false;
      }
      unmatchedEntries.remove(matchIndex.getAsInt());
    }
    return unmatchedEntries.isEmpty();
  }
}
