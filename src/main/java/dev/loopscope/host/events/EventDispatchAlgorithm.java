package dev.loopscope.host.events;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepAnnotation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#concept-event-dispatch */
final class EventDispatchAlgorithm {
  private final Realm realm;
  private final Agent agent;
  private final ListenerRegistry listeners;
  EventHost host;

  /** The event whose listener is running. */
  @Nullable DomEvent currentEvent;

  /** The listener whose label the running task has. It runs in that task's own frame. */
  private @Nullable ListenerRegistration taskLabelListener;

  EventDispatchAlgorithm(Realm realm, ListenerRegistry listeners) {
    this.realm = realm;
    this.listeners = listeners;
    agent = realm.getAgent();
    host = new NodeEventHost(realm);
  }

  /** Dispatches {@code event} at {@code target}. Returns false if a listener cancelled it. */
  boolean dispatchEvent(JsValue target, DomEvent event) {
    PropagatingEventTarget propagatingTarget = target.getPeer(PropagatingEventTarget.class);
    return propagatingTarget == null
        ? propagateEvent(target, event)
        : propagatingTarget.wrapDispatch(event, () -> propagateEvent(target, event));
  }

  private boolean propagateEvent(JsValue target, DomEvent event) {
    List<JsValue> path = buildEventPath(target, event);
    event.path = path;
    JsValue exposedTarget = requireNonNullElse(event.target, target);
    event.target = exposedTarget;
    try {
      if (realm.getHostType() == HostType.NODE) {
        invokeLiveListeners(target, event);
      } else {
        for (JsValue currentTarget : path.reversed()) {
          invokeListeners(currentTarget, event, exposedTarget, true);
        }
        for (JsValue currentTarget : getBubblePath(path, event)) {
          invokeListeners(currentTarget, event, exposedTarget, false);
        }
      }
    } finally {
      clearDispatchState(event);
      // A node of a shadow tree is not exposed after the dispatch.
      JsValue lastTarget = findShadowHost(target, path.getLast());
      event.target =
          lastTarget != null
              ? lastTarget
              : findShadowHost(target, null) != null ? null : exposedTarget;
      // Node never resets these flags.
      if (realm.getHostType() == HostType.BROWSER) {
        event.propagationStopped = false;
        event.immediatePropagationStopped = false;
      }
    }
    return !event.canceled;
  }

  private static @Nullable JsValue findShadowHost(JsValue target, @Nullable JsValue currentTarget) {
    PropagatingEventTarget peer = target.getPeer(PropagatingEventTarget.class);
    return peer == null ? null : peer.retargetAgainst(currentTarget);
  }

  /**
   * Returns whether {@code currentTarget} is the first target of {@code path}, or a shadow host of
   * it.
   */
  private static boolean isAtTarget(List<JsValue> path, JsValue currentTarget) {
    return currentTarget.equals(
        requireNonNullElse(findShadowHost(path.getFirst(), currentTarget), path.getFirst()));
  }

  private static List<JsValue> getBubblePath(List<JsValue> path, DomEvent event) {
    return event.bubbles ? path : path.stream().filter(item -> isAtTarget(path, item)).toList();
  }

  private static void clearDispatchState(DomEvent event) {
    event.phase = 0;
    event.path = List.of();
    event.currentTarget = null;
  }

  /**
   * Follows Node's {@code kHybridDispatch}, which does not copy the list. It reads each listener's
   * successor before the call, so only the last listener cannot add one to this dispatch.
   */
  private void invokeLiveListeners(JsValue target, DomEvent event) {
    event.phase = DomEvent.AT_TARGET;
    event.currentTarget = target;
    ListenerRegistration listener = listeners.getList(target, event.type).findFirst();
    while (listener != null && !event.immediatePropagationStopped) {
      ListenerRegistration nextListener = listener.next;
      if (!listener.removed) {
        invokeListener(target, listener, event);
      }
      listener = nextListener;
    }
  }

  private static List<JsValue> buildEventPath(JsValue target, DomEvent event) {
    event.dispatchTarget = target;
    var path = new ArrayList<JsValue>();
    for (JsValue currentTarget = target; currentTarget != null; ) {
      path.add(currentTarget);
      PropagatingEventTarget propagatingTarget =
          currentTarget.getPeer(PropagatingEventTarget.class);
      currentTarget = propagatingTarget == null ? null : propagatingTarget.getEventParent(event);
    }
    return path;
  }

  /** Returns the first currently registered listener that {@code event} would invoke, or null. */
  @Nullable ListenerRegistration findFirstListener(JsValue target, DomEvent event) {
    List<JsValue> path = buildEventPath(target, event);
    Stream<ListenerRegistration> captureListeners =
        path.reversed().stream()
            .flatMap(
                currentTarget -> getListenersForPhase(path, currentTarget, event, true).stream());
    Stream<ListenerRegistration> bubbleListeners =
        getBubblePath(path, event).stream()
            .flatMap(
                currentTarget -> getListenersForPhase(path, currentTarget, event, false).stream());
    return Stream.concat(captureListeners, bubbleListeners).findFirst().orElse(null);
  }

