package dev.loopscope.host.node.core;

import dev.loopscope.engine.Realm;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.loop.MicrotaskCheckpoint;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;

/** The nextTick queue, which is drained together with the microtask queue after every callback. */
final class NextTickQueue {
  private final Agent agent;
  private final ProcessLifecycle lifecycle;
  private final JobQueue queue;

  NextTickQueue(Realm realm, ProcessLifecycle lifecycle) {
    this.lifecycle = lifecycle;
    agent = realm.getAgent();
    queue = agent.createQueue(CardLocation.NEXT_TICK);
  }

  void enqueueTick(Job job) {
    if (!lifecycle.isExiting()) {
      queue.add(job);
      agent
          .getStepRecorder()
          .recordStep((isInternalJob(job) ? NodeText.TICK_MODULE : NodeText.TICK).toText(), job);
    }
  }

  /**
   * Implements Node's {@code processTicksAndRejections}. If a tick throws, returns false and leaves
   * the remaining ticks queued for the next call.
   */
  boolean processTicksAndRejections() {
    do {
      while (!queue.isEmpty()) {
        Job tick = queue.removeFirst();
        if (!runJob(
            tick,
            (isInternalJob(tick) ? NodeText.TAKE_TICK_MODULE : NodeText.TAKE_TICK).toText())) {
          return false;
        }
      }
      MicrotaskCheckpoint.drainMicrotasks(agent);
    } while (!queue.isEmpty() || lifecycle.processPromiseRejections());
    return true;
  }

  /**
   * Runs {@code job}, and returns false if it threw an error that an {@code uncaughtException}
   * listener handled.
   */
  boolean runJob(Job job, LocalizableText caption) {
    int previousErrorCount = lifecycle.getHandledErrorCount();
    agent.getJobRunner().runJob(job, caption);
    return lifecycle.getHandledErrorCount() == previousErrorCount;
  }

  private static boolean isInternalJob(Job job) {
    return job.getCard().kind() == Card.Kind.MODULE;
  }
}
