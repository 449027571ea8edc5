package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGlobalObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.VariableScope.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Lists the children of a value, without running a getter, a proxy trap or a lazy initializer. */
public final class ValueChildren {
  private static final int MAX_NAME_LENGTH = 40;

  /** A named value. {@code value} is null if it is an uninitialized binding. */
  public record Child(String name, @Nullable Object value, Role role) {}

  /** Reads the children from {@code startIndex} to {@code endIndex}, exclusive. */
  public interface RangeReader {
    List<Child> readRange(long startIndex, long endIndex);
  }

  /** A run of {@code size} children, of which only the requested range is read. */
  public record Sequence(long size, RangeReader reader) {
    public static Sequence of(List<Child> children) {
      return ofIndexed(children.size(), index -> children.get((int) index));
    }

    static Sequence ofIndexed(long size, LongFunction<Child> childReader) {
      return new Sequence(
          size, (start, end) -> LongStream.range(start, end).mapToObj(childReader).toList());
    }
  }

  private ValueChildren() {}

  /** Returns whether {@code value} can have children. It reads none of them. */
  public static boolean isExpandable(Object value) {
    return switch (value) {
      case HostObjectDescription description -> !description.fields.isEmpty();
      case JSGlobalObject unused -> false;
      case JSDateObject unused -> false;
      case JSRegExpObject unused -> false;
      case JSArrayBufferObject unused -> false;
      case JSWeakMapObject unused -> false;
      case JSWeakSetObject unused -> false;
      case JSFunctionObject function ->
          function instanceof JSFunctionObject.Bound
              || function.getFunctionData().isClassConstructor()
              || function.getShape().getPropertyList().stream().anyMatch(JSProperty::isEnumerable);
      default -> value instanceof JSObject;
    };
  }

  /** Returns the elements or internal slots of {@code value}, and then its properties. */
  public static List<Sequence> listChildren(Object value) {
    return switch (value) {
      case HostObjectDescription description -> List.of(listFields(description));
      case JSProxyObject proxy ->
          List.of(
              Sequence.of(
                  List.of(
                      createProperty("[[Target]]", proxy.getProxyTarget()),
                      createProperty("[[Handler]]", proxy.getProxyHandler()))));
      case JSObject object ->
          List.of(listContents(object), listProperties(object), listPrivateFields(object));
      default -> List.of();
    };
  }

  private static Sequence listContents(JSObject object) {
    HostObjectDescription description = ObjectMirror.getHostDescription(object);
    if (description != null && !description.fields.isEmpty()) {
      return listFields(description);
    }
    return switch (object) {
      case JSArrayObject array -> listElements(array, JSArray.arrayGetLength(array));
      case JSTypedArrayObject array ->
          listElements(array, InternalSlotFormatter.getTypedArrayLength(array));
      case JSMapObject map -> listEntries(map.getMap(), true);
      case JSSetObject set -> listEntries(set.getMap(), false);
      case JSPromiseObject promise -> Sequence.of(listPromiseSlots(promise));
      case JSFunctionObject.Bound function ->
          Sequence.of(
              List.of(
                  createProperty("[[TargetFunction]]", function.getBoundTargetFunction()),
                  createProperty("[[BoundThis]]", function.getBoundThis()),
                  createProperty(
                      "[[BoundArgs]]",
                      HostObjectDescription.ofList("", List.of(function.getBoundArguments())))));
      default -> Sequence.of(List.of());
    };
  }

  private static Sequence listElements(JSObject array, long length) {
    return Sequence.ofIndexed(
        length,
        index -> createProperty(Long.toString(index), readValue(array, Strings.fromLong(index))));
  }

  private static Sequence listEntries(JSHashMap entries, boolean isMap) {
    return new Sequence(
        entries.size(),
        (startIndex, endIndex) -> {
          var children = new ArrayList<Child>();
          JSHashMap.Cursor cursor = entries.getEntries();
          for (long index = 0; index < endIndex && cursor.advance(); index++) {
            if (index >= startIndex) {
              children.add(
                  isMap
                      ? createMapEntry(index, cursor.getKey(), cursor.getValue())
                      : createProperty(Long.toString(index), cursor.getKey()));
            }
          }
          return children;
        });
  }

