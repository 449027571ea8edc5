package dev.loopscope.host.browser.messaging;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProgramParser;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.ErrorReporter;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.MessagingText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface: the {@code Worker}
 * object on the parent thread.
 */
final class WebWorker {
  /** MODEL: the maximum additional startup time of a worker on a real machine. */
  private static final long STARTUP_JITTER_NANOS = 20 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the maximum time that the imports of a module worker take on a real machine. */
  private static final long MAX_IMPORT_NANOS = 100 * UnitConversions.NANOS_PER_MILLISECOND;

  /**
   * The time to fetch the script. Timers race with the first message instead, so its range is
   * minimal.
   */
  private static final Latency SCRIPT_LATENCY =
      new Latency(
          SimulatedOrigin.FETCH_LATENCY_NANOS,
          SimulatedOrigin.FETCH_LATENCY_NANOS,
          SimulatedOrigin.FETCH_LATENCY_NANOS + 1,
          null);

  private final GlobalScope scope;
  private final JsValue jsObject;
  private final ChannelEndpoint<DedicatedWorkerScope.Envelope> endpoint = new ChannelEndpoint<>();
  private final Deque<Job> queuedTasks = new ArrayDeque<>();
  private Runnable cancelStartTask = () -> {};
  private @Nullable Agent workerAgent;
  private @Nullable ClockEvent deferredDelivery;

  /** The latest time to which a slow worker startup could delay the first message. */
  private long latestStartupNanos;

  private WebWorker(GlobalScope scope, JsValue jsObject) {
    this.scope = scope;
    this.jsObject = jsObject;
    jsObject.withPeer(this);
  }

  static JsValue createInterfaceObject(GlobalScope scope, WorkerRunner workerRunner) {
    JsValue interfaceObject =
        scope
            .getEventService()
            .createTargetSubclass(
                "Worker",
                call -> new WebWorker(scope, call.getThis()).startWorker(call, workerRunner),
                "message",
                "error");
    interfaceObject
        .get("prototype")
        .defineVoidMethod(
            "worker.postMessage", call -> call.getPeer(WebWorker.class).postMessage(call))
        .defineVoidMethod(
            "worker.terminate", call -> call.getPeer(WebWorker.class).terminateWorker());
    return HostInterface.complete("Worker", interfaceObject);
  }

  private void startWorker(HostCall call, WorkerRunner workerRunner) {
    String scriptUrl = scope.resolveUrl(call.getArgument(0).asString());
    if (scriptUrl.startsWith("http") && !scriptUrl.startsWith(SimulatedOrigin.BASE_URL)) {
      throw scope.createDomException(
          "SecurityError",
          ErrorPrefixes.formatForConstructor("Worker")
              + "Script at '"
              + scriptUrl
              + "' cannot be accessed from origin '"
              + SimulatedOrigin.ORIGIN
              + "'.");
    }
    Optional<ScriptSource> scriptSource = scope.findScript(scriptUrl);
    if (scriptSource.isEmpty()) {
      Job task =
          scope
              .getAgent()
              .createJob(
                  Card.Kind.NETWORK,
                  EventsText.CARD.withArguments("error"),
                  LocalizableText.ofLiteral("Worker"),
                  SourceSpan.NONE,
                  () -> scope.getEventService().fireEvent(jsObject, "error"));
      scope
          .loop()
          .queueTaskAfter(
              TaskSource.DOM_MANIPULATION,
              SimulatedOrigin.FETCH_LATENCY_NANOS,
              task,
              MessagingText.WORKER_FAILED.toText());
      scope.recordMissingScript(scriptUrl);
      return;
    }
    String workerName = ArgumentConverters.toOptionalString(call.getArgument(1).get("name"), "");
    boolean isModule =
        ArgumentConverters.toOptionalString(call.getArgument(1).get("type"), "").equals("module");
    boolean hasImports =
        isModule && !ProgramParser.findImportSpecifiers(scriptSource.get()).isEmpty();
    var scriptEndpoint = new ChannelEndpoint<ScriptSource>();
    var workerScope =
        new DedicatedWorkerScope(
            endpoint.getRemoteEndpoint(), scriptEndpoint.getRemoteEndpoint(), isModule, workerName);
    // Chromium receives the script on the creator's thread, which must therefore be free.
    Job startTask =
        scope
            .getAgent()
            .createJob(
                Card.Kind.NETWORK,
                MessagingText.CARD_WORKER_START.toText(),
                LocalizableText.ofLiteral("Worker"),
                SourceSpan.NONE,
                () -> {
                  latestStartupNanos =
                      scope.getAgent().getClock().getNanos()
                          + STARTUP_JITTER_NANOS
                          + (hasImports ? MAX_IMPORT_NANOS : 0);
                  scriptEndpoint.postMessage(scope.getAgent(), scriptSource.get());
                });
    cancelStartTask =
        scope
            .loop()
            .queueTaskAfter(
                TaskSource.NETWORKING,
                SCRIPT_LATENCY,
                startTask,
                MessagingText.WORKER_FETCHED.toText());
    endpoint.startDelivery(scope.getAgent(), this::onEnvelopeReceived);
    workerAgent =
        scope
            .getAgent()
            .getLifecycle()
            .startWorker(
                workerName.isEmpty() ? "Worker" : workerName,
                agent ->
                    workerRunner.runWorker(agent, scope, scriptUrl, workerScope::initializeScope));
    scope.getAgent().getStepRecorder().recordStep(MessagingText.WORKER_STARTED.toText());
  }

