package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;

/** Formats the entries derived from an object's internal slots rather than its properties. */
record InternalSlotFormatter(InspectTraversal traversal, InspectOptions options) {
  List<String> formatArrayElements(JSArrayObject array) {
    List<String> entries = new ArrayList<>();
    long length = JSArray.arrayGetLength(array);
    long index = 0;
    while (index < length && entries.size() < options.maxArrayLength()) {
      long nextIndex = ObjectMirror.findNextElementIndex(array, index);
      if (nextIndex > index) {
        entries.add(
            AnsiStyle.UNDEFINED.applyStyle(
                "<" + PrimitiveFormatter.formatCount(nextIndex - index, "empty item") + ">",
                options));
        index = nextIndex;
      } else {
        entries.add(traversal.formatPropertyValue(array, array, Strings.fromLong(index++), 2));
      }
    }
    return appendOmittedCount(entries, length - index);
  }

  List<String> formatTypedArrayElements(JSTypedArrayObject array) {
    List<String> entries = new ArrayList<>();
    int length = getTypedArrayLength(array);
    for (int i = 0; i < Math.min(length, options.maxArrayLength()); i++) {
      entries.add(traversal.formatChild(JSObject.get(array, i)));
    }
    appendOmittedCount(entries, length - entries.size());
    if (options.hasFlag(InspectOptions.Flag.SHOW_HIDDEN)) {
      int bytesPerElement = array.getArrayType().bytesPerElement();
      entries.addAll(
          List.of(
              formatSlot("BYTES_PER_ELEMENT", bytesPerElement),
              formatSlot("length", length),
              formatSlot("byteLength", length * bytesPerElement),
              formatSlot("byteOffset", array.getByteOffset())));
      entries.add(
          "[buffer]: "
              + array.getArrayBuffer().getClassName()
              + " { "
              + formatSlot("byteLength", ObjectMirror.getByteBuffer(array.getArrayBuffer()).limit())
              + " }");
    }
    return entries;
  }

  static int getTypedArrayLength(JSTypedArrayObject array) {
    return JSArrayBufferView.isOutOfBounds(array, array.getJSContext()) ? 0 : array.getLength();
  }

  List<String> formatCollectionEntries(
      JSHashMap.Cursor cursor, BiFunction<Object, Object, String> entryFormatter) {
    List<String> entries = new ArrayList<>();
    long omittedCount = 0;
    while (cursor.advance()) {
      if (entries.size() < options.maxArrayLength()) {
        entries.add(entryFormatter.apply(cursor.getKey(), cursor.getValue()));
      } else {
        omittedCount++;
      }
    }
    return appendOmittedCount(entries, omittedCount);
  }

  String formatMapEntry(Object key, Object value) {
    return traversal.formatChild(key) + " => " + traversal.formatChild(value);
  }

  String formatPair(Object key, Object value) {
    ObjectFormat pairFormat = ObjectFormat.ofBrackets("", null, index -> false);
    return new EntryLineLayout(options, traversal.getIndentation() + 2)
        .joinEntries(
            pairFormat, "", List.of(traversal.formatChild(key), traversal.formatChild(value)), 0);
  }

  List<String> formatArrayBuffer(JSArrayBufferObject buffer) {
    ByteBuffer bytes = ObjectMirror.getByteBuffer(buffer);
    byte[] visibleBytes = new byte[Math.clamp(options.maxArrayLength(), 0, bytes.limit())];
    bytes.get(visibleBytes);
    String omittedSuffix =
        bytes.hasRemaining()
            ? " ... " + PrimitiveFormatter.formatCount(bytes.remaining(), "more byte")
            : "";
    String content =
        buffer.isDetached()
            ? AnsiStyle.SPECIAL.applyStyle("(detached)", options)
            : AnsiStyle.SPECIAL.applyStyle("[Uint8Contents]", options)
                + ": <"
                + HexFormat.ofDelimiter(" ").formatHex(visibleBytes)
                + omittedSuffix
                + ">";
    return List.of(content, formatSlot("byteLength", bytes.limit()));
  }

  List<String> formatDataView(JSDataViewObject view) {
    int length = view.getArrayBuffer().isDetached() ? 0 : view.getByteLength();
    return List.of(
        formatSlot("byteLength", length),
        formatSlot("byteOffset", view.getByteOffset()),
        formatSlot("buffer", view.getArrayBuffer()));
  }

  String formatPromiseState(JSPromiseObject promise) {
    if (JSPromise.isPending(promise)) {
      return AnsiStyle.SPECIAL.applyStyle("<pending>", options);
    }
    String result = traversal.formatChild(promise.getPromiseResult());
    return JSPromise.isRejected(promise)
        ? AnsiStyle.SPECIAL.applyStyle("<rejected>", options) + " " + result
        : result;
  }

  List<String> formatHostObjectFields(HostObjectDescription description) {
    List<String> entries = new ArrayList<>();
    for (HostObjectDescription.Field field : description.fields) {
      Object value = ObjectMirror.toGuestValue(field.value());
      entries.add(
          switch (description.layout) {
            case ENTRIES -> formatMapEntry(Strings.fromJavaString(field.key()), value);
            case LIST -> traversal.formatChild(value);
            default ->
                (field.key().startsWith("[")
                        ? field.key()
                        : PrimitiveFormatter.formatKey(field.key(), true, options))
                    + ": "
                    + traversal.formatChild(value);
          });
    }
    return entries;
  }

  private String formatSlot(String name, Object value) {
    return "[" + name + "]: " + traversal.formatChild(value);
  }

  private static List<String> appendOmittedCount(List<String> entries, long omittedCount) {
    if (omittedCount > 0) {
      entries.add("... " + PrimitiveFormatter.formatCount(omittedCount, "more item"));
    }
    return entries;
  }
}
