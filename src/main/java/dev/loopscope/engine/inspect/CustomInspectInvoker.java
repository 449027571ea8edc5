package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;

/** Calls an object's {@code util.inspect.custom} method. */
final class CustomInspectInvoker {
  private static final TruffleString CUSTOM_INSPECT_KEY =
      Strings.constant("nodejs.util.inspect.custom");

  private CustomInspectInvoker() {}

  /**
   * Returns the result of the custom inspect method of {@code target}, or {@code object} if there
   * is no such method.
   */
  static Object invokeCustomInspect(
      JSObject object, JSObject target, InspectOptions options, int level) {
    JSRealm realm = JSRealm.get(null);
    Symbol symbol = realm.getContext().getSymbolRegistry().get(CUSTOM_INSPECT_KEY);
    if (symbol == null
        || !(ObjectMirror.getDataProperty(target, symbol) instanceof JSFunctionObject method)
        || isPrototype(target)) {
      return object;
    }
    UntracedFunctionFactory functionFactory = UntracedFunctionFactory.of(realm);
    Object remainingDepth =
        options.depth() == Integer.MAX_VALUE ? Null.instance : options.depth() - level;
    JSObject optionsObject = InspectOptionsConverter.toGuestObject(options);
    JSObject.set(
        optionsObject,
        Strings.fromJavaString("stylize"),
        functionFactory.createFunction(arguments -> arguments.apply(0)));
    InspectOptions defaultOptions =
        InspectOptions.DEFAULT.withFlag(InspectOptions.Flag.CUSTOM_INSPECT, true);
    JSFunctionObject inspectFunction =
        functionFactory.createFunction(
            arguments ->
                ValueInspector.inspectValue(
                    arguments.apply(0),
                    InspectOptionsConverter.fromGuestObject(arguments.apply(1), defaultOptions)));
    return JSRuntime.call(
        method, object, new Object[] {remainingDepth, optionsObject, inspectFunction});
  }

  private static boolean isPrototype(JSObject object) {
    return ObjectMirror.getDataProperty(object, JSObject.CONSTRUCTOR)
            instanceof JSObject constructor
        && ObjectMirror.getDataProperty(constructor, JSObject.PROTOTYPE) == object;
  }
}
