package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.List;
import java.util.Map;

/**
 * Decides which stream ticks get a card. All ticks run in order, but one HTTP request queues
 * dozens, and most of them only perform cleanup.
 */
final class StreamTickFilter {
  /** The events that each tick function may emit. */
  private static final Map<String, List<String>> EVENTS_BY_FUNCTION_NAME =
      Map.of(
          "resume_", List.of("resume", "data"),
          "emitReadable_", List.of("readable"),
          "maybeReadMore_", List.of(),
          "endReadableNT", List.of("end"),
          "emitCloseNT", List.of("close"));

  private StreamTickFilter() {}

  /** Queues the function that {@code call} passes to the package's {@code nextTick}. */
  static void queueTick(NodeEnvironment env, HostCall call) {
    JsValue function = call.getArgument(0);
    String functionName = function.get("name").asString();
    Object[] arguments = call.getArgumentsFrom(1);
    boolean isEndTick = functionName.equals("endReadableNT");
    JsValue stream = call.getArgument(isEndTick ? 2 : 1);
    if (functionName.startsWith("afterWrite")) {
      env.queueInternalTick("stream: afterWrite", () -> function.call(null, arguments));
    } else if (!EVENTS_BY_FUNCTION_NAME.containsKey(functionName)) {
      env.queueNextTick(function, arguments);
    } else if (isEndTick && testAndSetEndQueued(call.getArgument(1))) {
      env.queueUntracedTick(() -> function.call(null, arguments));
    } else if (stream.getPeer(Object.class) == null) {
      env.queueNextTick(function, arguments);
    } else {
      new EventEmitterAdapter(stream)
          .queueEmitTick(
              env,
              "stream: " + functionName,
              EVENTS_BY_FUNCTION_NAME.get(functionName),
              () -> function.call(null, arguments));
    }
  }

  /**
   * Sets {@code state.endQueued} and returns its previous value. An exhausted stream queues an end
   * tick on every read, but only the first has an effect.
   */
  private static boolean testAndSetEndQueued(JsValue state) {
    boolean wasQueued = state.get("endQueued").isTruthy();
    state.defineProperty("endQueued", true);
    return wasQueued;
  }
}
