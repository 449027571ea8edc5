package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.InspectOptions.Flag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A single recursive traversal that formats a value and the values it references. */
final class InspectTraversal {
  /**
   * MODEL: beyond {@code MAX_OUTPUT_LENGTH} or {@code MAX_DEPTH}, objects are formatted as their
   * type name only. Node's limits are higher.
   */
  private static final long MAX_OUTPUT_LENGTH = 1 << 24;

  private static final int MAX_DEPTH = 500;

  private final InspectOptions options;
  private final ObjectFormatFactory formatFactory;
  private final List<Object> ancestors = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> circularReferenceIds = new IdentityHashMap<>();
  private int indentation;
  private int lastExpandedDepth;
  private long outputLength;

  InspectTraversal(InspectOptions options) {
    this.options = options;
    this.formatFactory = new ObjectFormatFactory(this, options);
  }

  String formatValue(Object value) {
    if (value instanceof HostObjectDescription description) {
      return expandObject(
          description,
          formatFactory.createFormat(description),
          description.name.isEmpty()
              ? (description.layout == HostObjectDescription.Layout.LIST ? "Array" : "Object")
              : description.name,
          List.of());
    }
    if (!(value instanceof JSObject object)) {
      return PrimitiveFormatter.formatPrimitive(value, options, indentation);
    }
    if (!(ObjectMirror.unwrapProxies(object) instanceof JSObject target)) {
      return AnsiStyle.SPECIAL.applyStyle("<Revoked Proxy>", options);
    }
    if (object instanceof JSProxyObject proxy && options.hasFlag(Flag.SHOW_PROXY)) {
      return formatValue(
          HostObjectDescription.ofList(
              "Proxy", List.of(proxy.getProxyTarget(), proxy.getProxyHandler())));
    }
    Object customResult =
        options.hasFlag(Flag.CUSTOM_INSPECT)
            ? CustomInspectInvoker.invokeCustomInspect(object, target, options, ancestors.size())
            : object;
    if (customResult != object) {
      return customResult instanceof JSObject
          ? formatValue(customResult)
          : indentLines(
              customResult instanceof Symbol
                  ? customResult.toString()
                  : JSRuntime.toString(customResult).toString());
    }
    if (ancestors.contains(target)) {
      circularReferenceIds.putIfAbsent(target, circularReferenceIds.size() + 1);
      return AnsiStyle.SPECIAL.applyStyle(
          "[Circular *" + circularReferenceIds.get(target) + "]", options);
    }
    return formatObject(target);
  }

  private String formatObject(JSObject object) {
    HostObjectDescription description = ObjectMirror.getHostDescription(object);
    if (description != null && description.layout == HostObjectDescription.Layout.TEXT) {
      return indentLines(description.name);
    }
    boolean showHidden = options.hasFlag(Flag.SHOW_HIDDEN);
    List<Object> keys =
        description != null && description.layout != HostObjectDescription.Layout.OBJECT
            ? new ArrayList<>()
            : ObjectMirror.getOwnKeys(object, showHidden);
    ObjectTypeName typeName = ObjectTypeName.of(object, options);
    if (description != null) {
      keys.removeIf(
          key -> description.fields.stream().anyMatch(field -> field.key().equals(key.toString())));
      return expandObject(object, formatFactory.createFormat(description), description.name, keys);
    }
    ObjectFormat format = formatFactory.createFormat(object, typeName, keys);
    String name =
        typeName.formatPrefix(object instanceof JSArrayObject ? "Array" : "Object").stripTrailing();
    return expandObject(object, format, name, keys);
  }

  private String expandObject(Object object, ObjectFormat format, String name, List<Object> keys) {
    Supplier<List<String>> body = format.body();
    if (body == null && keys.isEmpty()) {
      return format.base().isEmpty()
          ? format.openDelimiter() + format.closeDelimiter()
          : format.base();
    }
    if (ancestors.size() > Math.min(options.depth(), MAX_DEPTH)
        || outputLength > MAX_OUTPUT_LENGTH) {
      return AnsiStyle.SPECIAL.applyStyle(name.startsWith("[") ? name : "[" + name + "]", options);
    }
    ancestors.add(object);
    lastExpandedDepth = ancestors.size();
    List<String> entries = new ArrayList<>(body == null ? List.of() : body.get());
    int elementCount = format.isNumber() == null ? 0 : entries.size();
    if (object instanceof JSObject holder) {
      keys.forEach(key -> entries.add(formatProperty(holder, holder, key)));
      entries.addAll(
          options.hasFlag(Flag.SHOW_HIDDEN) ? formatInheritedProperties(holder) : List.of());
    }
    int nestedLevelCount = lastExpandedDepth - ancestors.size();
    ancestors.removeLast();
    if (options.hasFlag(Flag.SORTED)) {
      Collections.sort(entries.subList(elementCount, entries.size()));
    }
    String text = joinEntries(circularReferenceIds.get(object), format, entries, nestedLevelCount);
    outputLength += text.length();
    return text;
  }

