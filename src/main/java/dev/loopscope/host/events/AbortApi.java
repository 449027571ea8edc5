package dev.loopscope.host.events;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.text.EventsText;
import dev.loopscope.trace.HostType;
import java.util.ArrayList;

/** Implements {@code AbortController} and {@code AbortSignal}. */
public final class AbortApi {
  private static final long MAX_NODE_DELAY_MILLIS = 0xFFFF_FFFFL;
  private static final long MAX_BROWSER_DELAY_MILLIS = (1L << 53) - 1;

  private final Realm realm;
  private final JsValue signalClass;

  private record Controller(AbortSignalState signal) implements Inspectable {
    @Override
    public HostObjectDescription describeObject() {
      return HostObjectDescription.ofObject("AbortController")
          .addField("signal", signal.describeObject());
    }
  }

  private AbortApi(Realm realm) {
    this.realm = realm;
    signalClass =
        HostInterface.define(realm, "AbortSignal")
            .setSuperclass(EventService.of(realm).getEventTargetClass())
            .addStatics(
                constructor ->
                    constructor
                        .defineMethod("AbortSignal.abort", this::createAbortedSignal)
                        .defineMethod("AbortSignal.timeout", this::createTimeoutSignal)
                        .defineMethod("AbortSignal.any", this::createDependentSignal))
            .addMembers(
                prototype -> EventService.of(realm).defineHandlerAttributes(prototype, "abort"))
            .addMembers(
                prototype ->
                    prototype
                        .defineGetter(
                            "aborted", call -> call.getPeer(AbortSignalState.class).isAborted())
                        .defineGetter(
                            "reason", call -> call.getPeer(AbortSignalState.class).getReason())
                        .defineVoidMethod(
                            "throwIfAborted",
                            call -> throwIfAborted(call.getPeer(AbortSignalState.class))))
            .build();
  }

  static void installApi(Realm realm) {
    realm
        .getGlobalObject()
        .defineLazyProperty("AbortSignal", () -> getSignalClass(realm))
        .defineLazyProperty("AbortController", () -> createControllerClass(realm));
  }

  public static JsValue getSignalClass(Realm realm) {
    return realm.getServices().getOrCreate(AbortApi.class, AbortApi::new).signalClass;
  }

  /**
   * Sets {@code controller} as the controller of {@code signal}. Used by subclasses of {@code
   * AbortController}.
   */
  public static void attachSignal(JsValue controller, AbortSignalState signal) {
    controller.withPeer(new Controller(signal));
  }

  private static JsValue createControllerClass(Realm realm) {
    return HostInterface.define(realm, "AbortController")
        .setConstructor(call -> attachSignal(call.getThis(), AbortSignalState.createSignal(realm)))
        .addMembers(prototype -> defineControllerMembers(realm, prototype))
        .build();
  }

  private static void defineControllerMembers(Realm realm, JsValue prototype) {
    prototype
        .defineGetter("signal", call -> call.getPeer(Controller.class).signal.getWrapper())
        .defineVoidMethod(
            "abort",
            call -> {
              AbortSignalState signal = call.getPeer(Controller.class).signal;
              realm
                  .getAgent()
                  .getStepRecorder()
                  .recordStep(
                      (signal.isAborted() ? EventsText.ALREADY_ABORTED : EventsText.ABORT)
                          .toText());
              signal.signalAbort(call.getArgument(0));
            });
  }

  private static void throwIfAborted(AbortSignalState signal) {
    if (signal.isAborted()) {
      throw signal.getReason().toException();
    }
  }

  private JsValue createAbortedSignal(HostCall call) {
    AbortSignalState signal = AbortSignalState.createSignal(realm);
    signal.signalAbort(call.getArgument(0));
    return signal.getWrapper();
  }

  private JsValue createTimeoutSignal(HostCall call) {
    boolean isNode = realm.getHostType() == HostType.NODE;
    long delayMillis =
        isNode
            ? new NodeErrorFactory(realm)
                .validateInteger(call.getArgument(0), "delay", 0, MAX_NODE_DELAY_MILLIS)
            : convertBrowserDelay(call);
    AbortSignalState signal = AbortSignalState.createSignal(realm);
    String message = isNode ? "The operation was aborted due to timeout" : "signal timed out";
    EventService.of(realm)
        .getHost()
        .scheduleAbortTimeout(
            delayMillis,
            () ->
                signal.signalAbort(
                    realm.getIntrinsic("DOMException").newInstance(message, "TimeoutError")));
    return signal.getWrapper();
  }

  // https://webidl.spec.whatwg.org/#EnforceRange
  private static long convertBrowserDelay(HostCall call) {
    double number = call.getArgument(0).asNumber();
    if (!Double.isFinite(number)) {
      throw call.createTypeError(
          "Value is "
              + (Double.isNaN(number) ? "" : "infinite and ")
              + "not of type 'unsigned long long'.");
    }
    long delayMillis = (long) number;
    if (delayMillis < 0 || delayMillis > MAX_BROWSER_DELAY_MILLIS) {
      throw call.createTypeError("Value is outside the 'unsigned long long' value range.");
    }
    return delayMillis;
  }

  private JsValue createDependentSignal(HostCall call) {
    var sources = new ArrayList<AbortSignalState>();
    for (JsValue element :
        realm.getIntrinsic("Array.from").call(null, call.getArgument(0)).asList()) {
      AbortSignalState source = element.getPeer(AbortSignalState.class);
      if (source == null) {
        throw EventService.createTypeError(
            realm,
            call.getErrorPrefix() + "Failed to convert value to 'AbortSignal'.",
            "ERR_INVALID_ARG_TYPE",
            EventService.formatInstanceTypeMessage(
                "signals[" + sources.size() + "]", "AbortSignal", element));
      }
      sources.add(source);
    }
    AbortSignalState signal = AbortSignalState.createSignal(realm);
    signal.followSignals(sources);
    return signal.getWrapper();
  }
}
