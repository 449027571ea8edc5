package dev.loopscope.host.node.core;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PendingAwait;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.UnhandledRejectionTracker;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.MicrotaskCheckpoint;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Handles the termination of a thread, and emits the error and exit events of {@code process}. */
public final class ProcessLifecycle {
  private static final StepAnnotation REJECTION_REPORTED = new StepAnnotation.RejectionReported();

  /**
   * The {@code origin} argument passed to listeners for an error that comes from a promise
   * rejection.
   */
  static final String UNHANDLED_REJECTION_ORIGIN = "unhandledRejection";

  private static final int EXIT_CODE_FAILURE = 1;
  private static final int EXIT_CODE_HANDLER_FAILURE = 7;
  private static final int EXIT_CODE_UNSETTLED_AWAIT = 13;

  /** The value of {@code process.exitCode}. */
  private @Nullable Integer exitCode;

  private final NodeEnvironment env;
  private final Realm realm;
  private final Agent agent;
  private final ThreadExitHandler exitHandler;
  private final Deque<JsValue> asyncHandledRejections = new ArrayDeque<>();
  private final Map<JsValue, Integer> rejectionIds = new HashMap<>();
  private @Nullable JsValue process;
  private boolean exiting;
  private int handledErrorCount;

  ProcessLifecycle(NodeEnvironment env, ThreadExitHandler exitHandler) {
    this.env = env;
    this.exitHandler = exitHandler;
    realm = env.getRealm();
    agent = realm.getAgent();
    realm
        .getErrorHandler()
        .setOnUncaughtError(error -> handleUncaughtException(error, "uncaughtException"));
    realm
        .getRejectionTracker()
        .setRejectionHandledListener(rejection -> asyncHandledRejections.add(rejection.promise()));
  }

  /**
   * Sets the target of the process events. {@code processObject} is created only if the snippet
   * uses it.
   */
  public void setProcessObject(JsValue processObject) {
    process = processObject;
  }

  boolean isExiting() {
    return exiting;
  }

  int getHandledErrorCount() {
    return handledErrorCount;
  }

  /** Returns {@code process.exitCode}, or null if it is not set. */
  public @Nullable Integer getExitCode() {
    return exitCode;
  }

  public void setExitCode(@Nullable Integer exitCode) {
    this.exitCode = exitCode;
  }

  /** Implements Node's {@code SpinEventLoop}. */
  RunAbortedException spinEventLoop() {
    do {
      env.getLoop().runLoop();
      env.getLoop().enterPhase(LoopPhase.EXIT);
      emitWithExitCode(NodeText.BEFORE_EXIT.toText(), "beforeExit");
      env.getLoop().drainTicksAndMicrotasks();
    } while (env.getLoop().isAlive());
    if (realm.hasPendingModule()) {
      exitCode = requireNonNullElse(exitCode, EXIT_CODE_UNSETTLED_AWAIT);
      if (agent.getId() == 0) {
        realm.findPendingAwaits().forEach(this::reportUnsettledAwait);
      }
      agent.getStepRecorder().recordStep(NodeText.UNSETTLED.toText());
    }
    exiting = true;
    emitWithExitCode(NodeText.EXIT.toText(), "exit");
    MicrotaskCheckpoint.drainMicrotasks(agent);
    return exitHandler.onThreadExit(ThreadExitHandler.ExitCause.LOOP_EMPTY, exitCode);
  }

  /**
   * Node's native code writes this warning to standard error, so it is a notice and no console
   * entry.
   */
  private void reportUnsettledAwait(PendingAwait await) {
    LocalizableText warning =
        NodeText.UNSETTLED_WARNING.withArguments(
            NodeModuleResolver.toFileUrl(await.moduleName()), await.line());
    agent.getStepRecorder().addChange(new StepChange.ResourceMissing(warning, ""));
  }

  /** Implements {@code process.exit}. The caller must throw the returned exception. */
  public RunAbortedException exitProcess() {
    if (!exiting) {
      exiting = true;
      emitProcessEvent(NodeText.EXIT_CALLED.toText(), "exit", getEffectiveExitCode());
    }
    return exitHandler.onThreadExit(
        ThreadExitHandler.ExitCause.PROCESS_EXIT, getEffectiveExitCode());
  }

  /**
   * Implements Node's {@code processPromiseRejections}. Returns whether any rejection was
   * processed.
   */
  boolean processPromiseRejections() {
    boolean hadRejections = !asyncHandledRejections.isEmpty();
    while (!asyncHandledRejections.isEmpty()) {
      JsValue promise = asyncHandledRejections.remove();
      runAsUntracedJob(() -> reportRejectionHandled(promise));
    }
    for (UnhandledRejectionTracker.Rejection rejection :
        realm.getRejectionTracker().drainUnhandled()) {
      hadRejections = true;
      realm.getRejectionTracker().markReported(rejection);
      rejectionIds.put(rejection.promise(), rejectionIds.size() + 1);
      runAsUntracedJob(
          new AsyncContextSnapshot(agent, rejection.getAsyncContext())
              .bindAction(() -> reportUnhandledRejection(rejection.reason(), rejection.promise())));
    }
    return hadRejections;
  }

