package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.Immediate;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.NodeTimer;
import dev.loopscope.host.node.core.PromisifyCustom;
import dev.loopscope.host.node.core.ScheduledCallback;
import dev.loopscope.host.node.core.TimerCallback;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The {@code timers} module, whose functions are also globals, and its {@code Timeout} and {@code
 * Immediate} objects.
 */
public final class TimersModule {
  private final NodeEnvironment env;
  private final Realm realm;
  private final Map<String, JsValue> prototypes = new HashMap<>();
  private final Map<String, ScheduledCallback> timersById = new HashMap<>();
  private int lastTimerId = 1;

  /** The Java peer of a {@code Timeout} or an {@code Immediate} object. */
  private static final class TimerPeer implements Inspectable {
    final int id;
    final HostCall schedulingCall;
    final ScheduledCallback scheduledCallback;

    TimerPeer(int id, HostCall schedulingCall, ScheduledCallback scheduledCallback) {
      this.id = id;
      this.schedulingCall = schedulingCall;
      this.scheduledCallback = scheduledCallback;
    }

    /**
     * Describes the object for inspection. MODEL: the linked-list pointers between timers and
     * Node's private symbols are omitted.
     */
    @Override
    public HostObjectDescription describeObject() {
      HostObjectDescription description =
          scheduledCallback instanceof NodeTimer timer
              ? HostObjectDescription.ofObject("Timeout")
                  .addField("_idleTimeout", getIdleTimeout(timer))
                  .addField("_onTimeout", getCallbackFunction().getRaw())
                  .addField("_repeat", timer.isRepeating() ? timer.getRequestedDelayMillis() : null)
              : HostObjectDescription.ofObject("Immediate")
                  .addField("_onImmediate", getCallbackFunction().getRaw());
      return description.addField("_destroyed", !scheduledCallback.getHandle().isOpen());
    }

    /**
     * Returns the callback, or JavaScript null for a cleared timer or a finished immediate, whose
     * callback Node releases.
     */
    JsValue getCallbackFunction() {
      boolean isReleased =
          scheduledCallback instanceof NodeTimer timer
              ? timer.isCleared()
              : !scheduledCallback.getHandle().isOpen();
      return isReleased
          ? schedulingCall.getThis().getRealm().getValues().getNull()
          : schedulingCall.getArgument(0);
    }
  }

