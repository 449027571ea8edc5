package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/IndexedDB/#range-construct. A null bound is absent. */
record IdbKeyRange(
    @Nullable IdbKey lower, @Nullable IdbKey upper, boolean lowerOpen, boolean upperOpen) {
  static final IdbKeyRange UNBOUNDED = new IdbKeyRange(null, null, true, true);

  static IdbKeyRange of(IdbKey key) {
    return new IdbKeyRange(key, key, false, false);
  }

  static JsValue createInterfaceObject(IdbContext context) {
    return HostInterface.define(context.realm, "IDBKeyRange")
        .addStatics(
            constructor ->
                constructor
                    .defineMethod(
                        "IDBKeyRange.only",
                        call -> of(context.parseKey(call, 0)).wrapRange(context, call))
                    .defineMethod(
                        "IDBKeyRange.lowerBound",
                        call ->
                            new IdbKeyRange(
                                    context.parseKey(call, 0),
                                    null,
                                    call.getArgument(1).isTruthy(),
                                    true)
                                .wrapRange(context, call))
                    .defineMethod(
                        "IDBKeyRange.upperBound",
                        call ->
                            new IdbKeyRange(
                                    null,
                                    context.parseKey(call, 0),
                                    true,
                                    call.getArgument(1).isTruthy())
                                .wrapRange(context, call))
                    .defineMethod(
                        "IDBKeyRange.bound",
                        call ->
                            new IdbKeyRange(
                                    context.parseKey(call, 0),
                                    context.parseKey(call, 1),
                                    call.getArgument(2).isTruthy(),
                                    call.getArgument(3).isTruthy())
                                .wrapRange(context, call)))
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("lower", call -> toJsValue(context, getPeer(call).lower))
                    .defineGetter("upper", call -> toJsValue(context, getPeer(call).upper))
                    .defineGetter("lowerOpen", call -> getPeer(call).lowerOpen)
                    .defineGetter("upperOpen", call -> getPeer(call).upperOpen)
                    .defineMethod(
                        "range.includes",
                        call -> getPeer(call).containsKey(context.parseKey(call, 0))))
        .build();
  }

  private static IdbKeyRange getPeer(HostCall call) {
    return call.getPeer(IdbKeyRange.class);
  }

  private static JsValue toJsValue(IdbContext context, @Nullable IdbKey bound) {
    return bound == null ? context.realm.toJsValue(null) : bound.toJsValue(context.realm);
  }

  /** Returns the JavaScript object of this range, or throws a {@code DataError} if it is empty. */
  private JsValue wrapRange(IdbContext context, HostCall call) {
    int comparison = lower == null || upper == null ? -1 : lower.compareTo(upper);
    if (comparison > 0 || (comparison == 0 && (lowerOpen || upperOpen))) {
      throw context.scope.createDomException(
          "DataError",
          call.getErrorPrefix()
              + (comparison > 0
                  ? "The lower key is greater than the upper key."
                  : "The lower key and upper key are equal and one of the bounds is open."));
    }
    return context.createJsObject("IDBKeyRange", this);
  }

  boolean containsKey(IdbKey key) {
    return (lower == null || (lowerOpen ? lower.compareTo(key) < 0 : lower.compareTo(key) <= 0))
        && (upper == null || (upperOpen ? key.compareTo(upper) < 0 : key.compareTo(upper) <= 0));
  }

  /** Returns the view of {@code records} whose keys are in this range. */
  <V> NavigableMap<IdbKey, V> selectRecords(NavigableMap<IdbKey, V> records) {
    NavigableMap<IdbKey, V> tail = lower == null ? records : records.tailMap(lower, !lowerOpen);
    return upper == null ? tail : tail.headMap(upper, !upperOpen);
  }
}