  private void reportRejectionHandled(JsValue promise) {
    if (!emitAnnotatedEvent(
        NodeText.REJECTION_HANDLED.toText(), REJECTION_REPORTED, "rejectionHandled", promise)) {
      env.emitWarning(
          "PromiseRejectionHandledWarning",
          "Promise rejection was handled asynchronously (rejection id: %d)"
              .formatted(rejectionIds.get(promise)));
    }
  }

  private void reportUnhandledRejection(JsValue reason, JsValue promise) {
    LocalizableText caption = NodeText.REJECTION_LISTENER.withArguments(reason.toPreview());
    if (!emitAnnotatedEvent(caption, REJECTION_REPORTED, "unhandledRejection", reason, promise)) {
      agent
          .getStepRecorder()
          .recordAnnotatedStep(
              NodeText.REJECTION.withArguments(reason.toPreview()), REJECTION_REPORTED);
      handleUncaughtException(
          reason.hasProperty("stack") ? reason : createUnhandledRejectionError(reason),
          UNHANDLED_REJECTION_ORIGIN);
    }
  }

  private JsValue createUnhandledRejectionError(JsValue reason) {
    String reasonText =
        !reason.isObject()
            ? realm.getIntrinsic("String").call(null, reason).asString()
            : reason.isArray()
                ? "[object Array]"
                : "#<" + reason.get("constructor").get("name").asString() + ">";
    String messageTemplate =
        "This error originated either by throwing inside of an async function without a catch"
            + " block, or by rejecting a promise which was not handled with .catch(). The promise"
            + " rejected with the reason \"%s\".";
    return realm
        .getErrorHandler()
        .createError("Error", messageTemplate.formatted(reasonText))
        .set("code", "ERR_UNHANDLED_REJECTION")
        .set("name", "UnhandledPromiseRejection");
  }

  void handleUncaughtException(JsValue error, String origin) {
    String errorPreview = error.toPreview();
    realm
        .getErrorHandler()
        .runCatching(
            () -> {
              emitProcessEvent(
                  NodeText.MONITOR.withArguments(errorPreview),
                  "uncaughtExceptionMonitor",
                  error,
                  origin);
              if (!emitProcessEvent(
                  NodeText.UNCAUGHT_LISTENER.withArguments(errorPreview),
                  "uncaughtException",
                  error,
                  origin)) {
                throw exitWithError(error);
              }
            },
            listenerError -> {
              exitHandler.onFatalError(listenerError);
              throw exitHandler.onThreadExit(
                  ThreadExitHandler.ExitCause.UNCAUGHT_ERROR, EXIT_CODE_HANDLER_FAILURE);
            });
    handledErrorCount++;
    // Node queues an empty immediate, so that the ticks left in the queue by the error still run.
    LoopHandle immediateHandle = env.getLoop().openHandle(LoopHandleRegistry.IMMEDIATE);
    env.getLoop().immediateQueue.add(agent.createUntracedJob(immediateHandle::close));
  }

  private RunAbortedException exitWithError(JsValue error) {
    if (!exiting) {
      exiting = true;
      exitCode = EXIT_CODE_FAILURE;
      emitExitAfterError(error);
    }
    exitHandler.onFatalError(error);
    return exitHandler.onThreadExit(
        ThreadExitHandler.ExitCause.UNCAUGHT_ERROR,
        requireNonNullElse(exitCode, EXIT_CODE_FAILURE));
  }

  private void emitExitAfterError(JsValue error) {
    if (hasListener("exit")) {
      agent.getStepRecorder().recordStep(NodeText.UNCAUGHT_EXIT.withArguments(error.toPreview()));
      exitHandler.onExitEventAfterError();
      realm
          .getErrorHandler()
          .runCatching(
              () -> requireNonNull(process).callMethod("emit", "exit", EXIT_CODE_FAILURE),
              ignored -> {});
    }
  }

  private boolean hasListener(String eventName) {
    return process != null && !process.get("_events").get(eventName).isUndefined();
  }

  private int getEffectiveExitCode() {
    return requireNonNullElse(exitCode, 0);
  }

  private void emitWithExitCode(LocalizableText caption, String eventName) {
    runAsUntracedJob(() -> emitProcessEvent(caption, eventName, getEffectiveExitCode()));
  }

  private void runAsUntracedJob(Runnable action) {
    agent.getJobRunner().runJob(agent.createUntracedJob(action), LocalizableText.EMPTY);
  }

  /**
   * Records a step with {@code caption} and emits {@code eventName}, if that event has a listener.
   * Returns whether it was emitted.
   */
  private boolean emitProcessEvent(LocalizableText caption, String eventName, Object... arguments) {
    return emitAnnotatedEvent(caption, null, eventName, arguments);
  }

  private boolean emitAnnotatedEvent(
      LocalizableText caption,
      @Nullable StepAnnotation annotation,
      String eventName,
      Object... arguments) {
    if (!hasListener(eventName)) {
      return false;
    }
    agent.getStepRecorder().recordAnnotatedStep(caption, annotation);
    requireNonNull(process)
        .callMethod(
            "emit", Stream.concat(Stream.of(eventName), Arrays.stream(arguments)).toArray());
    return true;
  }
}