  private TimersModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new TimersModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue module =
        realm
            .getValues()
            .createObject()
            .defineMethod("setTimeout", call -> createTimeout(call, false))
            .defineMethod("setInterval", call -> createTimeout(call, true))
            .defineMethod("setImmediate", this::createImmediate)
            .defineVoidMethod(
                "clearTimeout", call -> clearTimer(call.getArgument(0), NodeTimer.class))
            .defineVoidMethod(
                "clearInterval", call -> clearTimer(call.getArgument(0), NodeTimer.class))
            .defineVoidMethod(
                "clearImmediate", call -> clearTimer(call.getArgument(0), Immediate.class))
            .defineGetter("promises", call -> env.requireBuiltIn("timers/promises"));
    JsValue promisifyCustomSymbol = PromisifyCustom.getSymbol(realm);
    for (String name : List.of("setTimeout", "setImmediate")) {
      module
          .get(name)
          .defineGetter(
              promisifyCustomSymbol, call -> env.requireBuiltIn("timers/promises").get(name));
    }
    return module;
  }

  private JsValue createTimeout(HostCall call, boolean repeating) {
    JsValue timeoutObject = realm.getValues().createObject(getOrCreatePrototype("Timeout"));
    var timer =
        new NodeTimer(
            env, createTimerCallback(call, timeoutObject, 2), call.getArgument(1), repeating);
    return timeoutObject.withPeer(new TimerPeer(++lastTimerId, call, timer));
  }

  private JsValue createImmediate(HostCall call) {
    JsValue immediateObject = realm.getValues().createObject(getOrCreatePrototype("Immediate"));
    return immediateObject.withPeer(
        new TimerPeer(
            ++lastTimerId,
            call,
            new Immediate(env, createTimerCallback(call, immediateObject, 1))));
  }

  private TimerCallback createTimerCallback(
      HostCall call, JsValue thisValue, int firstArgumentIndex) {
    JsValue function = env.getErrorFactory().validateFunction(call.getArgument(0), "callback");
    return TimerCallback.of(
        function, () -> function.call(thisValue, call.getArgumentsFrom(firstArgumentIndex)));
  }

  private void clearTimer(JsValue timerOrId, Class<? extends ScheduledCallback> expectedType) {
    TimerPeer peer = timerOrId.getPeer(TimerPeer.class);
    ScheduledCallback scheduledCallback =
        peer != null
            ? peer.scheduledCallback
            : timerOrId.isNumber() || timerOrId.isString()
                ? timersById.get(timerOrId.asString())
                : null;
    if (scheduledCallback != null && expectedType.isInstance(scheduledCallback)) {
      scheduledCallback.clear();
    }
  }

  private JsValue getOrCreatePrototype(String className) {
    return prototypes.computeIfAbsent(
        className, unused -> HostInterface.complete(className, createPrototype(className)));
  }

  private JsValue createPrototype(String className) {
    JsValue prototype = realm.getValues().createObject();
    realm
        .getValues()
        .createConstructor(
            className,
            prototype,
            call -> {
              throw realm.getAgent().abortAsUnsupported("new " + className);
            });
    defineChainableMethod(prototype, "ref", call -> setRef(call, true));
    defineChainableMethod(prototype, "unref", call -> setRef(call, false));
    prototype
        .defineProperty(
            "hasRef",
            realm
                .getValues()
                .createFunction("hasRef", call -> getScheduledCallback(call).getHandle().hasRef()))
        .defineGetter("_destroyed", call -> !getScheduledCallback(call).getHandle().isOpen())
        .defineProperty(
            realm.getIntrinsic("Symbol.dispose"),
            realm
                .getValues()
                .createFunction(
                    "dispose",
                    HostFunctionBody.ofVoid(call -> getScheduledCallback(call).clear())));
    if (className.equals("Timeout")) {
      defineChainableMethod(prototype, "close", call -> getScheduledCallback(call).clear());
      defineChainableMethod(prototype, "refresh", call -> getTimer(call).refreshTimer());
      prototype
          .defineAccessor(
              "_idleTimeout",
              call -> getIdleTimeout(getTimer(call)),
              createUnsupportedSetter("_idleTimeout"))
          .defineGetter(
              "_idleStart",
              call -> getTimer(call).getStartNanos() / UnitConversions.NANOS_PER_MILLISECOND)
          .defineAccessor(
              "_repeat",
              call ->
                  getTimer(call).isRepeating()
                      ? getTimer(call).getRequestedDelayMillis()
                      : realm.getValues().getNull(),
              createUnsupportedSetter("_repeat"))
          .defineGetter(
              "_timerArgs", call -> getTimerArguments(call.getPeer(TimerPeer.class).schedulingCall))
          .defineProperty(
              realm.getIntrinsic("Symbol.toPrimitive"),
              realm.getValues().createUntracedFunction(this::registerTimerId));
    }
    return prototype.defineAccessor(
        "_on" + className,
        call -> call.getPeer(TimerPeer.class).getCallbackFunction(),
        createUnsupportedSetter("_on" + className));
  }

  /**
   * Returns a setter that ends the run as unsupported, because in Node assigning {@code fieldName}
   * changes the timer's behavior.
   */
  private Consumer<HostCall> createUnsupportedSetter(String fieldName) {
    return call -> {
      throw env.getAgent().abortAsUnsupported("timer." + fieldName + " = …");
    };
  }

  private static double getIdleTimeout(NodeTimer timer) {
    return timer.isCleared() ? -1 : timer.getRequestedDelayMillis();
  }

  private static @Nullable List<JsValue> getTimerArguments(HostCall schedulingCall) {
    return schedulingCall.getArgumentCount() > 2
        ? schedulingCall.getArguments().subList(2, schedulingCall.getArgumentCount())
        : null;
  }

  /** Defines a method that runs {@code action} and returns {@code this}. */
  private void defineChainableMethod(JsValue prototype, String name, Consumer<HostCall> action) {
    prototype.defineProperty(
        name, realm.getValues().createFunction(name, HostFunctionBody.ofChainable(action)));
  }

  private void setRef(HostCall call, boolean isReferenced) {
    ScheduledCallback scheduledCallback = getScheduledCallback(call);
    LoopHandle handle = scheduledCallback.getHandle();
    if (handle.hasRef() != isReferenced
        && (handle.isOpen() || scheduledCallback instanceof NodeTimer)) {
      handle.setRef(isReferenced);
      env.getAgent()
          .getStepRecorder()
          .recordStep(
              (isReferenced ? NodeText.REF : NodeText.UNREF).toText(), scheduledCallback.getJob());
    }
  }

  private int registerTimerId(HostCall call) {
    TimerPeer peer = call.getPeer(TimerPeer.class);
    timersById.put(String.valueOf(peer.id), peer.scheduledCallback);
    return peer.id;
  }

  private static ScheduledCallback getScheduledCallback(HostCall call) {
    return call.getPeer(TimerPeer.class).scheduledCallback;
  }

  private NodeTimer getTimer(HostCall call) {
    if (getScheduledCallback(call) instanceof NodeTimer timer) {
      return timer;
    }
    throw realm.getErrorHandler().createException("TypeError", "Illegal invocation");
  }
}
