package dev.loopscope.host.node.pool;

import static java.util.Objects.requireNonNull;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A {@link PoolRequest} in progress in the thread pool, and its card. */
final class PoolWorkItem {
  final Job job;

  /** The total duration of the request's operations. */
  final long totalDurationNanos;

  final boolean hasOneOperation;

  /** The time at which the callback was queued. */
  long completedNanos = VirtualClock.NEVER;

  private final ThreadPoolClient poolClient;
  private final Agent agent;
  private final PoolRequest request;
  private PoolRequest.Operation currentOperation;

  /**
   * The clock event that ends {@code currentOperation}, or null while the work item has no pool
   * thread.
   */
  private @Nullable ClockEvent completionEvent;

  private boolean operationCompleted;

  PoolWorkItem(ThreadPoolClient poolClient, PoolRequest request, Job job) {
    this.poolClient = poolClient;
    this.request = request;
    this.job = job;
    agent = poolClient.env.getAgent();
    currentOperation = request.takeNextOperation();
    totalDurationNanos = currentOperation.durationNanos() + request.getRemainingNanos();
    hasOneOperation = request.isDone();
    poolClient.unfinishedWork.add(this);
  }

  boolean hasThread() {
    return completionEvent != null;
  }

  boolean isWaitingForThread() {
    return requireNonNull(job.getSlot()).location() == CardLocation.POOL_QUEUE;
  }

  boolean isRunningLastOperation() {
    return hasThread() && !request.expectsMoreOperations();
  }

  /** Returns the virtual time at which the last operation ends if it is not delayed. */
  long getExpectedEndNanos() {
    return (completionEvent != null ? completionEvent.getTimeNanos() : agent.getClock().getNanos())
        + request.getRemainingNanos();
  }

  void submitOperation(boolean isFirstOperation) {
    OptionalInt threadIndex = poolClient.getThreadAllocator().acquireThread(this);
    if (threadIndex.isEmpty()) {
      agent
          .getStepRecorder()
          .recordStep(
              IoText.POOL_FULL.withArguments(
                  poolClient.getThreadAllocator().getThreadCount(), request.apiName),
              job.moveTo(CardLocation.POOL_QUEUE));
      return;
    }
    startOperation(threadIndex.getAsInt());
    TextKey captionKey =
        !isFirstOperation
            ? IoText.POOL_NEXT_OPERATION
            : request.expectsMoreOperations() ? IoText.POOL_START_OPERATIONS : IoText.POOL_START;
    agent
        .getStepRecorder()
        .recordStep(
            captionKey.withArguments(
                threadIndex.getAsInt() + 1, request.apiName, currentOperation.name()),
            job);
  }

  /**
   * Starts the current operation on thread {@code threadIndex} at {@code timeNanos}. May be called
   * from any thread.
   */
  void assignThread(int threadIndex, long timeNanos) {
    agent
        .getClock()
        .scheduleAt(
            timeNanos,
            () -> {
              startOperation(threadIndex);
              agent
                  .getStepRecorder()
                  .recordStep(
                      IoText.POOL_THREAD_AVAILABLE.withArguments(threadIndex + 1, request.apiName),
                      job);
            });
  }

  /**
   * Schedules the current operation to end at {@code timeNanos}, replacing any previous end time.
   */
  void scheduleCompletion(long timeNanos) {
    if (completionEvent != null) {
      completionEvent.cancel();
    }
    job.startCountdown(timeNanos);
    completionEvent = agent.getClock().scheduleAt(timeNanos, this::finishOperation);
  }

  private void startOperation(int threadIndex) {
    job.moveTo(new CardSlot(CardLocation.POOL, threadIndex, false));
    operationCompleted = false;
    scheduleCompletion(agent.getClock().getNanos() + currentOperation.durationNanos());
    poolClient.raceDetector.onOperationStarted(this);
  }

  private void finishOperation() {
    if (!operationCompleted) {
      operationCompleted = true;
      request.completeOperation(currentOperation);
    }
    if (!request.isDone()) {
      job.moveTo(CardLocation.POLL);
      poolClient
          .env
          .getLoop()
          .enqueueJob(CardLocation.POLL, agent.createUntracedJob(this::submitNextOperation));
      releaseThread(IoText.POOL_OPERATION_DONE.withArguments(currentOperation.name()));
    } else if (!poolClient.raceDetector.tryDelayCompletion(this)) {
      poolClient.unfinishedWork.remove(this);
      completedNanos = agent.getClock().getNanos();
      poolClient.env.getLoop().enqueueJob(CardLocation.POLL, job);
      poolClient.raceDetector.onWorkCompleted(this);
      releaseThread(
          (agent.getJobRunner().isBusy() ? IoText.POOL_DONE_BUSY : IoText.POOL_DONE).toText());
    }
  }

  private void releaseThread(LocalizableText caption) {
    completionEvent = null;
    agent.getStepRecorder().recordStep(caption, job);
    poolClient.getThreadAllocator().releaseThread(this, agent.getClock().getNanos());
  }

  private void submitNextOperation() {
    currentOperation = request.takeNextOperation();
    submitOperation(false);
  }
}
