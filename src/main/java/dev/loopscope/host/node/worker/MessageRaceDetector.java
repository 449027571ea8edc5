package dev.loopscope.host.node.worker;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.LibuvEventLoop;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.IoText;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;

/**
 * Records the races between this thread's timers and the messages of one other thread. MODEL: that
 * thread may be a few milliseconds late, or longer while it starts.
 */
final class MessageRaceDetector {
  static final long MAX_STARTUP_JITTER_NANOS = 40 * UnitConversions.NANOS_PER_MILLISECOND;
  static final long MAX_JITTER_NANOS = 4 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: one timer could race with thousands of messages. */
  private static final int MAX_RACES_PER_TIMER = 4;

  private final Agent agent;
  private final LibuvEventLoop loop;

  /** The deliveries that a flipped race has postponed, oldest first. */
  private final Deque<Runnable> postponedDeliveries = new ArrayDeque<>();

  private long jitterNanos;
  private long lastRacedTimerMillis = -1;
  private int timerRaceCount;

  /** Creates a detector whose first observable message may be {@code firstJitterNanos} late. */
  MessageRaceDetector(NodeEnvironment env, long firstJitterNanos) {
    agent = env.getAgent();
    loop = env.getLoop();
    jitterNanos = firstJitterNanos;
  }

  /**
   * Returns a receiver that passes messages to {@code receiver} in their order: at once, or after
   * the next timer if their race is flipped. Only a message that {@code isObservable} can race.
   */
  <M> ChannelEndpoint.Receiver<M> wrapReceiver(
      ChannelEndpoint.Receiver<M> receiver, Predicate<M> isObservable) {
    return new ChannelEndpoint.Receiver<>() {
      @Override
      public void onMessage(M message) {
        deliverMessage(isObservable.test(message), () -> receiver.onMessage(message));
      }

      @Override
      public void onRemoteClosed() {
        deliverMessage(false, receiver::onRemoteClosed);
      }
    };
  }

  private void deliverMessage(boolean isObservable, Runnable delivery) {
    if (!postponedDeliveries.isEmpty()) {
      postponedDeliveries.add(delivery);
    } else if (isObservable && resolveRaceWithTimer()) {
      postponedDeliveries.add(delivery);
      agent
          .getClock()
          .scheduleAt(
              loop.getNextTimerNanos() + UnitConversions.NANOS_PER_MILLISECOND / 2,
              this::runPostponedDeliveries);
    } else {
      delivery.run();
    }
  }

  /** Returns whether there is a flipped race. While the stack is busy, the phase order decides. */
  private boolean resolveRaceWithTimer() {
    long timerDueNanos = loop.getNextTimerNanos();
    long timerDueMillis = timerDueNanos / UnitConversions.NANOS_PER_MILLISECOND;
    long remainingNanos = timerDueNanos - agent.getClock().getNanos();
    // The timer can also fall between a message that raced with it and one of the next messages.
    boolean isSameTimer = timerDueMillis == lastRacedTimerMillis;
    boolean isRace =
        !agent.getJobRunner().isBusy()
            && remainingNanos > 0
            && (isSameTimer ? timerRaceCount < MAX_RACES_PER_TIMER : remainingNanos < jitterNanos);
    jitterNanos = MAX_JITTER_NANOS;
    if (!isRace) {
      return false;
    }
    lastRacedTimerMillis = timerDueMillis;
    timerRaceCount = isSameTimer ? timerRaceCount + 1 : 1;
    boolean flipped = agent.getStepRecorder().recordRace(IoText.RACE_MESSAGE_TIMER.toText());
    agent
        .getStepRecorder()
        .recordStep(
            (flipped ? IoText.RACE_MESSAGE_AFTER_TIMER : IoText.RACE_MESSAGE_BEFORE_TIMER)
                .toText());
    return flipped;
  }

  private void runPostponedDeliveries() {
    while (!postponedDeliveries.isEmpty()) {
      postponedDeliveries.remove().run();
    }
  }
}
