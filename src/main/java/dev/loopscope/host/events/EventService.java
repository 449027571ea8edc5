package dev.loopscope.host.events;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.EventHandlerStore;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.loop.Job;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The event facade of a realm, used by host APIs. Any object can be an event target: its listeners
 * are stored here, so its peer remains available to other APIs.
 */
public final class EventService implements EventHandlerStore {
  private final Realm realm;
  private final EventClassRegistry classRegistry;
  private final ListenerRegistry listeners;
  private final EventDispatchAlgorithm dispatcher;
  private @Nullable JsValue eventTargetClass;

  private EventService(Realm realm) {
    this.realm = realm;
    classRegistry = new EventClassRegistry(realm);
    listeners = new ListenerRegistry(realm);
    dispatcher = new EventDispatchAlgorithm(realm, listeners);
  }

  public static EventService of(Realm realm) {
    return realm.getServices().getOrCreate(EventService.class, EventService::new);
  }

  /** Defines {@code EventTarget}, the event classes and the abort classes. */
  public static void installApi(Realm realm) {
    JsValue global =
        realm
            .getGlobalObject()
            .defineLazyProperty("EventTarget", () -> of(realm).getEventTargetClass());
    for (EventInterface eventInterface : EventInterface.values()) {
      if (eventInterface.isExposedIn(realm.getHostType())) {
        global.defineLazyProperty(
            eventInterface.className,
            () -> of(realm).classRegistry.getOrCreateClass(eventInterface));
      }
    }
    AbortApi.installApi(realm);
    HostInterface.setEventHandlerStore(realm, of(realm));
  }

  /** Replaces the default {@link NodeEventHost} with {@code host}. */
  public void setHost(EventHost host) {
    dispatcher.host = host;
  }

  EventHost getHost() {
    return dispatcher.host;
  }

  /** Returns the {@code EventTarget} class, creating it on first use. */
  public JsValue getEventTargetClass() {
    if (eventTargetClass == null) {
      eventTargetClass =
          HostInterface.define(realm, "EventTarget")
              .setConstructor(call -> {})
              .addMembers(
                  prototype ->
                      prototype
                          .defineVoidMethod(
                              "addEventListener",
                              call -> listeners.addEventListener(resolveTarget(call), call))
                          .defineVoidMethod(
                              "removeEventListener",
                              call -> listeners.removeEventListener(resolveTarget(call), call))
                          .defineMethod("dispatchEvent", this::dispatchEvent))
              .build();
      if (realm.getHostType() == HostType.BROWSER) {
        patchInstanceOfForGlobal(eventTargetClass);
      }
    }
    return eventTargetClass;
  }

  /**
   * Creates a subclass of {@code EventTarget} with an {@code on…} property for each of {@code
   * eventTypes}.
   */
  public JsValue createTargetSubclass(
      String name, Consumer<HostCall> initializer, String... eventTypes) {
    JsValue constructor = realm.getValues().createClass(name, getEventTargetClass(), initializer);
    defineHandlerAttributes(constructor.get("prototype"), eventTypes);
    return constructor;
  }

  /**
   * Adds the {@code EventTarget} methods to an {@code object} that cannot inherit them, such as a
   * global object.
   */
  public void mixInEventTarget(JsValue object, String... eventTypes) {
    for (String name : List.of("addEventListener", "removeEventListener", "dispatchEvent")) {
      object.defineLazyProperty(name, () -> getEventTargetClass().get("prototype").get(name));
    }
    defineHandlerAttributes(object, eventTypes);
  }

  /**
   * Patches {@code instanceof} to accept the global object. The global does not inherit from {@code
   * EventTarget}, because that would create the class eagerly in every run.
   */
  private void patchInstanceOfForGlobal(JsValue constructor) {
    JsValue hasInstanceSymbol = realm.getIntrinsic("Symbol.hasInstance");
    JsValue defaultHasInstance = constructor.get(hasInstanceSymbol);
    constructor.defineProperty(
        hasInstanceSymbol,
        realm
            .getValues()
            .createUntracedFunction(
                call ->
                    (call.getThis().equals(constructor)
                            && call.getArgument(0).equals(realm.getGlobalObject()))
                        || defaultHasInstance
                            .call(call.getThis(), call.getArgument(0))
                            .isTruthy()));
  }

