package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.BrowserEventLoop;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskPriority;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** https://wicg.github.io/scheduling-apis/ */
public final class SchedulerApi {
  private final GlobalScope scope;
  private final Realm realm;
  private final BrowserEventLoop loop;
  private final TaskSignalApi taskSignalApi;

  /**
   * The priority source and the abort signal of a task. The async context carries it to the promise
   * reactions and microtasks that the task registers.
   */
  private record SchedulingState(
      TaskSignalApi.PrioritySource prioritySource, @Nullable AbortSignalState signal) {}

  private SchedulerApi(Realm realm, GlobalScope scope) {
    this.scope = scope;
    this.realm = realm;
    loop = scope.loop();
    taskSignalApi = new TaskSignalApi(scope);
  }

  public static void installApi(GlobalScope scope) {
    Supplier<SchedulerApi> apiSupplier =
        () ->
            scope
                .realm()
                .getServices()
                .getOrCreate(SchedulerApi.class, realm -> new SchedulerApi(realm, scope));
    scope
        .getGlobalObject()
        .defineLazyProperty("scheduler", () -> apiSupplier.get().createScheduler())
        .defineLazyProperty("TaskSignal", () -> apiSupplier.get().taskSignalApi.signalClass)
        .defineLazyProperty(
            "TaskController", () -> apiSupplier.get().taskSignalApi.createControllerClass());
  }

  private JsValue createScheduler() {
    return HostInterface.define(realm, "Scheduler")
        .addMembers(
            prototype ->
                prototype
                    .defineMethod(
                        "scheduler.postTask",
                        call ->
                            PromiseCapability.runRejectingOnThrow(
                                realm, resultCapability -> postTask(call, resultCapability)))
                    .defineMethod(
                        "scheduler.yield",
                        call ->
                            PromiseCapability.runRejectingOnThrow(
                                realm, this::scheduleYieldContinuation)))
        .buildInstance();
  }

  private void postTask(HostCall call, PromiseCapability resultCapability) {
    JsValue callback = ArgumentConverters.requireCallback(call);
    JsValue options = call.getArgument(1);
    var state =
        new SchedulingState(
            taskSignalApi.resolvePrioritySource(options),
            options.get("signal").getPeer(AbortSignalState.class));
    var task = new SchedulerTask(state, resultCapability, false);
    LocalizableText origin =
        LocalizableText.ofLiteral("postTask · " + state.prioritySource().getPriorityName());
    task.scheduleJob(
        callback.createJob(
            Card.Kind.TASK, origin, () -> task.runCallback(() -> callback.call(null))),
        options.get("delay").asInt32());
  }

  private void scheduleYieldContinuation(PromiseCapability resultCapability) {
    Map<Object, Object> stores = scope.getAgent().getAsyncContext().getStores();
    boolean isIdleCallback = stores.get(TaskPriority.class) == TaskPriority.BACKGROUND;
    SchedulingState state =
        stores.get(SchedulingState.class) instanceof SchedulingState inheritedState
            ? inheritedState
            : new SchedulingState(
                new TaskSignalApi.PrioritySource(isIdleCallback ? "background" : "user-visible"),
                null);
    var task = new SchedulerTask(state, resultCapability, true);
    task.scheduleJob(
        scope
            .getAgent()
            .createJob(
                Card.Kind.TASK,
                BrowserText.CARD_YIELD.toText(),
                LocalizableText.ofLiteral("scheduler.yield"),
                SourceSpan.NONE,
                () -> task.runCallback(() -> realm.toJsValue(null))),
        0);
  }

  private final class SchedulerTask {
    final SchedulingState state;
    final PromiseCapability resultCapability;
    final boolean isContinuation;
    final List<Runnable> cleanupActions = new ArrayList<>();

    SchedulerTask(
        SchedulingState state, PromiseCapability resultCapability, boolean isContinuation) {
      this.state = state;
      this.resultCapability = resultCapability;
      this.isContinuation = isContinuation;
    }

    void scheduleJob(Job job, int delayMillis) {
      AbortSignalState signal = state.signal();
      if (signal != null) {
        if (signal.isAborted()) {
          throw signal.getReason().toException();
        }
        cleanupActions.add(signal.addAbortAlgorithm(reason -> abortJob(job, reason)));
      }
      cleanupActions.add(state.prioritySource().addChangeListener(() -> onPriorityChanged(job)));
      if (delayMillis > 0) {
        var delayedTask =
            loop.getDelayedTaskQueue()
            .new DelayedTask(job, false, caption -> queueJob(job, caption));
        delayedTask.startDelay(scope.getAgent().getClock().getNanos(), delayMillis);
        cleanupActions.add(delayedTask::cancelDelay);
        scope
            .getAgent()
            .getStepRecorder()
            .recordStep(BrowserText.API_PENDING.withArguments(delayMillis), job);
      } else {
        queueJob(
            job,
            (isContinuation ? BrowserText.YIELD : BrowserText.POST_TASK)
                .withArguments(state.prioritySource().getPriorityName()));
      }
    }

    void queueJob(Job job, LocalizableText caption) {
      loop.queueSchedulerTask(job, state.prioritySource().toTaskPriority(isContinuation));
      scope.getAgent().getStepRecorder().recordStep(caption, job);
    }

    void onPriorityChanged(Job job) {
      CardSlot slot = job.getSlot();
      if (slot != null && slot.location() == CardLocation.TASK) {
        loop.changePriority(job, state.prioritySource().toTaskPriority(isContinuation));
        scope
            .getAgent()
            .getStepRecorder()
            .recordStep(
                BrowserText.PRIORITY_CHANGED.withArguments(
                    state.prioritySource().getPriorityName()),
                job);
      }
    }

    void abortJob(Job job, JsValue reason) {
      if (job.getSlot() != null) {
        loop.cancelTask(job);
        scope.getAgent().getStepRecorder().recordStep(BrowserText.CANCELLED.toText(), job);
      }
      cleanupActions.forEach(Runnable::run);
      resultCapability.reject(reason);
    }

    void runCallback(Supplier<JsValue> callback) {
      scope.getAgent().getAsyncContext().setStores(Map.of(SchedulingState.class, state));
      realm
          .getErrorHandler()
          .runCatching(
              () -> settleResult(resultCapability::resolve, callback.get()),
              error -> settleResult(resultCapability::reject, error));
    }

    /**
     * Settles the task's promise after running the callback's microtasks, which can still abort the
     * task.
     */
    void settleResult(Consumer<JsValue> settleFunction, JsValue value) {
      loop.cleanUpAfterScript();
      cleanupActions.forEach(Runnable::run);
      if (resultCapability.promise().isPending()) {
        settleFunction.accept(value);
      }
    }
  }
}
