package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Creates the {@link ObjectFormat} for each object type. */
final class ObjectFormatFactory {
  private final InspectTraversal traversal;
  private final InspectOptions options;
  private final InternalSlotFormatter slotFormatter;

  ObjectFormatFactory(InspectTraversal traversal, InspectOptions options) {
    this.traversal = traversal;
    this.options = options;
    this.slotFormatter = new InternalSlotFormatter(traversal, options);
  }

  ObjectFormat createFormat(JSObject object, ObjectTypeName typeName, List<Object> keys) {
    return switch (object) {
      case JSArrayObject array -> {
        long length = JSArray.arrayGetLength(array);
        String prefix =
            typeName.isPlainInstanceOf("Array")
                ? ""
                : typeName.formatPrefix("Array", "(" + length + ")");
        yield ObjectFormat.ofBrackets(
            prefix,
            length == 0 ? null : () -> slotFormatter.formatArrayElements(array),
            index -> isNumber(ObjectMirror.getDataProperty(array, Strings.fromInt(index))));
      }
      case JSTypedArrayObject array -> {
        int length = InternalSlotFormatter.getTypedArrayLength(array);
        String prefix = typeName.formatPrefix(array.getClassName().toString(), "(" + length + ")");
        boolean isEmpty = length == 0 && !options.hasFlag(InspectOptions.Flag.SHOW_HIDDEN);
        yield ObjectFormat.ofBrackets(
            prefix,
            isEmpty ? null : () -> slotFormatter.formatTypedArrayElements(array),
            index -> index < length);
      }
      case JSSetObject set ->
          createCollectionFormat(
              typeName, "Set", set.getMap(), (key, value) -> traversal.formatChild(key));
      case JSMapObject map ->
          createCollectionFormat(typeName, "Map", map.getMap(), slotFormatter::formatMapEntry);
      case JSCollectionIteratorObject iterator -> createIteratorFormat(iterator);
      case JSFunctionObject function ->
          createStyledBaseFormat(AnsiStyle.SPECIAL, typeName.formatFunction(function), keys);
      case JSArgumentsObject unused -> ObjectFormat.ofBraces("[Arguments] ", null);
      case JSRegExpObject regExp ->
          createStyledBaseFormat(
              AnsiStyle.REGEXP,
              typeName.formatPrefixUnlessPlain("RegExp") + JSRegExp.prototypeToString(regExp),
              keys);
      case JSDateObject date ->
          createStyledBaseFormat(
              AnsiStyle.DATE, typeName.formatPrefixUnlessPlain("Date") + formatDate(date), keys);
      case JSArrayBufferObject buffer ->
          ObjectFormat.ofBraces(
              typeName.formatPrefix(buffer.getClassName().toString()),
              () -> slotFormatter.formatArrayBuffer(buffer));
      case JSDataViewObject view ->
          ObjectFormat.ofBraces(
              typeName.formatPrefix("DataView"), () -> slotFormatter.formatDataView(view));
      case JSPromiseObject promise ->
          ObjectFormat.ofBraces(
              typeName.formatPrefix("Promise"),
              () -> List.of(slotFormatter.formatPromiseState(promise)));
      case JSWeakMapObject unused -> createWeakCollectionFormat(typeName, "WeakMap");
      case JSWeakSetObject unused -> createWeakCollectionFormat(typeName, "WeakSet");
      case JSModuleNamespaceObject unused ->
          ObjectFormat.ofBraces(typeName.formatPrefix("Module"), List::of);
      default -> createFallbackFormat(object, typeName, keys);
    };
  }

  ObjectFormat createFormat(HostObjectDescription description) {
    String prefix = description.name.isEmpty() ? "" : description.name + " ";
    Supplier<List<String>> body =
        description.fields.isEmpty()
            ? null
            : () -> slotFormatter.formatHostObjectFields(description);
    return switch (description.layout) {
      case TEXT -> ObjectFormat.ofBase(description.name);
      case OBJECT, ENTRIES -> ObjectFormat.ofBraces(prefix, body);
      case LIST ->
          ObjectFormat.ofBrackets(
              prefix,
              body,
              index ->
                  index < description.fields.size()
                      && isNumber(
                          ObjectMirror.toGuestValue(description.fields.get(index).value())));
    };
  }

  private ObjectFormat createFallbackFormat(
      JSObject object, ObjectTypeName typeName, List<Object> keys) {
    if (ObjectMirror.isError(object)) {
      return ObjectFormat.ofBase(
          traversal.indentLines(ErrorFormatter.formatError(object, typeName, keys, options)));
    }
    Object primitive = ObjectMirror.unboxPrimitive(object);
    if (primitive != null) {
      String text =
          PrimitiveFormatter.formatPrimitive(
              primitive, options.withFlag(InspectOptions.Flag.COLORS, false), 0);
      AnsiStyle style =
          primitive instanceof TruffleString || primitive instanceof Symbol
              ? AnsiStyle.STRING
              : AnsiStyle.NUMBER;
      return createStyledBaseFormat(
          style, typeName.formatBoxedPrimitive(object.getClassName().toString(), text), keys);
    }
    return ObjectFormat.ofBraces(typeName.formatPrefixUnlessPlain("Object"), null);
  }

  private ObjectFormat createStyledBaseFormat(AnsiStyle style, String base, List<Object> keys) {
    return ObjectFormat.ofBase(keys.isEmpty() ? style.applyStyle(base, options) : base);
  }

  private ObjectFormat createCollectionFormat(
      ObjectTypeName typeName,
      String builtInName,
      JSHashMap entries,
      BiFunction<Object, Object, String> entryFormatter) {
    String prefix = typeName.formatPrefix(builtInName, "(" + entries.size() + ")");
    return ObjectFormat.ofBraces(
        prefix,
        entries.size() == 0
            ? null
            : () -> slotFormatter.formatCollectionEntries(entries.getEntries(), entryFormatter));
  }

  private ObjectFormat createIteratorFormat(JSCollectionIteratorObject iterator) {
    boolean isMapIterator = iterator instanceof JSMapIteratorObject;
    int iterationKind = iterator.getIterationKind();
    boolean yieldsPairs = iterationKind == JSRuntime.ITERATION_KIND_KEY_PLUS_VALUE;
    BiFunction<Object, Object, String> entryFormatter =
        (key, value) -> {
          Object entryValue = isMapIterator ? value : key;
          return yieldsPairs
              ? slotFormatter.formatPair(key, entryValue)
              : traversal.formatChild(
                  iterationKind == JSRuntime.ITERATION_KIND_KEY ? key : entryValue);
        };
    boolean isExhausted = iterator.getIteratedObject() == Undefined.instance;
    return ObjectFormat.ofBraces(
        "[" + (isMapIterator ? "Map" : "Set") + (yieldsPairs ? " Entries] " : " Iterator] "),
        () ->
            isExhausted
                ? List.of()
                : slotFormatter.formatCollectionEntries(
                    iterator.getNextIndex().copy(), entryFormatter));
  }

  private ObjectFormat createWeakCollectionFormat(ObjectTypeName typeName, String builtInName) {
    return ObjectFormat.ofBraces(
        typeName.formatPrefix(builtInName),
        () -> List.of(AnsiStyle.SPECIAL.applyStyle("<items unknown>", options)));
  }

  static String formatDate(JSDateObject date) {
    double epochMillis = date.getTimeMillis();
    return Double.isNaN(epochMillis)
        ? "Invalid Date"
        : JSDate.toISOStringIntl(epochMillis, JSRealm.get(null)).toString();
  }

  private static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof BigInt;
  }
}
