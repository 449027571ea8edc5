package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;

/** Converts between {@link InspectOptions} and a JavaScript options object. */
final class InspectOptionsConverter {
  private InspectOptionsConverter() {}

  static InspectOptions fromGuestObject(Object guestOptions, InspectOptions defaults) {
    if (!(guestOptions instanceof JSObject object)) {
      return defaults;
    }
    Object compact = ObjectMirror.getDataProperty(object, "compact");
    InspectOptions options =
        new InspectOptions(
            parseLimit(ObjectMirror.getDataProperty(object, "depth"), defaults.depth()),
            parseLimit(ObjectMirror.getDataProperty(object, "breakLength"), defaults.breakLength()),
            compact instanceof Boolean enabled
                ? (enabled ? InspectOptions.COMPACT_TRUE : 0)
                : parseLimit(compact, defaults.compact()),
            parseLimit(
                ObjectMirror.getDataProperty(object, "maxArrayLength"), defaults.maxArrayLength()),
            parseLimit(
                ObjectMirror.getDataProperty(object, "maxStringLength"),
                defaults.maxStringLength()),
            defaults.flags());
    for (InspectOptions.Flag flag : InspectOptions.Flag.values()) {
      Object value = ObjectMirror.getDataProperty(object, flag.getPropertyName());
      if (value != Undefined.instance) {
        options = options.withFlag(flag, JSRuntime.toBoolean(value));
      }
    }
    return options;
  }

  private static int parseLimit(Object value, int defaultValue) {
    if (value == Null.instance) {
      return Integer.MAX_VALUE;
    }
    return value instanceof Number number ? (int) number.doubleValue() : defaultValue;
  }

  static JSObject toGuestObject(InspectOptions options) {
    JSRealm realm = JSRealm.get(null);
    JSObject object = JSOrdinary.create(realm.getContext(), realm);
    putProperty(object, "depth", options.depth());
    putProperty(object, "maxArrayLength", options.maxArrayLength());
    putProperty(object, "maxStringLength", options.maxStringLength());
    putProperty(object, "breakLength", options.breakLength());
    putProperty(
        object,
        "compact",
        options.compact() > 0 ? options.compact() : (Object) (options.compact() != 0));
    for (InspectOptions.Flag flag : InspectOptions.Flag.values()) {
      putProperty(object, flag.getPropertyName(), options.hasFlag(flag));
    }
    return object;
  }

  private static void putProperty(JSObject object, String key, Object value) {
    Object guestValue = value.equals(Integer.MAX_VALUE) ? Double.POSITIVE_INFINITY : value;
    JSRuntime.createDataProperty(object, Strings.fromJavaString(key), guestValue);
  }
}
