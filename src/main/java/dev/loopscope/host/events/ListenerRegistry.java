package dev.loopscope.host.events;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.loop.Job;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores the listeners of every event target in a realm and implements their registration and
 * removal.
 */
final class ListenerRegistry {
  private static final Set<String> SCROLL_BLOCKING_TYPES =
      Set.of("touchstart", "touchmove", "wheel", "mousewheel");

  private final Realm realm;
  private final Map<JsValue, Map<String, ListenerList>> listenersByTarget = new HashMap<>();
  private final Map<JsValue, Consumer<String>> changeObservers = new HashMap<>();

  ListenerRegistry(Realm realm) {
    this.realm = realm;
  }

  /**
   * Returns a snapshot of the listeners of {@code target} for {@code type}, in registration order.
   */
  List<ListenerRegistration> getListeners(JsValue target, String type) {
    return getList(target, type).copyListeners();
  }

  /** Returns the list of {@code target} for {@code type}, or an unregistered empty one. */
  ListenerList getList(JsValue target, String type) {
    ListenerList list = listenersByTarget.getOrDefault(target, Map.of()).get(type);
    return list == null ? new ListenerList() : list;
  }

  /** Returns the listeners of {@code target} for all event types. */
  List<ListenerRegistration> getListeners(JsValue target) {
    return listenersByTarget.getOrDefault(target, Map.of()).values().stream()
        .flatMap(list -> list.copyListeners().stream())
        .toList();
  }

  void observeChanges(JsValue target, Consumer<String> observer) {
    changeObservers.put(target, observer);
  }

  // https://dom.spec.whatwg.org/#dom-eventtarget-addeventlistener
  void addEventListener(JsValue target, HostCall call) {
    ListenerRegistration listener = parseListenerArguments(call);
    JsValue options = call.getArgument(2).isObject() ? call.getArgument(2) : realm.toJsValue(null);
    listener.once = options.get("once").isTruthy();
    JsValue passive = options.get("passive");
    listener.passive =
        passive.isUndefined() ? isPassiveByDefault(target, listener.type) : passive.isTruthy();
    AbortSignalState signal = parseSignalOption(call, options.get("signal"));
    ListenerRegistration duplicate = getList(target, listener.type).findEquivalent(listener);
    if (listener.callback.isNullish()) {
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(
              EventsText.IGNORED_NULL_LISTENER.withArguments(listener.callback.toPreview()));
    } else if (signal != null && signal.isAborted()) {
      realm.getAgent().getStepRecorder().recordStep(EventsText.IGNORED_ABORTED.toText());
    } else if (duplicate != null) {
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(EventsText.IGNORED_DUPLICATE.toText(), duplicate.getCard());
    } else {
      addAndRecordStep(target, listener);
      if (signal != null) {
        signal.addAbortAlgorithm(unused -> removeAndRecordStep(target, listener));
      }
    }
  }

  void removeEventListener(JsValue target, HostCall call) {
    ListenerRegistration requestedListener = parseListenerArguments(call);
    ListenerRegistration registeredListener =
        getList(target, requestedListener.type).findEquivalent(requestedListener);
    if (registeredListener != null) {
      removeAndRecordStep(target, registeredListener);
    } else {
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(EventsText.REMOVED_NONE.withArguments(requestedListener.type));
    }
  }

  // https://dom.spec.whatwg.org/#default-passive-value
  private boolean isPassiveByDefault(JsValue target, String type) {
    if (realm.getHostType() != HostType.BROWSER || !SCROLL_BLOCKING_TYPES.contains(type)) {
      return false;
    }
    JsValue document =
        target.getPeer(PropagatingEventTarget.class) == null
            ? realm.toJsValue(null)
            : realm.getIntrinsic("document");
    return List.of(
            realm.getGlobalObject(),
            document,
            document.get("documentElement"),
            document.get("body"))
        .contains(target);
  }

