package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.NodeTimer;
import dev.loopscope.host.node.core.TimerCallback;
import org.jspecify.annotations.Nullable;

/** {@code setInterval} of {@code timers/promises}, which is an async generator in Node. */
final class IntervalAsyncIterator extends HostAsyncIterator {
  private final HostCall call;
  private final ListenerGroup listenerGroup;
  private @Nullable NodeTimer intervalTimer;
  private @Nullable JsValue pendingError;
  private int unconsumedTickCount;
  private boolean suspended;
  private boolean finished;

  IntervalAsyncIterator(NodeEnvironment env, HostCall call) {
    super(env);
    this.call = call;
    listenerGroup = new ListenerGroup(env);
  }

  @Override
  void processRequests() {
    if (intervalTimer == null && !finished) {
      env.getRealm().getErrorHandler().runCatching(this::startInterval, this::stopWithError);
    }
    if (suspended || pendingRequests.isEmpty()) {
      return;
    }
    JsValue reason = pendingError;
    if (unconsumedTickCount > 0) {
      unconsumedTickCount--;
      suspendForMicrotasks(
          1, () -> resolveRequest(pendingRequests.remove(), call.getArgument(1), false));
    } else if (finished) {
      pendingError = null;
      if (reason != null) {
        pendingRequests.remove().reject(reason);
      }
      resolveAllAsDone();
    }
  }

  @Override
  void handleReturn(PromiseCapability request, JsValue value) {
    unconsumedTickCount = 0;
    stopInterval();
    suspendForMicrotasks(1, () -> resolveRequest(request, value, true));
  }

  private void startInterval() {
    JsValue options = call.getArgument(2);
    JsValue signal = TimersPromisesModule.validateArguments(env, call.getArgument(0), options);
    intervalTimer =
        new NodeTimer(
            env,
            TimerCallback.ofInternal(env.getAgent(), "next value", this::onIntervalTick),
            call.getArgument(0),
            true);
    TimersPromisesModule.applyRefOption(intervalTimer, options);
    listenerGroup.addAbortListener(
        signal,
        "setInterval",
        reason -> {
          stopWithError(reason);
          resumeAfterMicrotasks(3);
        });
  }

  private void onIntervalTick() {
    unconsumedTickCount++;
    resumeAfterMicrotasks(1);
  }

  private void resumeAfterMicrotasks(int microtaskCount) {
    if (!suspended && !pendingRequests.isEmpty()) {
      suspendForMicrotasks(microtaskCount, () -> {});
    }
  }

  /**
   * Runs {@code continuation} after {@code microtaskCount} microtasks, to model the {@code await}s
   * in Node's generator.
   */
  private void suspendForMicrotasks(int microtaskCount, Runnable continuation) {
    suspended = true;
    env.runAfterMicrotasks(
        microtaskCount,
        () -> {
          suspended = false;
          continuation.run();
          processRequests();
        });
  }

  private void stopWithError(JsValue reason) {
    pendingError = reason;
    stopInterval();
  }

  private void stopInterval() {
    finished = true;
    listenerGroup.removeAllListeners();
    if (intervalTimer != null) {
      intervalTimer.clear();
    }
  }
}