  /** An entry whose key is an object is named by {@code index}, so that the key can expand too. */
  private static Child createMapEntry(long index, Object key, Object value) {
    return key instanceof JSObject
        ? createProperty(
            Long.toString(index),
            HostObjectDescription.ofObject("").addField("key", key).addField("value", value))
        : new Child(truncateName(ValuePreviewFormatter.formatPreview(key)), value, Role.ENTRY);
  }

  private static List<Child> listPromiseSlots(JSPromiseObject promise) {
    boolean isPending = JSPromise.isPending(promise);
    String state = isPending ? "pending" : JSPromise.isRejected(promise) ? "rejected" : "fulfilled";
    Child stateSlot = createProperty("[[PromiseState]]", Strings.fromJavaString(state));
    return isPending
        ? List.of(stateSlot)
        : List.of(stateSlot, createProperty("[[PromiseResult]]", promise.getPromiseResult()));
  }

  private static Sequence listFields(HostObjectDescription description) {
    return Sequence.ofIndexed(
        description.fields.size(),
        index -> {
          HostObjectDescription.Field field = description.fields.get((int) index);
          return new Child(
              description.layout == HostObjectDescription.Layout.LIST
                  ? Long.toString(index)
                  : truncateName(field.key()),
              ObjectMirror.toGuestValue(field.value()),
              description.layout == HostObjectDescription.Layout.ENTRIES
                  ? Role.ENTRY
                  : Role.PROPERTY);
        });
  }

  private static Sequence listProperties(JSObject object) {
    List<Object> keys =
        ObjectMirror.getOwnKeys(object, true).stream()
            .filter(key -> isListedProperty(object, key))
            .toList();
    return Sequence.ofIndexed(
        keys.size(),
        index -> {
          Object key = keys.get((int) index);
          String name =
              ObjectMirror.isIndex(key)
                  ? key.toString()
                  : PrimitiveFormatter.formatKey(key, true, InspectOptions.DEFAULT);
          return createProperty(truncateName(name), readValue(object, key));
        });
  }

  /**
   * A non-enumerable property is listed only if it is plain data, such as an error's {@code cause},
   * and no member of a function.
   */
  private static boolean isListedProperty(JSObject object, Object key) {
    Property property = object.getShape().getProperty(key);
    return property == null
        || JSProperty.isEnumerable(property)
        || (JSProperty.isData(property)
            && !JSProperty.isProxy(property)
            && !(object instanceof JSFunctionObject));
  }

  private static Sequence listPrivateFields(JSObject object) {
    return Sequence.of(
        object.getShape().getPropertyListInternal(true).stream()
            .map(Property::getKey)
            .filter(key -> key instanceof HiddenKey hiddenKey && isPrivateName(hiddenKey))
            .map(key -> createProperty(key.toString(), JSDynamicObject.getOrNull(object, key)))
            .toList());
  }

  private static boolean isPrivateName(HiddenKey key) {
    return key.getName().startsWith("#");
  }

  /** Returns the value of {@code key}, or a description if reading it would run code. */
  private static @Nullable Object readValue(JSObject object, Object key) {
    Property shapeProperty = object.getShape().getProperty(key);
    if (shapeProperty != null && JSProperty.isProxy(shapeProperty)) {
      return HostObjectDescription.ofText("[Getter]");
    }
    PropertyDescriptor property;
    try {
      property = ObjectMirror.getOwnProperty(object, key);
    } catch (JSException e) {
      return null; // The export of a module namespace is in its temporal dead zone.
    }
    return property != null && property.hasValue()
        ? property.getValue()
        : HostObjectDescription.ofText(ValuePreviewFormatter.formatValueless(property));
  }

  private static Child createProperty(String name, @Nullable Object value) {
    return new Child(name, value, Role.PROPERTY);
  }

  private static String truncateName(String name) {
    return TextTruncator.truncate(name, MAX_NAME_LENGTH);
  }
}
