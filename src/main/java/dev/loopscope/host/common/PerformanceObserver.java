package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** {@code PerformanceObserver}: https://w3c.github.io/performance-timeline/ */
public final class PerformanceObserver implements Consumer<JsValue> {
  private final Realm realm;
  private final JsValue wrapper;
  private final JsValue callback;
  private final BiConsumer<JsValue, Runnable> scheduler;
  private final Set<String> observedTypes = new HashSet<>();
  private final List<JsValue> pendingEntries = new ArrayList<>();

  private record EntryList(List<JsValue> entries) {}

  private PerformanceObserver(HostCall call, BiConsumer<JsValue, Runnable> scheduler) {
    this.scheduler = scheduler;
    wrapper = call.getThis();
    realm = wrapper.getRealm();
    callback = ArgumentConverters.requireCallback(call);
  }

  /**
   * Creates the {@code PerformanceObserver} class.
   *
   * @param scheduler runs an action in a separate host job that is labelled with the callback's
   *     name
   */
  public static JsValue createClass(Realm realm, BiConsumer<JsValue, Runnable> scheduler) {
    return HostInterface.define(realm, "PerformanceObserver")
        .setConstructor(call -> call.getThis().withPeer(new PerformanceObserver(call, scheduler)))
        .addStatics(
            constructor -> constructor.set("supportedEntryTypes", getSupportedEntryTypes(realm)))
        .addMembers(
            prototype ->
                prototype
                    .defineVoidMethod(
                        "observe",
                        call ->
                            call.getPeer(PerformanceObserver.class)
                                .startObserving(call.getArgument(0)))
                    .defineVoidMethod(
                        "disconnect",
                        call -> call.getPeer(PerformanceObserver.class).disconnectObserver())
                    .defineMethod(
                        "takeRecords",
                        call -> call.getPeer(PerformanceObserver.class).takeRecords()))
        .build();
  }

  static JsValue createEntryListClass(Realm realm) {
    return HostInterface.define(realm, "PerformanceObserverEntryList")
        .addMembers(
            prototype ->
                PerformanceApi.defineQueryMethods(
                    prototype, call -> call.getPeer(EntryList.class).entries))
        .build();
  }

  private static List<String> getSupportedEntryTypes(Realm realm) {
    return realm.getHostType() == HostType.NODE
        ? List.of("function", "mark", "measure")
        : List.of("mark", "measure");
  }

  private void startObserving(JsValue options) {
    JsValue singleType = options.get("type");
    if (singleType.isUndefined()) {
      observedTypes.clear();
    }
    for (JsValue type :
        singleType.isUndefined() ? options.get("entryTypes").asList() : List.of(singleType)) {
      if (!getSupportedEntryTypes(realm).contains(type.asString())) {
        throw realm.getAgent().abortAsUnsupported("PerformanceObserver: " + type.asString());
      }
      observedTypes.add(type.asString());
    }
    PerformanceApi performance = PerformanceApi.of(realm);
    performance.observers.add(this);
    if (!singleType.isUndefined() && options.get("buffered").isTruthy()) {
      PerformanceApi.findEntries(performance.entryBuffer, realm.toJsValue(null), singleType)
          .forEach(this);
    }
  }

  private void disconnectObserver() {
    observedTypes.clear();
    pendingEntries.clear();
  }

  @Override
  public void accept(JsValue entry) {
    if (observedTypes.contains(PerformanceEntry.of(entry).type().getId())) {
      pendingEntries.add(entry);
      if (pendingEntries.size() == 1) {
        scheduler.accept(callback, this::deliverEntries);
      }
    }
  }

  private List<JsValue> takeRecords() {
    List<JsValue> entries = List.copyOf(pendingEntries);
    pendingEntries.clear();
    return entries;
  }

  private void deliverEntries() {
    if (!pendingEntries.isEmpty()) {
      callback.call(
          wrapper,
          realm
              .getValues()
              .createObject(realm.getIntrinsic("PerformanceObserverEntryList.prototype"))
              .withPeer(new EntryList(takeRecords())),
          wrapper);
    }
  }
}
