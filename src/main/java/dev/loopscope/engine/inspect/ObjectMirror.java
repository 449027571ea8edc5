package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads guest objects without running a getter, a proxy trap or a patched built-in. */
public final class ObjectMirror {
  private ObjectMirror() {}

  /**
   * Returns the innermost proxy target of {@code value}, or {@code value} if it is not a proxy. For
   * a revoked proxy the result is not a guest object.
   */
  public static Object unwrapProxies(Object value) {
    Object target = value;
    while (target instanceof JSProxyObject proxy) {
      target = proxy.getProxyTarget();
    }
    return target;
  }

  public static @Nullable JSObject getPrototype(JSObject object) {
    return unwrapProxies(object) instanceof JSObject target
            && unwrapProxies(target.getPrototypeOf()) instanceof JSObject prototype
        ? prototype
        : null;
  }

  static @Nullable PropertyDescriptor getOwnProperty(JSObject object, Object key) {
    return unwrapProxies(object) instanceof JSObject target ? target.getOwnProperty(key) : null;
  }

  /** Returns the nearest own or inherited property of {@code object} named {@code key}, or null. */
  static @Nullable PropertyDescriptor findProperty(JSObject object, Object key) {
    for (JSObject holder : getPrototypeChain(object)) {
      PropertyDescriptor property = getOwnProperty(holder, key);
      if (property != null) {
        return property;
      }
    }
    return null;
  }

  /**
   * Returns {@code object} and its prototypes. A proxy in the chain can form a cycle, which ends
   * the list.
   */
  static List<JSObject> getPrototypeChain(JSObject object) {
    List<JSObject> chain = new ArrayList<>(4);
    for (JSObject current = object;
        current != null && !chain.contains(current);
        current = getPrototype(current)) {
      chain.add(current);
    }
    return chain;
  }

  /**
   * Returns the value of the own or inherited data property {@code key}, or {@code undefined} if it
   * is missing or is an accessor.
   */
  public static Object getDataProperty(JSObject object, Object key) {
    PropertyDescriptor property =
        findProperty(object, key instanceof String name ? Strings.fromJavaString(name) : key);
    return property != null && property.hasValue() ? property.getValue() : Undefined.instance;
  }

  /**
   * Returns the value of the data property {@code key} if it is a string, otherwise the empty
   * string.
   */
  public static String getStringProperty(JSObject object, Object key) {
    return getDataProperty(object, key) instanceof TruffleString text
        ? text.toJavaStringUncached()
        : "";
  }

  /**
   * Returns the name of the nearest class that {@code object} is an instance of, or null if there
   * is none.
   */
  public static @Nullable String getConstructorName(JSObject object) {
    List<JSObject> chain = getPrototypeChain(object);
    for (JSObject holder : chain) {
      PropertyDescriptor property = getOwnProperty(holder, JSObject.CONSTRUCTOR);
      if (property != null && property.getValue() instanceof JSFunctionObject constructor) {
        String name = getStringProperty(constructor, Strings.NAME);
        if (!name.isEmpty()
            && getDataProperty(constructor, JSObject.PROTOTYPE) instanceof JSObject prototype
            && chain.indexOf(prototype) > 0) {
          return name;
        }
      }
    }
    return null;
  }

  /**
   * Returns the own keys of {@code object}, excluding array and string indices, of which there may
   * be millions.
   */
  public static List<Object> getOwnKeys(JSObject object, boolean includeNonEnumerable) {
    boolean isArrayLike = object instanceof JSArrayObject || object instanceof JSTypedArrayObject;
    List<Object> keys = new ArrayList<>();
    for (Object key : isArrayLike ? object.getShape().getKeyList() : object.ownPropertyKeys()) {
      boolean isElementKey = (isArrayLike || object instanceof JSStringObject) && isIndex(key);
      if (JSRuntime.isPropertyKey(key)
          && !isElementKey
          && (includeNonEnumerable || isEnumerable(object, key))) {
        keys.add(key);
      }
    }
    keys.sort(Comparator.comparing(key -> key instanceof Symbol));
    return keys;
  }

