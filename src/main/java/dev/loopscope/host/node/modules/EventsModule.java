package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.node.core.LazyEmitterFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessWarnings;
import dev.loopscope.text.LocalizableText;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code events} module. The npm package {@code events} stores the listeners, and this class
 * adds the features of Node 22 that the package does not have.
 */
public final class EventsModule {
  private static final List<String> METHODS_WITH_LISTENER_ARGUMENT =
      List.of("addListener", "prependListener", "once", "prependOnceListener", "removeListener");

  private final NodeEnvironment env;
  private final Realm realm;
  private final JsValue packageExports;
  private final JsValue prototype;
  private final JsValue errorMonitorSymbol;
  private final JsValue captureSymbol;
  private final JsValue shapeModeSymbol;
  private final JsValue rejectionSymbol;

  private EventsModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    JsValue console =
        realm
            .getValues()
            .createObject()
            .set(
                "warn",
                realm
                    .getValues()
                    .createUntracedFunction(
                        HostFunctionBody.ofVoid(this::emitMaxListenersWarning)));
    packageExports =
        env.getPackageLoader()
            .loadModule(
                "events", "events/3.3.0/events.js", name -> null, Map.of("console", console));
    prototype = packageExports.get("prototype");
    JsValue symbolConstructor = realm.getIntrinsic("Symbol");
    errorMonitorSymbol = symbolConstructor.call(null, "events.errorMonitor");
    captureSymbol = symbolConstructor.call(null, "kCapture");
    shapeModeSymbol = symbolConstructor.call(null, "shapeMode");
    rejectionSymbol = symbolConstructor.callMethod("for", "nodejs.rejection");
  }

  public static JsValue createExports(NodeEnvironment env) {
    var eventsModule = new EventsModule(env);
    eventsModule.patchPrototype();
    env.getOrCreateService(LazyEmitterFactory.class, LazyEmitterFactory::new)
        .setEmitterPrototype(eventsModule.prototype);
    return eventsModule.createEventEmitterClass();
  }

  private JsValue createEventEmitterClass() {
    JsValue constructor =
        realm
            .getValues()
            .createConstructor(
                "EventEmitter", prototype, HostFunctionBody.ofVoid(this::initializeEmitter));
    constructor
        .set("EventEmitter", constructor)
        .set("errorMonitor", errorMonitorSymbol)
        .set("captureRejectionSymbol", rejectionSymbol)
        .set("listenerCount", packageExports.get("listenerCount"))
        .defineAccessor(
            "captureRejections",
            call -> prototype.get(captureSymbol),
            call -> prototype.set(captureSymbol, call.getArgument(0).isTruthy()))
        .defineAccessor(
            "defaultMaxListeners",
            call -> packageExports.get("defaultMaxListeners"),
            call ->
                packageExports.set(
                    "defaultMaxListeners", validateMaxListeners(call, "defaultMaxListeners")))
        .defineMethod("events.once", call -> ListenerGroup.createOncePromise(env, call))
        .defineMethod("events.on", call -> new EventAsyncIterator(env, call).createIteratorObject())
        .defineMethod("events.getEventListeners", this::getEventListeners)
        .defineMethod("events.getMaxListeners", call -> getMaxListeners(call.getArgument(0)))
        .defineVoidMethod("events.setMaxListeners", this::setMaxListeners)
        .defineMethod("events.addAbortListener", this::addAbortListener);
    return constructor;
  }

  private void initializeEmitter(HostCall call) {
    packageExports.get("init").call(call.getThis());
    boolean capturesRejections =
        call.getArgument(0).get("captureRejections").isTruthy()
            || prototype.get(captureSymbol).isTruthy();
    call.getThis().set(shapeModeSymbol, false).set(captureSymbol, capturesRejections);
  }

  private void patchPrototype() {
    for (String name : METHODS_WITH_LISTENER_ARGUMENT) {
      JsValue originalMethod = prototype.get(name);
      prototype.defineMethod(
          name,
          call ->
              originalMethod.call(
                  call.getThis(),
                  call.getArgument(0),
                  env.getErrorFactory().validateFunction(call.getArgument(1), "listener")));
    }
    JsValue originalListenerCount = prototype.get("listenerCount");
    prototype
        .set("on", prototype.get("addListener"))
        .set("off", prototype.get("removeListener"))
        .defineProperty(captureSymbol, false)
        .defineMethod("emit", this::emitEvent)
        .defineMethod(
            "setMaxListeners",
            call ->
                call.getThis().set("_maxListeners", validateMaxListeners(call, "setMaxListeners")))
        .defineMethod(
            "listenerCount",
            call ->
                call.getArgument(1).isNullish()
                    ? originalListenerCount.call(call.getThis(), call.getArgument(0))
                    : Collections.frequency(
                        getListeners(call.getThis(), call.getArgument(0)).asList(),
                        call.getArgument(1)));
  }

  private boolean emitEvent(HostCall call) {
    JsValue emitter = call.getThis();
    JsValue eventType = call.getArgument(0);
    boolean isErrorEvent = eventType.isString() && eventType.asString().equals("error");
    if (isErrorEvent) {
      callListeners(emitter, errorMonitorSymbol, call);
    }
    boolean hadListeners = callListeners(emitter, eventType, call);
    if (isErrorEvent && !hadListeners) {
      throw toUnhandledError(call.getArgument(1)).toException();
    }
    return hadListeners;
  }

  private boolean callListeners(JsValue emitter, JsValue eventType, HostCall call) {
    JsValue registeredListeners = emitter.get("_events").get(eventType);
    if (registeredListeners.isUndefined()) {
      return false;
    }
    for (JsValue listener :
        registeredListeners.isFunction()
            ? List.of(registeredListeners)
            : registeredListeners.asList()) {
      JsValue result = listener.call(emitter, call.getArgumentsFrom(1));
      if (result.isPromise() && emitter.get(captureSymbol).isTruthy()) {
        result.onSettled(
            LocalizableText.ofLiteral("events: captureRejections"),
            value -> {},
            reason ->
                env.queueInternalTick(
                    "events: emit 'error'", () -> handleListenerRejection(call, reason)));
      }
    }
    return true;
  }

  private void handleListenerRejection(HostCall emitCall, JsValue reason) {
    JsValue emitter = emitCall.getThis();
    if (emitter.get(rejectionSymbol).isFunction()) {
      emitter.callMethod(
          rejectionSymbol,
          Stream.concat(Stream.of(reason), emitCall.getArguments().stream()).toArray());
      return;
    }
    emitter.set(captureSymbol, false);
    try {
      emitter.callMethod("emit", "error", reason);
    } finally {
      emitter.set(captureSymbol, true);
    }
  }

  private JsValue toUnhandledError(JsValue errorValue) {
    if (errorValue.isError()) {
      return errorValue;
    }
    String message =
        "Unhandled error. ("
            + ValueInspector.inspectValue(errorValue.getRaw(), InspectOptions.DEFAULT)
            + ")";
    return env.getErrorFactory()
        .createCodedError("Error", "ERR_UNHANDLED_ERROR", message)
        .set("context", errorValue);
  }

  private void emitMaxListenersWarning(HostCall call) {
    JsValue warning = call.getArgument(0);
    JsValue emitter = warning.get("emitter");
    String emitterDetails =
        " added to [%s]. MaxListeners is %s. Use "
            .formatted(
                emitter.get("constructor").get("name").asString(),
                getMaxListeners(emitter).asString());
    warning.set(
        "message", warning.get("message").asString().replace(" added. Use ", emitterDetails));
    ProcessWarnings.queueWarningEvent(env, warning);
  }

  private JsValue getEventListeners(HostCall call) {
    return getListeners(call.getArgument(0), call.getArgument(1));
  }

  private JsValue getListeners(JsValue target, JsValue eventType) {
    return target.hasProperty("listeners")
        ? target.callMethod("listeners", eventType)
        : realm.toJsValue(
            EventService.of(realm).getListenerCallbacks(target, eventType.asString()));
  }

  private JsValue validateMaxListeners(HostCall call, String argumentName) {
    if (!(env.getErrorFactory().validateNumber(call.getArgument(0), argumentName) >= 0)) {
      throw env.getErrorFactory().createOutOfRangeError(argumentName, ">= 0", call.getArgument(0));
    }
    return call.getArgument(0);
  }

  private JsValue getMaxListeners(JsValue target) {
    return prototype.get("getMaxListeners").call(target);
  }

  private void setMaxListeners(HostCall call) {
    if (call.getArgumentCount() < 2) {
      packageExports.set("defaultMaxListeners", call.getArgument(0));
    }
    call.getArguments().stream()
        .skip(1)
        .forEach(target -> target.defineProperty("_maxListeners", call.getArgument(0)));
  }

  private JsValue addAbortListener(HostCall call) {
    JsValue listener = env.getErrorFactory().validateFunction(call.getArgument(1), "listener");
    var listenerGroup = new ListenerGroup(env);
    if (call.getArgument(0).get("aborted").isTruthy()) {
      realm.getIntrinsic("queueMicrotask").call(null, listener);
    } else {
      listenerGroup.addListener(call.getArgument(0), "abort", listener);
    }
    JsValue dispose =
        realm
            .getValues()
            .createFunction(
                "dispose", HostFunctionBody.ofVoid(unused -> listenerGroup.removeAllListeners()));
    return realm
        .getValues()
        .createObject()
        .defineProperty(realm.getIntrinsic("Symbol.dispose"), dispose);
  }
}
