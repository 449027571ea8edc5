package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.EventIteratorOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The async iterator returned by {@code events.on}. */
final class EventAsyncIterator extends HostAsyncIterator {
  private static final String API_NAME = "events.on";
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private final ListenerGroup listenerGroup;
  private final Deque<Object> bufferedEvents = new ArrayDeque<>();
  private final JsValue emitter;
  private final long highWaterMark;
  private final long lowWaterMark;
  private boolean paused;
  private @Nullable JsValue pendingError;
  private boolean finished;

  EventAsyncIterator(NodeEnvironment env, HostCall call) {
    super(env);
    emitter = call.getArgument(0);
    JsValue options = call.getArgument(2);
    highWaterMark = getWaterMark(options, "high", MAX_SAFE_INTEGER);
    lowWaterMark = getWaterMark(options, "low", 1);
    boolean yieldsFirstArgument =
        options.isObject() && options.getPeer(EventIteratorOption.class) != null;
    listenerGroup = new ListenerGroup(env);
    listenerGroup.subscribeToEvent(
        API_NAME,
        call,
        arguments ->
            handleEvent(
                yieldsFirstArgument && !arguments.isEmpty() ? arguments.getFirst() : arguments),
        reason -> {
          pendingError = reason;
          stopIteration();
        });
    for (JsValue closeEvent : call.getArgument(2).get("close").asList()) {
      listenerGroup.addListener(
          call.getArgument(0), closeEvent, API_NAME, unused -> stopIteration());
    }
  }

  /** Returns the option {@code highWaterMark} or {@code lowWaterMark}, in either spelling. */
  private long getWaterMark(JsValue options, String prefix, long defaultValue) {
    String name = prefix + "WaterMark";
    JsValue value = options.get(options.get(name).isNullish() ? prefix + "Watermark" : name);
    return value.isNullish()
        ? defaultValue
        : env.getErrorFactory().validateInteger(value, "options." + name, 1, MAX_SAFE_INTEGER);
  }

  private void handleEvent(Object value) {
    bufferedEvents.add(value);
    processRequests();
    if (!paused && bufferedEvents.size() > highWaterMark) {
      paused = true;
      emitter.callMethod("pause");
    }
  }

  @Override
  void processRequests() {
    while (!pendingRequests.isEmpty() && !bufferedEvents.isEmpty()) {
      resolveRequest(pendingRequests.remove(), bufferedEvents.remove(), false);
      if (paused && bufferedEvents.size() < lowWaterMark) {
        paused = false;
        emitter.callMethod("resume");
      }
    }
    JsValue reason = pendingError;
    if (reason != null && !pendingRequests.isEmpty()) {
      pendingError = null;
      pendingRequests.remove().reject(reason);
    }
    if (finished) {
      resolveAllAsDone();
    }
  }

  @Override
  void handleReturn(PromiseCapability request, JsValue value) {
    stopIteration();
    resolveRequest(request, null, true);
  }

  private void stopIteration() {
    listenerGroup.removeAllListeners();
    finished = true;
    processRequests();
  }
}