  static boolean isIndex(Object key) {
    return key instanceof TruffleString text && JSRuntime.isArrayIndexString(text);
  }

  static boolean isEnumerable(JSObject object, Object key) {
    if (object instanceof JSModuleNamespaceObject) {
      return key instanceof TruffleString; // Reading the descriptor throws in the TDZ.
    }
    if (key.equals(JSError.STACK_NAME) && object.getShape().hasProperty(key)) {
      return JSProperty.isEnumerable(
          object.getShape().getProperty(key)); // Avoids formatting the stack.
    }
    PropertyDescriptor property = getOwnProperty(object, key);
    return property != null && property.getEnumerable();
  }

  /**
   * Returns the first index at or after {@code startIndex} that has an element, or the length of
   * {@code array} if there is none.
   */
  static long findNextElementIndex(JSArrayObject array, long startIndex) {
    long length = JSArray.arrayGetLength(array);
    if (array.hasOwnProperty(startIndex)) {
      return startIndex;
    }
    long nextIndex = Math.min(length, array.getArrayType().nextElementIndex(array, startIndex));
    for (Object key : array.getShape().getKeyList()) {
      long index = isIndex(key) ? Long.parseLong(key.toString()) : -1;
      nextIndex = index > startIndex ? Math.min(nextIndex, index) : nextIndex;
    }
    return nextIndex;
  }

  static boolean isError(JSObject object) {
    return object instanceof JSErrorObject
        || getPrototypeChain(object).indexOf(JSRealm.get(null).getErrorPrototype(JSErrorType.Error))
            > 0;
  }

  /**
   * Returns the description of {@code object} if its peer is {@link Inspectable}, otherwise null.
   */
  public static @Nullable HostObjectDescription getHostDescription(JSObject object) {
    return JSDynamicObject.getOrNull(object, ValueInspector.PEER_KEY) instanceof Inspectable peer
        ? peer.describeObject()
        : null;
  }

  /** Returns the primitive value of a wrapper object, or null for any other {@code value}. */
  public static @Nullable Object unboxPrimitive(Object value) {
    return switch (value) {
      case JSNumberObject wrapper -> wrapper.getNumber();
      case JSStringObject wrapper -> wrapper.getString();
      case JSBooleanObject wrapper -> wrapper.getBooleanValue();
      case JSBigIntObject wrapper -> wrapper.getBigIntValue();
      case JSSymbolObject wrapper -> wrapper.getSymbol();
      default -> null;
    };
  }

  /**
   * Returns a view of the bytes of {@code buffer} without copying them. The view of a detached
   * buffer is empty.
   */
  public static ByteBuffer getByteBuffer(JSArrayBufferObject buffer) {
    if (buffer.isDetached()) {
      return ByteBuffer.allocate(0);
    }
    return buffer instanceof JSArrayBufferObject.Heap heap
        ? ByteBuffer.wrap(heap.getByteArray(), 0, heap.getByteLength())
        : JSArrayBufferObject.getDirectByteBuffer(buffer).slice(0, buffer.getByteLength());
  }

  /**
   * Converts a field value of a {@link HostObjectDescription} to a guest primitive, a guest object
   * or a nested description.
   */
  static Object toGuestValue(@Nullable Object fieldValue) {
    if (fieldValue == null) {
      return Null.instance;
    }
    return switch (fieldValue) {
      case String text -> Strings.fromJavaString(text);
      case List<?> items -> HostObjectDescription.ofList("", items);
      case Map<?, ?> fields -> {
        HostObjectDescription description = HostObjectDescription.ofObject("");
        fields.forEach((key, value) -> description.addField(key.toString(), value));
        yield description;
      }
      default -> fieldValue;
    };
  }
}
