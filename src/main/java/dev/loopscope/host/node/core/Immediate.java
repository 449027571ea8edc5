package dev.loopscope.host.node.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.LoopPhase;

/** A callback scheduled by {@code setImmediate}, and its card. */
public final class Immediate implements ScheduledCallback {
  private final Agent agent;
  private final JobQueue queue;
  private final LoopHandle handle;
  private final Job job;

  public Immediate(NodeEnvironment env, TimerCallback callback) {
    agent = env.getAgent();
    queue = env.getLoop().immediateQueue;
    handle = env.getLoop().openHandle(LoopHandleRegistry.IMMEDIATE);
    job =
        callback.createJob(
            Card.Kind.IMMEDIATE,
            "setImmediate",
            () -> {
              closeHandle();
              callback.action().run();
            });
    queue.add(job);
    agent
        .getStepRecorder()
        .recordStep(
            (env.getLoop().getPhase() == LoopPhase.CHECK
                    ? NodeText.IMMEDIATE_NEXT
                    : NodeText.IMMEDIATE)
                .toText(),
            job);
  }

  @Override
  public LoopHandle getHandle() {
    return handle;
  }

  @Override
  public Job getJob() {
    return job;
  }

  @Override
  public void clear() {
    if (queue.remove(job)) {
      closeHandle();
      agent.getStepRecorder().recordStep(NodeText.IMMEDIATE_CLEARED.toText(), job);
    }
  }

  private void closeHandle() {
    handle.close();
    handle.setRef(false);
  }
}
