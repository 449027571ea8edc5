package dev.loopscope.host.node.pool;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's interface to the thread pool: https://docs.libuv.org/en/v1.x/threadpool.html */
public final class ThreadPoolClient {
  /** MODEL: the time that the calling thread spends submitting a request. */
  private static final long SUBMIT_NANOS = 5 * UnitConversions.NANOS_PER_MICROSECOND;

  final NodeEnvironment env;
  final PoolRaceDetector raceDetector;
  final SequencedSet<PoolWorkItem> unfinishedWork = new LinkedHashSet<>();
  private @Nullable PoolThreadAllocator threadAllocator;

  private ThreadPoolClient(NodeEnvironment env) {
    this.env = env;
    raceDetector = new PoolRaceDetector(this);
  }

  public static ThreadPoolClient of(NodeEnvironment env) {
    return env.getOrCreateService(ThreadPoolClient.class, ThreadPoolClient::new);
  }

  /**
   * Executes {@code request} in the pool, and then runs {@code onComplete} in the poll phase. The
   * card is labeled with the name of {@code callback}.
   */
  public void submitRequest(PoolRequest request, JsValue callback, Runnable onComplete) {
    queueWork(
        request,
        onComplete,
        action ->
            callback.createJob(Card.Kind.IO, LocalizableText.ofLiteral(request.apiName), action));
  }

  /**
   * Submits {@code request} with an internal callback, whose card has a {@code label} such as
   * {@code zlib: processCallback}.
   */
  public void submitRequest(PoolRequest request, String label, Runnable onComplete) {
    queueWork(
        request,
        onComplete,
        action -> createJob(Card.Kind.MODULE, LocalizableText.ofLiteral(label), request, action));
  }

  /**
   * Submits {@code request} and returns a promise, which is settled in the poll phase with the
   * value or error of {@code resultSupplier}.
   */
  public JsValue submitForPromise(
      PoolRequest request, Supplier<? extends @Nullable Object> resultSupplier) {
    PromiseCapability capability = env.getRealm().getValues().createPromiseCapability();
    queueWork(
        request,
        () ->
            env.getRealm()
                .getErrorHandler()
                .runCatching(() -> capability.resolve(resultSupplier.get()), capability::reject),
        action -> createJob(Card.Kind.IO, IoText.CARD_SETTLE.toText(), request, action));
    return capability.promise();
  }

  /** Executes {@code request} on the calling thread, as a {@code Sync} function does. */
  public void executeSynchronously(PoolRequest request) {
    PoolRequest.Operation firstOperation = request.takeNextOperation();
    Agent agent = env.getAgent();
    agent
        .getStepRecorder()
        .recordStep(
            IoText.SYNC.withArguments(
                request.apiName,
                UnitConversions.formatDuration(
                    firstOperation.durationNanos() + request.getRemainingNanos())));
    for (PoolRequest.Operation operation = firstOperation;
        operation != null;
        operation = request.isDone() ? null : request.takeNextOperation()) {
      agent.getClock().advanceBy(operation.durationNanos());
      request.completeOperation(operation);
    }
  }

  /** Releases the pool threads used by a worker that has exited. */
  public void releaseAllThreads() {
    List.copyOf(unfinishedWork)
        .reversed()
        .forEach(
            work -> getThreadAllocator().releaseThread(work, env.getAgent().getClock().getNanos()));
  }

  PoolThreadAllocator getThreadAllocator() {
    if (threadAllocator == null) {
      JsValue environmentVariables = env.requireBuiltIn("process").get("env");
      threadAllocator =
          env.getSharedState()
              .getOrCreateService(
                  PoolThreadAllocator.class,
                  () -> new PoolThreadAllocator(environmentVariables.get("UV_THREADPOOL_SIZE")));
      env.getAgent()
          .getStepRecorder()
          .addChange(new StepChange.ThreadPoolSized(threadAllocator.getThreadCount()));
    }
    return threadAllocator;
  }

  private Job createJob(
      Card.Kind kind, LocalizableText label, PoolRequest request, Runnable action) {
    return env.getAgent()
        .createJob(
            kind, label, LocalizableText.ofLiteral(request.apiName), SourceSpan.NONE, action);
  }

  private void queueWork(
      PoolRequest request, Runnable onComplete, Function<Runnable, Job> jobFactory) {
    env.getAgent().getClock().advanceBy(SUBMIT_NANOS);
    LoopHandle handle = env.getLoop().openHandle(LocalizableText.ofLiteral(request.apiName));
    Job job =
        jobFactory.apply(
            () -> {
              handle.close();
              onComplete.run();
            });
    new PoolWorkItem(this, request, job).submitOperation(true);
  }
}