  /** Runs the {@code action} of a task whose card has the label of {@code listener}. */
  void runAsListenerTask(ListenerRegistration listener, Runnable action) {
    taskLabelListener = listener;
    try {
      action.run();
    } finally {
      taskLabelListener = null;
    }
  }

  /**
   * Returns the listeners of {@code target} for one phase. A non-propagating target has no capture
   * phase, so all of its listeners run in registration order.
   */
  private List<ListenerRegistration> getListenersForPhase(
      List<JsValue> path, JsValue target, DomEvent event, boolean capturing) {
    boolean hasCapturePhase = path.getFirst().getPeer(PropagatingEventTarget.class) != null;
    return listeners.getListeners(target, event.type).stream()
        .filter(listener -> (hasCapturePhase && listener.capture) == capturing)
        .toList();
  }

  // https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
  private void invokeListeners(
      JsValue target, DomEvent event, JsValue exposedTarget, boolean capturing) {
    if (event.propagationStopped) {
      return;
    }
    event.target = requireNonNullElse(findShadowHost(event.path.getFirst(), target), exposedTarget);
    event.phase =
        isAtTarget(event.path, target)
            ? DomEvent.AT_TARGET
            : capturing ? DomEvent.CAPTURING_PHASE : DomEvent.BUBBLING_PHASE;
    event.currentTarget = target;
    for (ListenerRegistration listener :
        getListenersForPhase(event.path, target, event, capturing)) {
      if (!listener.removed && !event.immediatePropagationStopped) {
        invokeListener(target, listener, event);
      }
    }
  }

  private void invokeListener(JsValue target, ListenerRegistration listener, DomEvent event) {
    if (listener.once) {
      listeners.unregisterListener(target, listener);
    }
    DomEvent previousEvent = currentEvent;
    currentEvent = event;
    event.inPassiveListener = listener.passive;
    try {
      runListenerJob(target, listener, event);
      if (!realm.isInCall()) {
        host.onListenerFinished();
      }
    } finally {
      event.inPassiveListener = false;
      currentEvent = previousEvent;
    }
  }

  private void runListenerJob(JsValue target, ListenerRegistration listener, DomEvent event) {
    boolean runsInTaskFrame = listener.equals(taskLabelListener) && !realm.isInCall();
    taskLabelListener = null;
    Runnable invocation =
        () ->
            realm
                .getErrorHandler()
                .runCatching(() -> invokeCallback(target, listener, event), host::onListenerError);
    if (runsInTaskFrame) {
      if (listener.once) {
        listener.getCard().removeCard();
      }
      invocation.run();
    } else {
      TextKey captionKey = getListenerCaption(event.phase, realm.isInCall());
      agent
          .getJobRunner()
          .runJob(
              listener
                  .createInvocationJob(invocation)
                  .annotateDequeue(new StepAnnotation.ListenerCalled(event.type)),
              captionKey.withArguments(event.type, EventService.getTargetName(target)));
    }
  }

  private void invokeCallback(JsValue target, ListenerRegistration listener, DomEvent event) {
    JsValue callback = listener.callback;
    if (listener.isEventHandler
        && event.getInterface() == EventInterface.ERROR
        && target.equals(realm.getGlobalObject())) {
      // https://html.spec.whatwg.org/#the-event-handler-processing-algorithm
      Object[] handlerArguments =
          Stream.of("message", "filename", "lineno", "colno", "error")
              .map(event.getWrapper()::get)
              .toArray();
      event.canceled |=
          event.cancelable && callback.call(target, handlerArguments).equals(realm.toJsValue(true));
      return;
    }
    JsValue method = callback.isFunction() ? callback : callback.get("handleEvent");
    JsValue result =
        method.isFunction()
            ? method.call(callback.isFunction() ? target : callback, event.getWrapper())
            : method;
    if (realm.getHostType() == HostType.NODE) {
      // Node marks the event as no longer dispatched as soon as its first listener returns.
      clearDispatchState(event);
    }
    if (listener.isEventHandler
        && realm.getHostType() == HostType.BROWSER
        && result.equals(realm.toJsValue(false))) {
      event.preventDefault();
    } else if (result.isObject()) {
      host.onListenerResult(result);
    }
  }

  private static TextKey getListenerCaption(int eventPhase, boolean isSynchronous) {
    return switch (eventPhase) {
      case DomEvent.CAPTURING_PHASE ->
          isSynchronous ? EventsText.CALL_SYNC_CAPTURING : EventsText.CALL_NATIVE_CAPTURING;
      case DomEvent.BUBBLING_PHASE ->
          isSynchronous ? EventsText.CALL_SYNC_BUBBLING : EventsText.CALL_NATIVE_BUBBLING;
      default -> isSynchronous ? EventsText.CALL_SYNC_AT_TARGET : EventsText.CALL_NATIVE_AT_TARGET;
    };
  }
}
