package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements {@code performance} on the virtual clock: https://w3c.github.io/user-timing/ */
public final class PerformanceApi {

  /** The marks and measures that have not been cleared. */
  final List<JsValue> entryBuffer = new ArrayList<>();

  final Set<Consumer<JsValue>> observers = new LinkedHashSet<>();

  private final Realm realm;
  private final HostErrorFactory errorFactory;
  private final JsValue performanceClass;
  private final JsValue performance;
  private @Nullable JsValue nodeEntryClass;

  private PerformanceApi(Realm realm) {
    this.realm = realm;
    errorFactory = new HostErrorFactory(realm, realm.getHostType());
    performanceClass =
        HostInterface.define(realm, "Performance")
            .setSuperclass(realm.getIntrinsic("EventTarget"))
            .addMembers(this::defineMembers)
            .build();
    performance = realm.getValues().createObject(performanceClass.get("prototype"));
  }

  /** Defines {@code performance} and the classes of its entries. */
  static void installApi(Realm realm) {
    realm
        .getGlobalObject()
        .defineLazyProperty("performance", () -> of(realm).performance)
        .defineLazyProperty("Performance", () -> of(realm).performanceClass)
        .defineLazyProperty("PerformanceEntry", () -> PerformanceEntry.createBaseClass(realm))
        .defineLazyProperty(
            "PerformanceMark",
            () ->
                PerformanceEntry.defineSubclass(realm, "PerformanceMark")
                    .setConstructor(call -> call.getThis().withPeer(of(realm).createMark(call)))
                    .build())
        .defineLazyProperty(
            "PerformanceMeasure",
            () -> PerformanceEntry.defineSubclass(realm, "PerformanceMeasure").build())
        .defineLazyProperty(
            "PerformanceObserverEntryList", () -> PerformanceObserver.createEntryListClass(realm));
  }

  private void defineMembers(JsValue prototype) {
    prototype
        .defineGetter(
            "timeOrigin",
            call ->
                VirtualClock.EPOCH_MILLIS
                    + UnitConversions.toMillis(realm.getAgent().getClock().getTimeOriginNanos()))
        .defineMethod("performance.now", call -> readClockMillis())
        .defineMethod("performance.mark", call -> addEntry(createMark(call)))
        .defineMethod("performance.measure", call -> addEntry(createMeasure(call)))
        .defineVoidMethod(
            "performance.clearMarks", call -> clearEntries(call.getArgument(0), "mark"))
        .defineVoidMethod(
            "performance.clearMeasures", call -> clearEntries(call.getArgument(0), "measure"));
    defineQueryMethods(prototype, call -> entryBuffer);
    if (realm.getHostType() == HostType.NODE) {
      prototype.defineMethod("performance.timerify", call -> timerifyFunction(call.getArgument(0)));
    }
  }

  public static PerformanceApi of(Realm realm) {
    return realm.getServices().getOrCreate(PerformanceApi.class, PerformanceApi::new);
  }

  public JsValue getPerformanceObject() {
    return performance;
  }

  /**
   * Defines the three {@code getEntries*} methods on {@code target}, which search the result of
   * {@code entryGetter}.
   */
  static void defineQueryMethods(JsValue target, Function<HostCall, List<JsValue>> entryGetter) {
    JsValue wildcard = target.getRealm().toJsValue(null);
    target
        .defineMethod(
            "getEntries", call -> findEntries(entryGetter.apply(call), wildcard, wildcard))
        .defineMethod(
            "getEntriesByName",
            call -> findEntries(entryGetter.apply(call), call.getArgument(0), call.getArgument(1)))
        .defineMethod(
            "getEntriesByType",
            call -> findEntries(entryGetter.apply(call), wildcard, call.getArgument(0)));
  }

  static List<JsValue> findEntries(List<JsValue> entries, JsValue name, JsValue type) {
    return entries.stream()
        .filter(entry -> PerformanceEntry.of(entry).matchesFilter(name, type))
        .sorted(Comparator.comparingDouble(entry -> PerformanceEntry.of(entry).startMillis()))
        .toList();
  }

  private double readClockMillis() {
    VirtualClock clock = realm.getAgent().getClock();
    return UnitConversions.toMillis(clock.readNanos() - clock.getTimeOriginNanos());
  }

