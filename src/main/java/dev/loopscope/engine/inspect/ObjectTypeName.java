package dev.loopscope.engine.inspect;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import dev.loopscope.engine.syntax.CallSiteAnalyzer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type name of an object: its constructor name, or null if it has no prototype, and its {@code
 * Symbol.toStringTag} if that differs from the constructor name.
 */
record ObjectTypeName(@Nullable String constructorName, String tag) {
  static ObjectTypeName of(JSObject object, InspectOptions options) {
    boolean showHidden = options.hasFlag(InspectOptions.Flag.SHOW_HIDDEN);
    String constructorName = resolveConstructorName(object);
    String tag =
        object instanceof JSTypedArrayObject typedArray
            ? typedArray.getClassName().toString()
            : getTag(object, options.hasFlag(InspectOptions.Flag.CUSTOM_INSPECT));
    PropertyDescriptor tagProperty =
        ObjectMirror.getOwnProperty(object, Symbol.SYMBOL_TO_STRING_TAG);
    boolean isTagListedAsProperty =
        tagProperty != null && (showHidden || tagProperty.getEnumerable());
    return new ObjectTypeName(
        constructorName, isTagListedAsProperty || tag.equals(constructorName) ? "" : tag);
  }

  private static String getTag(JSObject object, boolean invokesGetter) {
    PropertyDescriptor property = ObjectMirror.findProperty(object, Symbol.SYMBOL_TO_STRING_TAG);
    if (property == null) {
      return "";
    }
    if (invokesGetter && property.isAccessorDescriptor()) {
      return JSObject.get(object, Symbol.SYMBOL_TO_STRING_TAG) instanceof TruffleString tag
          ? tag.toString()
          : "";
    }
    return property.isAccessorDescriptor()
        ? requireNonNullElse(CallSiteAnalyzer.findConstantResult(property.getGet()), "")
        : ObjectMirror.getStringProperty(object, Symbol.SYMBOL_TO_STRING_TAG);
  }

  private static @Nullable String resolveConstructorName(JSObject object) {
    String name = ObjectMirror.getConstructorName(object);
    List<JSObject> chain = name == null ? ObjectMirror.getPrototypeChain(object) : List.of();
    if (chain.size() <= 1) {
      return name;
    }
    int prototypeCount = chain.size() - 1;
    return "Object <".repeat(prototypeCount)
        + "[Object: null prototype] {}"
        + ">".repeat(prototypeCount);
  }

  boolean isPlainInstanceOf(String name) {
    return name.equals(constructorName) && tag.isEmpty();
  }

  /** Returns the text that precedes the opening brace, including a trailing space. */
  String formatPrefix(String builtInName, String sizeSuffix) {
    if (constructorName == null) {
      return "["
          + builtInName
          + sizeSuffix
          + ": null prototype] "
          + (tag.isEmpty() || tag.equals(builtInName) ? "" : "[" + tag + "] ");
    }
    return constructorName + sizeSuffix + " " + (tag.isEmpty() ? "" : "[" + tag + "] ");
  }

  String formatPrefix(String builtInName) {
    return formatPrefix(builtInName, "");
  }

  /**
   * Returns the prefix, or the empty string for a plain instance of {@code builtInName}, such as a
   * {@code Date}.
   */
  String formatPrefixUnlessPlain(String builtInName) {
    return isPlainInstanceOf(builtInName) ? "" : formatPrefix(builtInName);
  }

  String formatFunction(JSFunctionObject function) {
    JSFunctionData functionData = function.getFunctionData();
    String name = ObjectMirror.getStringProperty(function, Strings.NAME);
    if (functionData.isClassConstructor()) {
      return formatClass(function, name);
    }
    String functionType =
        (functionData.isBound()
                ? ""
                : (functionData.isAsync() ? "Async" : "")
                    + (functionData.isGenerator() ? "Generator" : ""))
            + "Function";
    return "["
        + functionType
        + (constructorName == null ? " (null prototype)" : "")
        + (name.isEmpty() ? " (anonymous)" : ": " + name)
        + "]"
        + (constructorName == null || constructorName.equals(functionType)
            ? ""
            : " " + constructorName)
        + formatTagSuffix();
  }

  private String formatClass(JSFunctionObject function, String name) {
    JSObject parent = ObjectMirror.getPrototype(function);
    String parentName =
        parent == null ? "[null prototype]" : ObjectMirror.getStringProperty(parent, Strings.NAME);
    return "[class "
        + (name.isEmpty() ? "(anonymous)" : name)
        + (constructorName == null || constructorName.equals("Function")
            ? ""
            : " [" + constructorName + "]")
        + formatTagSuffix()
        + (parentName.isEmpty() ? "" : " extends " + parentName)
        + "]";
  }

  String formatBoxedPrimitive(String builtInName, String primitive) {
    String subclassSuffix =
        builtInName.equals(constructorName)
            ? ""
            : " (" + Objects.requireNonNullElse(constructorName, "null prototype") + ")";
    return "[" + builtInName + subclassSuffix + ": " + primitive + "]" + formatTagSuffix();
  }

  private String formatTagSuffix() {
    return tag.isEmpty() ? "" : " [" + tag + "]";
  }
}
