package dev.loopscope.host.common;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.UnitConversions;
import java.util.List;

/** Implements {@code Date} on the virtual clock. */
final class TimeApi {
  private TimeApi() {}

  static void installApi(Realm realm) {
    JsValue nativeDateClass = realm.getIntrinsic("Date");
    JsValue virtualDateClass =
        realm
            .getValues()
            .createConstructor(
                "Date",
                nativeDateClass.get("prototype"),
                call -> {
                  if (call.getNewTarget().isUndefined()) {
                    return nativeDateClass.newInstance(readEpochMillis(realm)).asString();
                  }
                  List<?> arguments =
                      call.getArgumentCount() == 0
                          ? List.of(readEpochMillis(realm))
                          : call.getArguments();
                  return realm
                      .getIntrinsic("Reflect.construct")
                      .call(null, nativeDateClass, arguments, call.getNewTarget());
                });
    virtualDateClass
        .defineProperty(
            "now", realm.getValues().createFunction("Date.now", call -> readEpochMillis(realm)))
        .defineProperty("parse", nativeDateClass.get("parse"))
        .defineProperty("UTC", nativeDateClass.get("UTC"));
    realm.getGlobalObject().defineProperty("Date", virtualDateClass);
  }

  static long readEpochMillis(Realm realm) {
    return VirtualClock.EPOCH_MILLIS
        + realm.getAgent().getClock().readNanos() / UnitConversions.NANOS_PER_MILLISECOND;
  }
}