  private void postMessage(HostCall call) {
    endpoint.postMessage(
        scope.getAgent(),
        new DedicatedWorkerScope.DataMessage(
            MessagingApi.serializeMessage(call, call.getArgument(1), "Worker")));
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep(
            (endpoint.isOpen() ? MessagingText.SENT_WORKER : MessagingText.CLOSED).toText());
  }

  private void onEnvelopeReceived(DedicatedWorkerScope.Envelope envelope) {
    Agent agent = scope.getAgent();
    long nextTimerNanos = scope.loop().getNextTimerDueNanos();
    boolean racesWithTimer = nextTimerNanos < latestStartupNanos;
    latestStartupNanos = 0;
    if (!racesWithTimer || !agent.getStepRecorder().recordRace(BrowserText.RACE_WORKER.toText())) {
      queueEnvelope(envelope);
      return;
    }
    endpoint.stopDelivery();
    Runnable resumeDelivery =
        () -> {
          queueEnvelope(envelope);
          endpoint.startDelivery(agent, this::queueEnvelope);
        };
    deferredDelivery =
        agent
            .getClock()
            .scheduleAt(nextTimerNanos + UnitConversions.NANOS_PER_MILLISECOND, resumeDelivery);
  }

  private void queueEnvelope(DedicatedWorkerScope.Envelope envelope) {
    boolean isData = envelope instanceof DedicatedWorkerScope.DataMessage;
    Job task =
        switch (envelope) {
          case DedicatedWorkerScope.DataMessage(var message) ->
              MessagingApi.createMessageTask(
                  scope,
                  "Worker",
                  jsObject,
                  () -> MessagingApi.createMessageEvent(scope, message),
                  queuedTasks::poll);
          case DedicatedWorkerScope.ErrorMessage(var errorInfo) -> createErrorTask(errorInfo);
        };
    queuedTasks.add(task);
    scope
        .loop()
        .queueTask(isData ? TaskSource.PORT_MESSAGE_QUEUE : TaskSource.DOM_MANIPULATION, task);
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep((isData ? MessagingText.QUEUED : MessagingText.WORKER_FAILED).toText(), task);
  }

  /**
   * Creates the task that fires {@code error} at the {@code Worker} object. If no listener cancels
   * the event, the error is reported in the parent scope.
   */
  private Job createErrorTask(ErrorReporter.ErrorInfo errorInfo) {
    DomEvent event = errorInfo.toErrorEvent(scope.realm());
    return scope
        .getEventService()
        .createDispatchTask(
            Card.Kind.MESSAGE,
            LocalizableText.ofLiteral("Worker"),
            jsObject,
            List.of(event),
            () -> {
              queuedTasks.poll();
              if (scope.getEventService().fireEvent(jsObject, event)) {
                scope
                    .getErrorReporter()
                    .reportException(errorInfo, scope.realm().getValues().getNull());
              }
            });
  }

  private void terminateWorker() {
    Agent agent = scope.getAgent();
    endpoint.close(agent);
    if (deferredDelivery != null) {
      deferredDelivery.cancel();
    }
    cancelStartTask.run();
    queuedTasks.forEach(scope.loop()::cancelTask);
    queuedTasks.clear();
    scope.getEventService().removeAllListeners(jsObject);
    agent.getStepRecorder().recordStep(MessagingText.WORKER_TERMINATED.toText());
    if (workerAgent != null) {
      workerAgent.getLifecycle().terminateAt(agent.getClock().getNanos());
    }
  }
}
