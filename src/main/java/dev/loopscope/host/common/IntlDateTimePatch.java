package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;

/**
 * Patches {@code Intl.DateTimeFormat} to read the virtual clock when the date argument is omitted,
 * and to name its time zone as V8 does.
 */
final class IntlDateTimePatch {
  private IntlDateTimePatch() {}

  static void installPatch(Realm realm) {
    JsValue intl = realm.getIntrinsic("Intl");
    JsValue dateTimeFormatClass = intl.get("DateTimeFormat");
    intl.deleteProperty("DateTimeFormat");
    intl.defineLazyProperty(
        "DateTimeFormat",
        () -> {
          patchPrototype(realm, dateTimeFormatClass.get("prototype"));
          return dateTimeFormatClass;
        });
  }

  private static void patchPrototype(Realm realm, JsValue prototype) {
    JsValue originalResolvedOptions = prototype.get("resolvedOptions");
    prototype.defineProperty(
        "resolvedOptions",
        realm
            .getValues()
            .createUntracedFunction(
                call -> {
                  JsValue options = originalResolvedOptions.call(call.getThis());
                  return options.set(
                      "timeZone", options.get("timeZone").asString().replace("Etc/UTC", "UTC"));
                }));
    JsValue originalFormatToParts = prototype.get("formatToParts");
    JsValue originalFormatGetter =
        realm
            .getIntrinsic("Object.getOwnPropertyDescriptor")
            .call(null, prototype, "format")
            .get("get");
    prototype.defineProperty(
        "formatToParts",
        realm
            .getValues()
            .createFunction(
                "formatToParts",
                call -> originalFormatToParts.call(call.getThis(), getDateArgument(realm, call))));
    prototype.defineGetter(
        "format",
        getterCall -> {
          JsValue boundFormat = originalFormatGetter.call(getterCall.getThis());
          return realm
              .getValues()
              .createFunction(
                  "format", call -> boundFormat.call(null, getDateArgument(realm, call)));
        });
  }

  private static Object getDateArgument(Realm realm, HostCall call) {
    return call.getArgument(0).isUndefined() ? TimeApi.readEpochMillis(realm) : call.getArgument(0);
  }
}