  private String joinEntries(
      @Nullable Integer referenceId,
      ObjectFormat format,
      List<String> entries,
      int nestedLevelCount) {
    EntryLineLayout layout = new EntryLineLayout(options, indentation);
    if (referenceId == null) {
      return layout.joinEntries(format, format.base(), entries, nestedLevelCount);
    }
    String referenceLabel = AnsiStyle.SPECIAL.applyStyle("<ref *" + referenceId + ">", options);
    return options.compact() == InspectOptions.COMPACT_TRUE
        ? referenceLabel
            + " "
            + layout.joinEntries(format, format.base(), entries, nestedLevelCount)
        : layout.joinEntries(
            format,
            (referenceLabel + " " + format.base()).stripTrailing(),
            entries,
            nestedLevelCount);
  }

  /**
   * Formats the non-method properties of user-defined prototypes, which {@code showHidden}
   * includes.
   */
  private List<String> formatInheritedProperties(JSObject object) {
    List<String> entries = new ArrayList<>();
    Set<Object> visitedKeys = new HashSet<>(ObjectMirror.getOwnKeys(object, true));
    for (JSObject holder :
        ObjectMirror.getPrototypeChain(object).stream().skip(1).limit(3).toList()) {
      if (!(ObjectMirror.getDataProperty(holder, JSObject.CONSTRUCTOR)
              instanceof JSFunctionObject constructor)
          || constructor.getFunctionData().isBuiltin()) {
        break;
      }
      for (Object key : ObjectMirror.getOwnKeys(holder, true)) {
        if (visitedKeys.add(key)
            && !(ObjectMirror.getDataProperty(holder, key) instanceof JSFunctionObject)) {
          entries.add(formatProperty(holder, object, key));
        }
      }
    }
    return entries;
  }

  private String formatProperty(JSObject holder, JSObject receiver, Object key) {
    boolean isCompact =
        options.compact() == InspectOptions.COMPACT_TRUE && !(receiver instanceof JSArrayObject);
    String value = formatPropertyValue(holder, receiver, key, isCompact ? 3 : 2);
    String separator =
        isCompact && ArrayColumnLayout.getDisplayWidth(value) > options.breakLength()
            ? "\n" + " ".repeat(indentation + 3)
            : " ";
    return PrimitiveFormatter.formatKey(key, ObjectMirror.isEnumerable(holder, key), options)
        + ":"
        + separator
        + value;
  }

  String formatPropertyValue(JSObject holder, JSObject receiver, Object key, int indent) {
    PropertyDescriptor property;
    try {
      property = ObjectMirror.getOwnProperty(holder, key);
    } catch (JSException temporalDeadZoneError) {
      return AnsiStyle.SPECIAL.applyStyle("<uninitialized>", options);
    }
    if (property == null || property.hasValue()) {
      return formatWithIndent(property == null ? Undefined.instance : property.getValue(), indent);
    }
    boolean hasGetter = property.getGet() instanceof JSObject;
    String label =
        hasGetter ? (property.getSet() instanceof JSObject ? "Getter/Setter" : "Getter") : "Setter";
    return hasGetter && options.hasFlag(Flag.GETTERS)
        ? formatGetterResult(label, property.getGet(), receiver)
        : AnsiStyle.SPECIAL.applyStyle("[" + label + "]", options);
  }

  private String formatGetterResult(String label, Object getter, JSObject receiver) {
    try {
      Object value = JSRuntime.call(getter, receiver, new Object[0]);
      return value instanceof JSObject
          ? "[" + label + "] " + formatChild(value)
          : "[" + label + ": " + formatChild(value) + "]";
    } catch (GraalJSException exception) {
      String message =
          exception.getErrorObject() instanceof JSObject error
              ? ObjectMirror.getStringProperty(error, Strings.MESSAGE)
              : "undefined";
      return "[" + label + ": <Inspection threw (" + message + ")>]";
    }
  }

  String formatChild(Object value) {
    return formatWithIndent(value, 2);
  }

  private String formatWithIndent(Object value, int indent) {
    indentation += indent;
    String text = formatValue(value);
    indentation -= indent;
    return text;
  }

  int getIndentation() {
    return indentation;
  }

  String indentLines(String text) {
    return text.replace("\n", "\n" + " ".repeat(indentation));
  }
}