  private @Nullable AbortSignalState parseSignalOption(HostCall call, JsValue option) {
    AbortSignalState signal = option.getPeer(AbortSignalState.class);
    if (signal == null && !option.isUndefined()) {
      throw realm.getHostType() == HostType.NODE
          ? new NodeErrorFactory(realm)
              .createInvalidTypeError("options.signal", "an instance of AbortSignal", option)
          : call.createTypeError(
              "Failed to read the 'signal' property from 'AddEventListenerOptions': Failed to convert value to 'AbortSignal'.");
    }
    return signal;
  }

  private ListenerRegistration parseListenerArguments(HostCall call) {
    ArgumentConverters.requireArguments(call, "type", "listener");
    JsValue callback = call.getArgument(1);
    if (!callback.isObject() && !callback.isNullish()) {
      throw EventService.createTypeError(
          realm,
          call.getErrorPrefix() + "parameter 2 is not of type 'Object'.",
          "ERR_INVALID_ARG_TYPE",
          EventService.formatInstanceTypeMessage("listener", "EventListener", callback));
    }
    JsValue options = call.getArgument(2);
    boolean capture = (options.isObject() ? options.get("capture") : options).isTruthy();
    return new ListenerRegistration(call.getArgument(0).asString(), callback, capture, false);
  }

  @Nullable ListenerRegistration findHandler(JsValue target, String type) {
    return getList(target, type).findHandler();
  }

  /**
   * Sets the event handler for {@code type}. A replacement keeps the previous handler's index in
   * the listener list. Returns its card, or null if {@code callback} is not a function.
   */
  @Nullable Job setHandler(JsValue target, String type, JsValue callback) {
    ListenerRegistration existingHandler = findHandler(target, type);
    if (!callback.isFunction()) {
      if (existingHandler != null) {
        removeAndRecordStep(target, existingHandler);
      }
      return null;
    }
    ListenerRegistration listener =
        existingHandler != null
            ? existingHandler
            : new ListenerRegistration(type, callback, false, true);
    listener.callback = callback;
    listener.passive = isPassiveByDefault(target, type);
    return registerListener(target, listener);
  }

  private void addAndRecordStep(JsValue target, ListenerRegistration listener) {
    Job card = registerListener(target, listener);
    TextKey captionKey = listener.once ? EventsText.ADDED_ONCE : EventsText.ADDED;
    realm
        .getAgent()
        .getStepRecorder()
        .recordStep(
            captionKey.withArguments(listener.type, EventService.getTargetName(target)), card);
  }

  private Job registerListener(JsValue target, ListenerRegistration listener) {
    Optional.ofNullable(target.getPeer(PropagatingEventTarget.class))
        .ifPresent(propagatingTarget -> propagatingTarget.onListenerAdding(listener.type));
    listenersByTarget
        .computeIfAbsent(target, unused -> new LinkedHashMap<>())
        .computeIfAbsent(listener.type, unused -> new ListenerList())
        .addListener(listener);
    String targetName = EventService.getTargetName(target);
    Job card = listener.createCard(targetName);
    InputListenerIndex.of(target.getRealm()).addListener(listener, targetName);
    notifyObserver(target, listener.type);
    return card;
  }

  private void removeAndRecordStep(JsValue target, ListenerRegistration listener) {
    if (!listener.removed) {
      unregisterListener(target, listener);
      listener.getCard().removeCard();
      realm
          .getAgent()
          .getStepRecorder()
          .recordStep(EventsText.REMOVED.withArguments(listener.type), listener.getCard());
    }
  }

  /** Unregisters {@code listener} from {@code target} without removing its card. */
  void unregisterListener(JsValue target, ListenerRegistration listener) {
    listener.removed = true;
    getList(target, listener.type).removeListener(listener);
    notifyObserver(target, listener.type);
  }

  /** Removes all listeners of {@code target} and their cards. */
  void removeAllListeners(JsValue target) {
    for (ListenerRegistration listener : getListeners(target)) {
      listener.removed = true;
      listener.getCard().removeCard();
    }
    listenersByTarget.remove(target);
  }

  private void notifyObserver(JsValue target, String type) {
    changeObservers.getOrDefault(target, unused -> {}).accept(type);
  }
}
