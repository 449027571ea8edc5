package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Wraps an {@code EventEmitter} for use by the modules that are implemented in Java. */
public record EventEmitterAdapter(JsValue emitter) {
  /** The peer that marks a function as internal to a built-in module. */
  private enum InternalMarker {
    FUNCTION
  }

  /**
   * Creates an internal callback that runs {@code action}. It never appears as a frame or as a card
   * label.
   */
  public static JsValue createInternalFunction(Realm realm, Consumer<HostCall> action) {
    return realm
        .getValues()
        .createUntracedFunction(HostFunctionBody.ofVoid(action))
        .withPeer(InternalMarker.FUNCTION);
  }

  /**
   * Creates a constructor that extends {@code parent}. As with Node's ES5-style constructors,
   * subclasses may also call it as a function.
   */
  public static JsValue createSubclass(
      String name, JsValue parent, Consumer<HostCall> initializer) {
    Realm realm = parent.getRealm();
    JsValue prototype = realm.getValues().createObject(parent.get("prototype"));
    HostFunctionBody body =
        call -> {
          if (call.getThis().isObject()
              && prototype.callMethod("isPrototypeOf", call.getThis()).isTruthy()) {
            initializer.accept(call);
            return null;
          }
          return prototype.get("constructor").newInstance(call.getArgumentsFrom(0));
        };
    return realm.getValues().createConstructor(name, prototype, body).withPrototype(parent);
  }

  /**
   * Creates a job that emits {@code eventName}, labeled with the event and {@code listener}, such
   * as {@code data → onData}.
   */
  public static Job createListenerJob(
      Card.Kind kind, String origin, String eventName, JsValue listener, Runnable action) {
    Card listenerCard = listener.createJob(kind, LocalizableText.EMPTY, action).getCard();
    LocalizableText label =
        LocalizableText.ofLiteral(eventName + " → " + listener.getDisplayName());
    return listener
        .getRealm()
        .getAgent()
        .createJob(
            listenerCard.kind(),
            label,
            LocalizableText.ofLiteral(origin),
            listenerCard.sourceSpan(),
            action);
  }

  /**
   * Creates a job that emits {@code eventName}, labeled with this emitter's first user listener. If
   * there is none, creates an internal job.
   */
  public Job createEventJob(Card.Kind kind, String origin, String eventName, Runnable action) {
    LocalizableText label = LocalizableText.ofLiteral(origin + ": " + eventName);
    return findUserListener(eventName)
        .map(listener -> createListenerJob(kind, origin, eventName, listener, action))
        .orElseGet(
            () ->
                emitter
                    .getRealm()
                    .getAgent()
                    .createJob(
                        Card.Kind.MODULE,
                        label,
                        LocalizableText.ofLiteral(origin),
                        SourceSpan.NONE,
                        action));
  }

  /**
   * Queues an internal tick that is traced only if one of {@code eventNames}, the events that it
   * may emit, has a user listener.
   */
  public void queueEmitTick(
      NodeEnvironment env, String label, List<String> eventNames, Runnable action) {
    BooleanSupplier hasListener =
        () -> eventNames.stream().anyMatch(eventName -> findUserListener(eventName).isPresent());
    if (hasListener.getAsBoolean()) {
      env.queueInternalTick(label, action);
      return;
    }
    Job tickJob =
        env.getAgent()
            .createJob(
                Card.Kind.MODULE,
                LocalizableText.ofLiteral(label),
                LocalizableText.ofLiteral("nextTick"),
                SourceSpan.NONE,
                action);
    env.queueUntracedTick(
        () -> {
          if (hasListener.getAsBoolean()) {
            env.getAgent()
                .getJobRunner()
                .runJob(tickJob.moveTo(CardLocation.NEXT_TICK), NodeText.TAKE_TICK_MODULE.toText());
          } else {
            action.run();
          }
        });
  }

  /** Emits {@code eventName}, and returns whether it had listeners. */
  public boolean emitEvent(String eventName, @Nullable Object... arguments) {
    return emitter
        .callMethod("emit", Stream.concat(Stream.of(eventName), Arrays.stream(arguments)).toArray())
        .isTruthy();
  }

  /** Adds {@code listener}, and returns an action that removes it. */
  public Runnable addListener(String eventName, Consumer<HostCall> listener) {
    return registerListener("on", eventName, listener);
  }

  public Runnable addOnceListener(String eventName, Consumer<HostCall> listener) {
    return registerListener("once", eventName, listener);
  }

  /** Adds the optional argument {@code callback} as a one-time listener if it is a function. */
  public void addOnceListenerIfFunction(String eventName, JsValue callback) {
    if (callback.isFunction()) {
      emitter.callMethod("once", eventName, callback);
    }
  }

  /**
   * Returns the first non-internal listener of {@code eventName}. Runs no JavaScript, so it is safe
   * to call from a clock event.
   */
  public Optional<JsValue> findUserListener(String eventName) {
    JsValue registeredListeners = emitter.get("_events").get(eventName);
    return (registeredListeners.isFunction()
            ? List.of(registeredListeners)
            : registeredListeners.asList())
        .stream()
            .map(listener -> listener.hasProperty("listener") ? listener.get("listener") : listener)
            .filter(listener -> listener.getPeer(InternalMarker.class) == null)
            .findFirst();
  }

  private Runnable registerListener(
      String methodName, String eventName, Consumer<HostCall> listener) {
    JsValue function = createInternalFunction(emitter.getRealm(), listener);
    emitter.callMethod(methodName, eventName, function);
    return () -> emitter.callMethod("removeListener", eventName, function);
  }
}
