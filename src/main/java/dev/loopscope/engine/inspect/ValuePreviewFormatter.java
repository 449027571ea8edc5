package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGlobalObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.loopscope.text.TextTruncator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Formats a value as one short line. Traversal stops as soon as the line is full. */
final class ValuePreviewFormatter {
  private static final int MAX_WIDTH = 60;
  private static final int MAX_DEPTH = 2;

  /** Enumerating the keys of a larger object would exceed the time budget of one step. */
  private static final int MAX_KEY_COUNT = 200;

  /**
   * Reading any substring of a lazily concatenated string flattens, and so copies, the entire
   * string.
   */
  private static final int MAX_READ_STRING_LENGTH = 100_000;

  private final StringBuilder output = new StringBuilder();

  static String formatPreview(Object value) {
    if (value instanceof Integer) {
      return value.toString();
    }
    ValuePreviewFormatter formatter = new ValuePreviewFormatter();
    formatter.appendValue(value, 0);
    return formatter.output.toString();
  }

  private void appendValue(Object value, int depth) {
    switch (ObjectMirror.unwrapProxies(value)) {
      case TruffleString text when Strings.length(text) > MAX_READ_STRING_LENGTH ->
          output.append("'…' (length ").append(Strings.length(text)).append(')');
      case TruffleString text -> {
        String prefix = PrimitiveFormatter.getPrefix(text, getRemainingWidth());
        // Escape sequences count towards the width.
        int excessLength =
            PrimitiveFormatter.escapeString(prefix, '"').length() - getRemainingWidth();
        prefix =
            excessLength <= 0
                ? prefix
                : prefix.substring(
                    0,
                    Math.max(
                        1,
                        prefix.length()
                            * getRemainingWidth()
                            / (getRemainingWidth() + excessLength)));
        boolean isComplete = prefix.length() == Strings.length(text);
        output.append(
            PrimitiveFormatter.quoteString(
                isComplete ? prefix : TextTruncator.appendEllipsis(prefix)));
      }
      case BigInt bigInt when bigInt.bigIntegerValue().bitLength() > MAX_WIDTH * 3 ->
          output.append("BigInt(").append(bigInt.bigIntegerValue().bitLength()).append(" bits)");
      case HostObjectDescription description -> appendHostObject(description, depth);
      case JSObject object -> {
        HostObjectDescription description = ObjectMirror.getHostDescription(object);
        if (description == null) {
          appendObject(object, depth);
        } else {
          appendHostObject(description, depth);
        }
      }
      default ->
          appendText(
              value instanceof JSProxyObject
                  ? "<Revoked Proxy>"
                  : PrimitiveFormatter.formatPrimitive(value, InspectOptions.DEFAULT, 0));
    }
  }

  private void appendObject(JSObject object, int depth) {
    if (object instanceof JSFunctionObject function) {
      String name = ObjectMirror.getStringProperty(function, Strings.NAME);
      appendText(
          function.getFunctionData().isClassConstructor()
              ? ("class " + name).strip()
              : "ƒ " + name + "()");
      return;
    }
    String name = Objects.requireNonNullElse(ObjectMirror.getConstructorName(object), "Object");
    switch (object) {
      case JSArrayObject array -> appendElements(name, array, JSArray.arrayGetLength(array), depth);
      case JSTypedArrayObject array ->
          appendElements(name, array, InternalSlotFormatter.getTypedArrayLength(array), depth);
      case JSSetObject set -> appendCollection(name, set.getMap(), false, depth);
      case JSMapObject map -> appendCollection(name, map.getMap(), true, depth);
      case JSPromiseObject promise -> appendPromise(promise, depth);
      case JSErrorObject error -> appendText(ErrorFormatter.formatHeader(error));
      case JSDateObject date -> appendText(ObjectFormatFactory.formatDate(date));
      case JSRegExpObject regExp -> appendText(JSRegExp.prototypeToString(regExp).toString());
      case JSArrayBufferObject buffer ->
          appendText(name + "(" + ObjectMirror.getByteBuffer(buffer).limit() + ")");
      case JSGlobalObject unused -> appendText("globalThis");
      default -> appendOrdinaryObject(name, object, depth);
    }
  }

