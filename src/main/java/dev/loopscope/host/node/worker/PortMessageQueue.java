package dev.loopscope.host.node.worker;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.IoText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.CardLocation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Dispatches a port's incoming messages in the poll phase, as Node's {@code MessagePort::OnMessage}
 * does.
 */
final class PortMessageQueue<M> implements ChannelEndpoint.Receiver<M> {
  /**
   * The minimum limit on the messages processed in one batch, including those that arrive during
   * the batch.
   */
  private static final int MIN_BATCH_SIZE = 1_000;

  /** Creates the job that handles a message. May be called from a clock event. */
  interface JobFactory<M> {
    Job createJob(M message);
  }

  /** A message that is ready to be dispatched. */
  record QueuedMessage<M>(M message, Job job, long arrivalNanos) {}

  private final NodeEnvironment env;
  private final JobFactory<M> jobFactory;
  private final Runnable onClosed;
  private final Deque<M> bufferedMessages = new ArrayDeque<>();
  private final Deque<QueuedMessage<M>> readyMessages = new ArrayDeque<>();
  private BooleanSupplier dispatchOverride = () -> false;
  private boolean listening;
  private boolean batchScheduled;
  private boolean remoteClosed;

  PortMessageQueue(NodeEnvironment env, JobFactory<M> jobFactory, Runnable onClosed) {
    this.env = env;
    this.jobFactory = jobFactory;
    this.onClosed = onClosed;
  }

  @Override
  public void onMessage(M message) {
    if (!listening) {
      bufferedMessages.add(message);
      return;
    }
    Job job = jobFactory.createJob(message).moveTo(CardLocation.POLL);
    readyMessages.add(new QueuedMessage<>(message, job, env.getAgent().getClock().getNanos()));
    scheduleBatch();
    env.getAgent()
        .getStepRecorder()
        .recordStep(
            (env.getAgent().getJobRunner().isBusy() ? IoText.MESSAGE_BUSY : IoText.MESSAGE)
                .toText(),
            job);
  }

  @Override
  public void onRemoteClosed() {
    remoteClosed = true;
    scheduleBatch();
  }

  /** Starts or stops dispatching. Messages are buffered while {@code isListening} is false. */
  void setListening(boolean isListening) {
    if (isListening != listening) {
      listening = isListening;
      takeAllMessages().forEach(this::onMessage);
    }
  }

  boolean isListening() {
    return listening;
  }

  /**
   * Sets an {@code override} that may dispatch instead of each step of a batch, and returns whether
   * it did.
   */
  void setDispatchOverride(BooleanSupplier override) {
    dispatchOverride = override;
  }

  /** Returns the time at which the oldest ready message arrived, or {@link VirtualClock#NEVER}. */
  long getFirstArrivalNanos() {
    return readyMessages.isEmpty() ? VirtualClock.NEVER : readyMessages.getFirst().arrivalNanos();
  }

  Optional<QueuedMessage<M>> findFirstReady(Predicate<M> filter) {
    return readyMessages.stream().filter(queued -> filter.test(queued.message())).findFirst();
  }

  /** Dispatches the ready messages up to and including {@code lastMessage}. */
  void dispatchThrough(QueuedMessage<M> lastMessage) {
    while (!readyMessages.isEmpty() && lastMessage.job().getSlot() != null) {
      dispatchMessages(1);
    }
  }

  /** Removes and returns the oldest message without dispatching it. */
  Optional<M> takeMessage() {
    QueuedMessage<M> oldestMessage = readyMessages.poll();
    if (oldestMessage != null) {
      oldestMessage.job().removeCard();
    }
    return Optional.ofNullable(
        oldestMessage != null ? oldestMessage.message() : bufferedMessages.poll());
  }

  List<M> takeAllMessages() {
    return Stream.generate(this::takeMessage)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  /** Dispatches up to {@code maxCount} of {@code readyMessages}. */
  void dispatchMessages(int maxCount) {
    for (int count = 0; count < maxCount && !readyMessages.isEmpty(); count++) {
      env.getAgent()
          .getJobRunner()
          .runJob(readyMessages.remove().job(), NodeText.TAKE_POLL.toText());
      env.getLoop().drainTicksAndMicrotasks();
    }
  }

  private void scheduleBatch() {
    if (!batchScheduled) {
      batchScheduled = true;
      env.getLoop()
          .enqueueJob(CardLocation.POLL, env.getAgent().createUntracedJob(this::processBatch));
    }
  }

  private void processBatch() {
    for (int remainingCount = Math.max(MIN_BATCH_SIZE, readyMessages.size());
        remainingCount > 0 && !readyMessages.isEmpty();
        remainingCount--) {
      if (!dispatchOverride.getAsBoolean()) {
        dispatchMessages(1);
      }
    }
    batchScheduled = false;
    if (!readyMessages.isEmpty()) {
      scheduleBatch();
    } else if (remoteClosed && bufferedMessages.isEmpty()) {
      onClosed.run();
    }
  }
}