  private PerformanceEntry createMark(HostCall call) {
    ArgumentConverters.requireArguments(call, "name");
    JsValue startTime = call.getArgument(1).get("startTime");
    return createEntry(
        call,
        PerformanceEntry.Type.MARK,
        startTime.isUndefined() ? readClockMillis() : startTime.asNumber(),
        0);
  }

  private PerformanceEntry createMeasure(HostCall call) {
    JsValue options = call.getArgument(1);
    JsValue startMark = options.isObject() ? options.get("start") : options;
    JsValue endMark =
        options.isObject() && call.getArgument(2).isUndefined()
            ? options.get("end")
            : call.getArgument(2);
    JsValue duration = options.get("duration");
    boolean hasDuration = !duration.isUndefined();
    double endMillis =
        !endMark.isUndefined()
            ? resolveMarkMillis(endMark)
            : hasDuration && !startMark.isUndefined()
                ? resolveMarkMillis(startMark) + duration.asNumber()
                : readClockMillis();
    double startMillis =
        !startMark.isUndefined()
            ? resolveMarkMillis(startMark)
            : hasDuration ? endMillis - duration.asNumber() : 0;
    return createEntry(call, PerformanceEntry.Type.MEASURE, startMillis, endMillis - startMillis);
  }

  private double resolveMarkMillis(JsValue mark) {
    if (mark.isNumber()) {
      return mark.asNumber();
    }
    JsValue type = realm.toJsValue("mark");
    return entryBuffer.reversed().stream()
        .map(PerformanceEntry::of)
        .filter(entry -> entry.matchesFilter(mark, type))
        .findFirst()
        .orElseThrow(
            () ->
                errorFactory.createDomException(
                    "SyntaxError",
                    "The \"%s\" performance mark has not been set".formatted(mark.asString()),
                    errorFactory.formatMessagePrefix("measure", "Performance")
                        + "The mark '%s' does not exist.".formatted(mark.asString())))
        .startMillis();
  }

  private PerformanceEntry createEntry(
      HostCall call, PerformanceEntry.Type type, double startMillis, double durationMillis) {
    JsValue detail = call.getArgument(1).get("detail");
    JsValue detailOrNull = detail.isUndefined() ? realm.getValues().getNull() : detail;
    return new PerformanceEntry(
        call.getArgument(0).asString(), type, startMillis, durationMillis, detailOrNull);
  }

  private JsValue addEntry(PerformanceEntry entry) {
    JsValue entryObject = publishEntry(entry);
    entryBuffer.add(entryObject);
    return entryObject;
  }

  private JsValue publishEntry(PerformanceEntry entry) {
    JsValue entryObject =
        realm.getValues().createObject(getEntryPrototype(entry.type())).withPeer(entry);
    observers.forEach(observer -> observer.accept(entryObject));
    return entryObject;
  }

  private JsValue getEntryPrototype(PerformanceEntry.Type type) {
    if (type != PerformanceEntry.Type.FUNCTION) {
      return realm.getIntrinsic(type.className + ".prototype");
    }
    if (nodeEntryClass == null) {
      nodeEntryClass = PerformanceEntry.defineSubclass(realm, type.className).build();
    }
    return nodeEntryClass.get("prototype");
  }

  private void clearEntries(JsValue name, String type) {
    entryBuffer.removeIf(
        entry -> PerformanceEntry.of(entry).matchesFilter(name, realm.toJsValue(type)));
  }

  private JsValue timerifyFunction(JsValue function) {
    String name =
        new NodeErrorFactory(realm).validateFunction(function, "fn").get("name").asString();
    return realm
        .getValues()
        .createFunction(
            "timerified " + name,
            call -> {
              double startMillis = readClockMillis();
              JsValue result = function.call(call.getThis(), call.getArgumentsFrom(0));
              JsValue arguments = realm.toJsValue(call.getArguments());
              HostFunctionBody recordTiming =
                  unused ->
                      publishEntry(
                          new PerformanceEntry(
                              name,
                              PerformanceEntry.Type.FUNCTION,
                              startMillis,
                              readClockMillis() - startMillis,
                              arguments));
              if (result.isPromise()) {
                return result.callMethod(
                    "finally", realm.getValues().createFunction("end timing", recordTiming));
              }
              recordTiming.run(call);
              return result;
            });
  }
}
