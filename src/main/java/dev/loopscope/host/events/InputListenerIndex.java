package dev.loopscope.host.events;

import dev.loopscope.engine.Realm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The listeners of a page that the user or a remote peer could still trigger. */
public final class InputListenerIndex {
  private static final Pattern USER_EVENT_TYPE =
      Pattern.compile(
          "(aux|dbl)?click|(key|mouse|pointer|touch|drag|focus|select|scroll|composition|page"
              + "|animation|transition|fullscreen|before|device|gamepad)\\w*|input|change|submit|reset"
              + "|blur|drop|wheel|resize|contextmenu|copy|cut|paste|toggle|cancel|close|play|pause"
              + "|ended|online|offline|visibilitychange|hashchange|popstate|storage");

  /** The targets whose messages come from outside the run. */
  private static final Pattern REMOTE_TARGET_NAME =
      Pattern.compile("window|WebSocket|EventSource|BroadcastChannel");

  private record Entry(ListenerRegistration listener, InputSource source) {}

  /** An event of {@code eventType} on the target whose display name is {@code targetName}. */
  public record InputSource(String eventType, String targetName) {
    public boolean isClick() {
      return eventType.equals("click");
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  private InputListenerIndex() {}

  public static InputListenerIndex of(Realm realm) {
    return realm
        .getServices()
        .getOrCreate(InputListenerIndex.class, unused -> new InputListenerIndex());
  }

  void addListener(ListenerRegistration listener, String targetName) {
    entries.add(new Entry(listener, new InputSource(listener.type, targetName)));
  }

  /** Returns an input that a registered listener waits for, preferring a click. */
  public Optional<InputSource> findAwaitedInput() {
    return entries.stream()
        .filter(entry -> !entry.listener().removed)
        .map(Entry::source)
        .filter(
            source ->
                source.eventType().equals("message")
                    ? REMOTE_TARGET_NAME.matcher(source.targetName()).matches()
                    : USER_EVENT_TYPE.matcher(source.eventType()).matches())
        .min(Comparator.comparing(source -> !source.isClick()));
  }
}
