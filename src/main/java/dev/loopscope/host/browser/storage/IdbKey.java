package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** https://w3c.github.io/IndexedDB/#key-construct */
record IdbKey(Type type, double number, String text, List<IdbKey> subkeys)
    implements Comparable<IdbKey> {
  /** The key types, in ascending sort order. */
  enum Type {
    NUMBER,
    DATE,
    STRING,
    ARRAY
  }

  private static final int MAX_ARRAY_DEPTH = 100;
  private static final Comparator<IdbKey> COMPARATOR =
      Comparator.comparing(IdbKey::type)
          .thenComparingDouble(IdbKey::number)
          .thenComparing(IdbKey::text)
          .thenComparing(key -> key.subkeys.toArray(IdbKey[]::new), Arrays::compare);

  static IdbKey of(double number) {
    return new IdbKey(Type.NUMBER, number + 0.0, "", List.of());
  }

  /** Converts {@code value} to a key. Returns empty if it is not a valid key. */
  static Optional<IdbKey> of(JsValue value) {
    return of(value, 0);
  }

  private static Optional<IdbKey> of(JsValue value, int depth) {
    if (value.isString()) {
      return Optional.of(new IdbKey(Type.STRING, 0, value.asString(), List.of()));
    }
    if (value.isArray() && depth < MAX_ARRAY_DEPTH) {
      List<IdbKey> subkeys =
          value.asList().stream().flatMap(element -> of(element, depth + 1).stream()).toList();
      return Optional.of(new IdbKey(Type.ARRAY, 0, "", subkeys))
          .filter(key -> subkeys.size() == value.asList().size());
    }
    if (BuiltInObjectType.DATE.isInstance(value.getRaw())) {
      return Optional.of(new IdbKey(Type.DATE, value.asNumber(), "", List.of()))
          .filter(key -> !Double.isNaN(key.number));
    }
    if (BinaryDataConverter.getByteView(value.getRaw()).isPresent()) {
      throw value.getRealm().getAgent().abortAsUnsupported("IndexedDB: binary keys");
    }
    return value.isNumber() && !Double.isNaN(value.asNumber())
        ? Optional.of(of(value.asNumber()))
        : Optional.empty();
  }

  /** Evaluates {@code keyPath}, such as {@code address.city}, on {@code value}. */
  static JsValue evaluateKeyPath(JsValue value, JsValue keyPath) {
    if (keyPath.isArray()) {
      return value
          .getRealm()
          .toJsValue(
              keyPath.asList().stream()
                  .map(keyPathItem -> evaluateKeyPath(value, keyPathItem))
                  .toList());
    }
    JsValue currentValue = value;
    for (String identifier :
        keyPath.asString().isEmpty() ? new String[0] : keyPath.asString().split("\\.", -1)) {
      currentValue = currentValue.get(identifier);
    }
    return currentValue;
  }

  JsValue toJsValue(Realm realm) {
    return switch (type) {
      case NUMBER -> realm.toJsValue(number);
      case DATE -> realm.getIntrinsic("Date").newInstance(number);
      case STRING -> realm.toJsValue(text);
      case ARRAY ->
          realm.toJsValue(subkeys.stream().map(element -> element.toJsValue(realm)).toList());
    };
  }

  @Override
  public int compareTo(IdbKey other) {
    return COMPARATOR.compare(this, other);
  }
}