  /**
   * Defines an {@code on…} property on the object or prototype {@code owner} for each of {@code
   * eventTypes}.
   */
  public void defineHandlerAttributes(JsValue owner, String... eventTypes) {
    for (String type : eventTypes) {
      owner.defineAccessor(
          "on" + type,
          call -> getHandler(resolveTarget(call), type),
          call -> setHandler(resolveTarget(call), type, call.getArgument(0)));
    }
  }

  /** Returns the value of the {@code on…} property of {@code target} for {@code type}. */
  @Override
  public JsValue getHandler(JsValue target, String type) {
    ListenerRegistration listener = listeners.findHandler(target, type);
    return listener == null ? realm.getValues().getNull() : listener.callback;
  }

  /** Sets the {@code on…} property of {@code target} for {@code type} and records a step. */
  @Override
  public void setHandler(JsValue target, String type, JsValue callback) {
    TextKey captionKey =
        listeners.findHandler(target, type) == null ? EventsText.ADDED : EventsText.REPLACED;
    Job card = listeners.setHandler(target, type, callback);
    if (card != null) {
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(captionKey.withArguments(type, getTargetName(target)), card);
    }
  }

  /** Creates a trusted {@code Event} that does not bubble and is not cancelable. */
  public DomEvent createEvent(String type) {
    return createEvent(EventInterface.EVENT, type);
  }

  public DomEvent createEvent(EventInterface eventInterface, String type) {
    var event =
        new DomEvent(
            realm
                .getValues()
                .createObject(classRegistry.getOrCreateClass(eventInterface).get("prototype")),
            eventInterface,
            type);
    event.trusted = true;
    return event;
  }

  /**
   * Dispatches {@code event} synchronously. If the call stack is empty, the browser performs a
   * microtask checkpoint after each listener. Returns false if a listener cancelled the event.
   */
  public boolean fireEvent(JsValue target, DomEvent event) {
    return dispatcher.dispatchEvent(target, event);
  }

  /** Fires a plain {@code Event} of {@code type} at {@code target}. */
  public boolean fireEvent(JsValue target, String type) {
    return fireEvent(target, createEvent(type));
  }

  /**
   * Creates a task that fires {@code event} at {@code target}. Its card has no initial location.
   */
  public Job createDispatchTask(
      Card.Kind kind, LocalizableText origin, JsValue target, DomEvent event) {
    return createDispatchTask(kind, origin, target, List.of(event), () -> fireEvent(target, event));
  }

  /**
   * Creates a task whose {@code action} fires {@code events} or equivalent events. It has the label
   * of the first listener that they would invoke or, if there is none, of the last event. Its card
   * has no initial location.
   */
  public Job createDispatchTask(
      Card.Kind kind,
      LocalizableText origin,
      JsValue target,
      List<DomEvent> events,
      Runnable action) {
    for (DomEvent event : events) {
      ListenerRegistration firstListener = dispatcher.findFirstListener(target, event);
      if (firstListener != null) {
        Card card = firstListener.getCard().getCard();
        return firstListener
            .getCard()
            .createSuccessor(
                kind,
                card.label(),
                origin,
                card.sourceSpan(),
                () -> dispatcher.runAsListenerTask(firstListener, action));
      }
    }
    return realm
        .getAgent()
        .createJob(
            kind,
            EventsText.CARD.withArguments(events.getLast().type),
            origin,
            SourceSpan.NONE,
            action);
  }

  /**
   * Returns whether {@code event} would invoke any listener on {@code target} or on its propagation
   * path.
   */
  public boolean hasListenerOnPath(JsValue target, DomEvent event) {
    return dispatcher.findFirstListener(target, event) != null;
  }

