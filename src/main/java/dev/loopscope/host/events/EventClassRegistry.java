package dev.loopscope.host.events;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Creates {@code Event} and its subclasses lazily. */
final class EventClassRegistry {

  private final Realm realm;
  private final Map<EventInterface, JsValue> classes = new EnumMap<>(EventInterface.class);

  EventClassRegistry(Realm realm) {
    this.realm = realm;
  }

  JsValue getOrCreateClass(EventInterface eventInterface) {
    JsValue eventClass = classes.get(eventInterface);
    if (eventClass == null) {
      eventClass = createClass(eventInterface);
      classes.put(eventInterface, eventClass);
    }
    return eventClass;
  }

  private JsValue createClass(EventInterface eventInterface) {
    EventInterface parent = eventInterface.getParent();
    return HostInterface.define(realm, eventInterface.className)
        .setSuperclass(parent == null ? null : getOrCreateClass(parent))
        .setConstructor(call -> constructEvent(eventInterface, call))
        .addMembers(prototype -> defineMembers(eventInterface, prototype))
        .build();
  }

  private void defineMembers(EventInterface eventInterface, JsValue prototype) {
    eventInterface
        .createDefaultValues(realm)
        .forEach(
            (name, value) ->
                prototype.defineGetter(
                    name, call -> getEvent(call).attributes.getOrDefault(name, value)));

    if (eventInterface == EventInterface.EVENT) {

      defineStateAccessors(prototype);
      defineControlMembers(prototype);
    } else if (eventInterface == EventInterface.MOUSE) {
      prototype
          .defineGetter("fromElement", call -> getPointerEndpoint(call, /* isOrigin= */ true))
          .defineGetter("toElement", call -> getPointerEndpoint(call, /* isOrigin= */ false));
    } else if (eventInterface == EventInterface.CUSTOM && realm.getHostType() == HostType.BROWSER) {
      prototype.defineVoidMethod(
          "initCustomEvent",
          call -> initializeEvent(call).withAttribute("detail", call.getArgument(3)));
    }
  }

  /** Implements the legacy {@code fromElement} and {@code toElement} of a mouse event. */
  private static JsValue getPointerEndpoint(HostCall call, boolean isOrigin) {
    boolean isLeaving = List.of("mouseout", "mouseleave").contains(getEvent(call).type);
    return call.getThis().get(isOrigin == isLeaving ? "target" : "relatedTarget");
  }

  private void constructEvent(EventInterface eventInterface, HostCall call) {
    ArgumentConverters.requireArguments(call, "type");
    var event = new DomEvent(call.getThis(), eventInterface, call.getArgument(0).asString());
    JsValue options = call.getArgument(1);
    event.bubbles = options.get("bubbles").isTruthy();
    event.cancelable = options.get("cancelable").isTruthy();
    event.composed = options.get("composed").isTruthy();
    for (EventInterface currentInterface = eventInterface;
        currentInterface != null;
        currentInterface = currentInterface.getParent()) {
      for (String name : currentInterface.createDefaultValues(realm).keySet()) {
        JsValue value = options.get(name);
        if (!value.isUndefined()) {
          event.withAttribute(name, value);
        }
      }
    }
  }

  private void defineStateAccessors(JsValue prototype) {
    HostFunctionBody targetGetter =
        call -> requireNonNullElse(getEvent(call).target, realm.getValues().getNull());
    prototype
        .defineGetter("type", call -> getEvent(call).type)
        .defineGetter("target", targetGetter)
        .defineGetter("srcElement", targetGetter)
        .defineGetter(
            "currentTarget",
            call -> requireNonNullElse(getEvent(call).currentTarget, realm.getValues().getNull()))
        .defineGetter("eventPhase", call -> getEvent(call).phase)
        .defineGetter("bubbles", call -> getEvent(call).bubbles)
        .defineGetter("cancelable", call -> getEvent(call).cancelable)
        .defineGetter("composed", call -> getEvent(call).isComposed())
        .defineGetter("defaultPrevented", call -> getEvent(call).canceled)
        .defineGetter("isTrusted", call -> getEvent(call).trusted)
        .defineGetter("timeStamp", call -> getEvent(call).timeStamp)
        .defineMethod("composedPath", call -> getEvent(call).getVisiblePath());
  }

  private void defineControlMembers(JsValue prototype) {
    prototype
        .defineVoidMethod("initEvent", EventClassRegistry::initializeEvent)
        .defineVoidMethod("preventDefault", this::preventDefault)
        .defineVoidMethod("stopPropagation", call -> stopPropagation(getEvent(call), false))
        .defineVoidMethod("stopImmediatePropagation", call -> stopPropagation(getEvent(call), true))
        .defineAccessor(
            "cancelBubble",
            call -> getEvent(call).propagationStopped,
            call -> getEvent(call).propagationStopped |= call.getArgument(0).isTruthy())
        .defineAccessor(
            "returnValue",
            call -> !getEvent(call).canceled,
            call -> {
              if (!call.getArgument(0).isTruthy()) {
                getEvent(call).preventDefault();
              }
            });
  }

  private void preventDefault(HostCall call) {
    DomEvent event = getEvent(call);
    event.preventDefault();
    TextKey outcome =
        event.canceled
            ? EventsText.PREVENT_DEFAULT
            : event.cancelable ? EventsText.PREVENT_PASSIVE : EventsText.PREVENT_NOT_CANCELABLE;
    realm.getAgent().getStepRecorder().recordStep(outcome.withArguments(event.type));
  }

  private void stopPropagation(DomEvent event, boolean immediate) {
    event.propagationStopped = true;
    event.immediatePropagationStopped |= immediate;
    realm
        .getAgent()
        .getStepRecorder()
        .recordStep(
            (immediate ? EventsText.STOP_IMMEDIATE_PROPAGATION : EventsText.STOP_PROPAGATION)
                .withArguments(event.type));
  }

  private static DomEvent initializeEvent(HostCall call) {
    DomEvent event = getEvent(call);
    event.type = call.getArgument(0).asString();
    event.bubbles = call.getArgument(1).isTruthy();
    event.cancelable = call.getArgument(2).isTruthy();
    return event;
  }

  private static DomEvent getEvent(HostCall call) {
    return call.getPeer(DomEvent.class);
  }
}
