package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** https://html.spec.whatwg.org/#animation-frames */
public final class AnimationFrameApi {
  private final GlobalScope scope;
  private final RenderingScheduler renderingScheduler;
  private final JobQueue callbackQueue;
  private final Map<Integer, Job> pendingCallbacks = new HashMap<>();
  private int lastHandle;

  /** The highest callback handle that belongs to the most recent frame. */
  private int lastHandleInFrame;

  public AnimationFrameApi(GlobalScope scope) {
    this.scope = scope;
    renderingScheduler = scope.loop().getRenderingScheduler();
    callbackQueue = scope.getAgent().createQueue(CardLocation.ANIMATION_FRAME);
  }

  public void installApi() {
    scope.defineFunction("requestAnimationFrame", this::requestAnimationFrame);
    scope.defineFunction(
        "cancelAnimationFrame", HostFunctionBody.ofVoid(this::cancelAnimationFrame));
    renderingScheduler.addHook(RenderingScheduler.Stage.ANIMATION_FRAMES, this::runCallbacks);
  }

  private int requestAnimationFrame(HostCall call) {
    JsValue callback = ArgumentConverters.requireCallback(call);
    int handle = ++lastHandle;
    Job job =
        callback.createJob(
            Card.Kind.ANIMATION_FRAME,
            LocalizableText.ofLiteral("requestAnimationFrame"),
            () -> {
              pendingCallbacks.remove(handle);
              // Chromium coarsens timestamps to 0.1 ms.
              callback.call(
                  scope.getGlobalObject(),
                  Math.floor(
                          UnitConversions.toMillis(
                                  renderingScheduler.getFrameTimeNanos()
                                      - scope.getAgent().getClock().getTimeOriginNanos())
                              * 10)
                      / 10);
            });
    Job runningJob = scope.getAgent().getJobRunner().getRunningJob();
    boolean isNestedRequest =
        runningJob != null && runningJob.getCard().kind() == Card.Kind.ANIMATION_FRAME;
    pendingCallbacks.put(handle, job);
    callbackQueue.add(job);
    renderingScheduler.setHasAnimationCallbacks(true);
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep(
            (isNestedRequest ? BrowserText.FRAME_REQUESTED_AGAIN : BrowserText.FRAME_REQUESTED)
                .toText(),
            job);
    return handle;
  }

  private void cancelAnimationFrame(HostCall call) {
    Job job = pendingCallbacks.remove(call.getArgument(0).asInt32());
    if (job != null) {
      callbackQueue.remove(job);
      renderingScheduler.setHasAnimationCallbacks(
          pendingCallbacks.keySet().stream().anyMatch(handle -> handle > lastHandleInFrame));
      scope.getAgent().getStepRecorder().recordStep(BrowserText.CANCELLED.toText(), job);
    }
  }

  private void runCallbacks() {
    lastHandleInFrame = lastHandle;
    renderingScheduler.setHasAnimationCallbacks(false);
    Set<Job> frameCallbacks = Set.copyOf(pendingCallbacks.values());
    while (!callbackQueue.isEmpty() && frameCallbacks.contains(callbackQueue.peek())) {
      scope.loop().invokeCallback(callbackQueue.removeFirst(), BrowserText.TAKE_FRAME.toText());
    }
  }
}
