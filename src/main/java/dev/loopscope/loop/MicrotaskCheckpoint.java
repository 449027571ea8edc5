package dev.loopscope.loop;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.TextKey;

/** The microtask checkpoint, shared by both hosts. */
public final class MicrotaskCheckpoint {
  private MicrotaskCheckpoint() {}

  /** Runs every microtask of {@code agent}, including those queued during the checkpoint. */
  public static void drainMicrotasks(Agent agent) {
    JobQueue microtasks = agent.getMicrotaskQueue();
    while (!microtasks.isEmpty()) {
      Job job = microtasks.removeFirst();
      TextKey captionKey =
          switch (job.getCard().kind()) {
            case AWAIT -> CoreText.TAKE_AWAIT;
            case HIDDEN, MODULE -> CoreText.TAKE_HIDDEN;
            default -> CoreText.TAKE_MICROTASK;
          };
      agent.getJobRunner().runJob(job, captionKey.toText());
    }
  }
}
