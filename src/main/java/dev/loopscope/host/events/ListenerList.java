package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The listeners of one target for one event type, in registration order. Adding, finding and
 * removing one take constant time.
 */
final class ListenerList {
  /** The identity of a listener. {@code callback} is null for the event handler. */
  private record Key(@Nullable JsValue callback, boolean capture) {
    static final Key HANDLER = new Key(null, false);

    static Key of(ListenerRegistration listener) {
      return listener.isEventHandler ? HANDLER : new Key(listener.callback, listener.capture);
    }
  }

  private final SequencedMap<Key, ListenerRegistration> listenersByKey = new LinkedHashMap<>();

  List<ListenerRegistration> copyListeners() {
    return List.copyOf(listenersByKey.values());
  }

  @Nullable ListenerRegistration findFirst() {
    return listenersByKey.isEmpty() ? null : listenersByKey.firstEntry().getValue();
  }

  @Nullable ListenerRegistration findEquivalent(ListenerRegistration listener) {
    return listenersByKey.get(Key.of(listener));
  }

  @Nullable ListenerRegistration findHandler() {
    return listenersByKey.get(Key.HANDLER);
  }

  /** Appends {@code listener} unless an equivalent one is registered. */
  void addListener(ListenerRegistration listener) {
    ListenerRegistration last =
        listenersByKey.isEmpty() ? null : listenersByKey.lastEntry().getValue();
    if (listenersByKey.putIfAbsent(Key.of(listener), listener) == null && last != null) {
      last.next = listener;
      listener.previous = last;
    }
  }

  /** Removes {@code listener}, which keeps its {@code next} for a dispatch that is in progress. */
  void removeListener(ListenerRegistration listener) {
    listenersByKey.remove(Key.of(listener));
    if (listener.previous != null) {
      listener.previous.next = listener.next;
    }
    if (listener.next != null) {
      listener.next.previous = listener.previous;
    }
  }
}