  /**
   * Returns the callbacks registered directly on {@code target} for {@code type}, in registration
   * order.
   */
  public List<JsValue> getListenerCallbacks(JsValue target, String type) {
    return listeners.getListeners(target, type).stream()
        .map(listener -> listener.callback)
        .toList();
  }

  /**
   * Calls {@code observer} with the event type whenever a listener is added to or removed from
   * {@code target}.
   */
  public void observeListenerChanges(JsValue target, Consumer<String> observer) {
    listeners.observeChanges(target, observer);
  }

  /**
   * Removes all listeners of a {@code target} that will fire no more events. Their cards are
   * removed in the next step.
   */
  public void removeAllListeners(JsValue target) {
    listeners.removeAllListeners(target);
  }

  /** Hides the listener cards of an idle {@code target}. The listeners remain registered. */
  public void hideListenerCards(JsValue target) {
    listeners.getListeners(target).forEach(listener -> listener.getCard().removeCard());
  }

  /** Restores the cards that {@link #hideListenerCards} hid. */
  public void showListenerCards(JsValue target) {
    listeners.getListeners(target).forEach(ListenerRegistration::restoreCard);
  }

  /** Returns the value of {@code window.event}. */
  public @Nullable JsValue getCurrentEvent() {
    return dispatcher.currentEvent == null ? null : dispatcher.currentEvent.getWrapper();
  }

  private boolean dispatchEvent(HostCall call) {
    ArgumentConverters.requireArguments(call, "event");
    DomEvent event = call.getArgument(0).getPeer(DomEvent.class);
    if (event == null) {
      throw createTypeError(
          realm,
          call.getErrorPrefix() + "parameter 1 is not of type 'Event'.",
          "ERR_INVALID_ARG_TYPE",
          formatInstanceTypeMessage("event", "Event", call.getArgument(0)));
    }
    if (!event.path.isEmpty()) {
      throw realm.getHostType() == HostType.NODE
          ? realm
              .getErrorHandler()
              .createError("Error", "The event \"" + event.type + "\" is already being dispatched")
              .set("code", "ERR_EVENT_RECURSION")
              .toException()
          : realm
              .getIntrinsic("DOMException")
              .newInstance(
                  call.getErrorPrefix() + "The event is already being dispatched.",
                  "InvalidStateError")
              .toException();
    }
    JsValue target = resolveTarget(call);
    event.markUntrusted().overrideTarget(target);
    if (!hasListenerOnPath(target, event)) {
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(EventsText.NO_LISTENERS.withArguments(event.type, getTargetName(target)));
    }
    return fireEvent(target, event);
  }

  private JsValue resolveTarget(HostCall call) {
    return call.getThis().isNullish() ? realm.getGlobalObject() : call.getThis();
  }

  static String getTargetName(JsValue target) {
    PropagatingEventTarget propagatingTarget = target.getPeer(PropagatingEventTarget.class);
    if (propagatingTarget != null) {
      return propagatingTarget.getTargetName();
    }
    if (target.equals(target.getRealm().getGlobalObject())) {
      return target.getRealm().getAgent().getId() == 0 ? "window" : "self";
    }
    return target.toPreview().split("\\W", 2)[0];
  }

  /** Creates a {@code TypeError} with the message for the host of {@code realm}. */
  static RuntimeException createTypeError(
      Realm realm, String browserMessage, String code, String nodeMessage) {
    return new HostErrorFactory(realm, realm.getHostType())
        .createError("TypeError", code, nodeMessage, browserMessage);
  }

  static String formatInstanceTypeMessage(
      String argumentName, String expectedType, JsValue actual) {
    return "The \"%s\" argument must be an instance of %s. Received type %s (%s)"
        .formatted(argumentName, expectedType, actual.getTypeName(), actual.toPreview());
  }
}