  private void appendOrdinaryObject(String name, JSObject object, int depth) {
    Object primitive = ObjectMirror.unboxPrimitive(object);
    if (primitive != null) {
      output.append(name).append('(');
      appendValue(primitive, depth);
      output.append(')');
      return;
    }
    String tag =
        name.equals("Object")
            ? ObjectMirror.getStringProperty(object, Symbol.SYMBOL_TO_STRING_TAG)
            : name;
    appendText(tag.isEmpty() ? "" : tag + " ");
    if (object.getShape().getPropertyCount() > MAX_KEY_COUNT
        || JSDictionary.isJSDictionaryObject(object)
        || object instanceof JSModuleNamespaceObject
        || (JSObject.hasArray(object)
            && JSObject.getArray(object).length(object) > MAX_KEY_COUNT)) {
      output.append("{…}");
      return;
    }
    appendItems(
        "{}",
        ObjectMirror.getOwnKeys(object, false).iterator(),
        depth,
        key -> {
          appendText(PrimitiveFormatter.formatKey(key, true, InspectOptions.DEFAULT));
          output.append(": ");
          appendPropertyValue(object, key, depth);
        });
  }

  private void appendElements(String name, JSObject array, long length, int depth) {
    appendText(name.equals("Array") && length <= 10 ? "" : name + "(" + length + ") ");
    appendItems(
        "[]",
        LongStream.range(0, length).iterator(),
        depth,
        index -> appendPropertyValue(array, Strings.fromLong(index), depth));
  }

  private void appendCollection(String name, JSHashMap entries, boolean isMap, int depth) {
    appendText(name + "(" + entries.size() + ") ");
    JSHashMap.Cursor cursor = entries.getEntries();
    appendItems(
        "{}",
        IntStream.range(0, entries.size()).iterator(),
        depth,
        unused -> {
          cursor.advance();
          appendValue(cursor.getKey(), depth + 1);
          if (isMap) {
            output.append(" => ");
            appendValue(cursor.getValue(), depth + 1);
          }
        });
  }

  private void appendPromise(JSPromiseObject promise, int depth) {
    output.append("Promise ");
    appendItems(
        "{}",
        List.of(promise).iterator(),
        depth,
        unused -> {
          if (JSPromise.isPending(promise)) {
            output.append("<pending>");
          } else {
            output.append(JSPromise.isRejected(promise) ? "<rejected> " : "");
            appendValue(promise.getPromiseResult(), depth + 1);
          }
        });
  }

  private void appendHostObject(HostObjectDescription description, int depth) {
    appendText(description.name);
    if (description.layout != HostObjectDescription.Layout.TEXT) {
      output.append(description.name.isEmpty() ? "" : " ");
      appendItems(
          description.layout == HostObjectDescription.Layout.LIST ? "[]" : "{}",
          description.fields.iterator(),
          depth,
          field -> {
            appendText(
                description.layout == HostObjectDescription.Layout.LIST ? "" : field.key() + ": ");
            appendValue(ObjectMirror.toGuestValue(field.value()), depth + 1);
          });
    }
  }

  private void appendPropertyValue(JSObject object, Object key, int depth) {
    PropertyDescriptor property = ObjectMirror.getOwnProperty(object, key);
    if (property != null && property.hasValue()) {
      appendValue(property.getValue(), depth + 1);
    } else {
      output.append(formatValueless(property));
    }
  }

  /** Returns the text for an accessor {@code property}, or for an array hole if it is null. */
  static String formatValueless(@Nullable PropertyDescriptor property) {
    return property == null
        ? "empty"
        : property.getGet() instanceof JSObject ? "[Getter]" : "[Setter]";
  }

  private <T> void appendItems(
      String brackets, Iterator<T> items, int depth, Consumer<T> itemWriter) {
    output.append(brackets.charAt(0));
    if (items.hasNext() && (depth >= MAX_DEPTH || output.length() >= MAX_WIDTH)) {
      output.append('…');
    } else if (items.hasNext()) {
      output.append(' ');
      itemWriter.accept(items.next());
      while (items.hasNext() && output.length() < MAX_WIDTH - 12) {
        output.append(", ");
        itemWriter.accept(items.next());
      }
      output.append(items.hasNext() ? ", … " : " ");
    }
    output.append(brackets.charAt(1));
  }

  private void appendText(String text) {
    output.append(TextTruncator.truncate(text, getRemainingWidth()).replace('\n', ' '));
  }

  private int getRemainingWidth() {
    return Math.max(12, MAX_WIDTH - output.length());
  }
}
