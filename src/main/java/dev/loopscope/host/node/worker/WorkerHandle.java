package dev.loopscope.host.node.worker;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.StructuredClone;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.StepRecorder;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The peer of a {@code Worker} object, on the parent thread. */
final class WorkerHandle {
  private static final LocalizableText KEEP_ALIVE_REASON = IoText.ALIVE_WORKER.toText();

  /** MODEL: the time that the parent thread spends creating a worker. */
  private static final long SETUP_NANOS = UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the time that the parent takes to wake up, in which the worker runs on. */
  private static final long WAKE_UP_NANOS = 50 * UnitConversions.NANOS_PER_MICROSECOND;

  /** A parent that was busy for longer than this finds both of a worker's ports ready at once. */
  private static final long PORT_RACE_WINDOW_NANOS = 2 * UnitConversions.NANOS_PER_MILLISECOND;

  private final NodeEnvironment env;
  private final EventEmitterAdapter emitter;
  private final ChannelEndpoint<SerializedValue> messageEndpoint = new ChannelEndpoint<>();
  private final ChannelEndpoint<WorkerStatusMessage> statusEndpoint = new ChannelEndpoint<>();
  private final PortMessageQueue<SerializedValue> messageQueue;
  private final PortMessageQueue<WorkerStatusMessage> statusQueue;
  private final LoopHandle handle;
  private final AsyncContextSnapshot asyncContext;
  private final Agent workerAgent;

  private WorkerHandle(NodeEnvironment env, HostCall call) {
    this.env = env;
    asyncContext = AsyncContextSnapshot.captureCurrent(env);
    emitter = new EventEmitterAdapter(call.getThis().withPeer(this));
    env.requireBuiltIn("events").call(emitter.emitter());
    WorkerThread.LaunchOptions launchOptions =
        createLaunchOptions(call.getArgument(0), call.getArgument(1));
    messageQueue = new PortMessageQueue<>(env, this::createMessageJob, () -> {});
    var raceDetector = new MessageRaceDetector(env, MessageRaceDetector.MAX_STARTUP_JITTER_NANOS);
    messageEndpoint.startDelivery(
        env.getAgent(),
        raceDetector.wrapReceiver(messageQueue, message -> messageQueue.isListening()));
    statusQueue = new PortMessageQueue<>(env, this::createStatusJob, () -> {});
    statusQueue.setListening(true);
    statusEndpoint.startDelivery(
        env.getAgent(), raceDetector.wrapReceiver(statusQueue, this::isObservable));
    messageQueue.setDispatchOverride(this::dispatchOutputOrMessage);
    statusQueue.setDispatchOverride(this::dispatchOutputOrMessage);
    emitter.addListener(
        "newListener",
        newListenerCall ->
            messageQueue.setListening(
                hasMessageListener()
                    || newListenerCall.getArgument(0).equals(env.getRealm().toJsValue("message"))));
    emitter.addListener(
        "removeListener", removeListenerCall -> messageQueue.setListening(hasMessageListener()));
    handle = env.getLoop().openHandle(KEEP_ALIVE_REASON);
    env.getLoop().setInfiniteWaitMessage(KEEP_ALIVE_REASON, IoText.LIMIT_WORKER.toText());
    env.getAgent().getStepRecorder().recordStep(IoText.WORKER_NEW.toText());
    env.getAgent().getClock().advanceBy(SETUP_NANOS);
    String name =
        ArgumentConverters.toOptionalString(
            call.getArgument(1).get("name"), launchOptions.path().replaceFirst(".*/", ""));
    workerAgent =
        env.getAgent()
            .getLifecycle()
            .startWorker(name, agent -> new WorkerThread(agent, launchOptions).runThread());
    WorkerThreadsModule.of(env).childAgents.add(workerAgent);
    emitter.emitter().set("threadId", workerAgent.getId());
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue workerClass =
        EventEmitterAdapter.createSubclass(
            "Worker", env.requireBuiltIn("events"), call -> new WorkerHandle(env, call));
    workerClass
        .get("prototype")
        .defineVoidMethod(
            "worker.postMessage",
            call -> NodeMessagePort.postMessage(env, getPeer(call).messageEndpoint, call))
        .defineMethod("worker.terminate", call -> getPeer(call).terminateWorker())
        .defineVoidMethod("worker.ref", call -> getPeer(call).handle.setRef(true))
        .defineVoidMethod("worker.unref", call -> getPeer(call).handle.setRef(false));
    return HostInterface.complete("worker_threads.Worker", workerClass);
  }

  private static WorkerHandle getPeer(HostCall call) {
    return call.getPeer(WorkerHandle.class);
  }

  private WorkerThread.LaunchOptions createLaunchOptions(JsValue filename, JsValue options) {
    for (String option : List.of("stdin", "stdout", "stderr")) {
      if (options.get(option).isTruthy()) {
        throw env.getAgent().abortAsUnsupported("the Worker option " + option);
      }
    }
    boolean isEval = options.get("eval").isTruthy();
    String path = isEval ? ProcessSharedState.CWD + "/[worker eval]" : resolveScriptPath(filename);
    ScriptSource source =
        isEval
            ? createEvalSource(path, env.getErrorFactory().validateString(filename, "filename"))
            : env.getSharedState().findScriptSource(path);
    if (source == null) {
      env.suggestFileDirective(
          path, "require('worker_threads').parentPort.postMessage('Hello from the worker');");
    }
    SerializedValue workerData =
        StructuredClone.serializeValue(options.get("workerData"), options.get("transferList"), "");
    return new WorkerThread.LaunchOptions(
        env.getSharedState(),
        env.getBuiltInProvider(),
        path,
        source,
        WorkerThreadsModule.of(env).allocateOnlineNanos(),
        serializeProcessSettings(path, options),
        workerData,
        messageEndpoint.getRemoteEndpoint(),
        statusEndpoint.getRemoteEndpoint());
  }

  /** Serializes the initial {@code argv} and {@code env} of the worker's {@code process}. */
  private SerializedValue serializeProcessSettings(String path, JsValue options) {
    JsValue process = env.requireBuiltIn("process");
    List<String> arguments =
        Stream.concat(
                Stream.of(process.get("execPath").asString(), path),
                options.get("argv").asList().stream().map(JsValue::asString))
            .toList();
    JsValue environmentVariables =
        ApiOptions.copyOptions(
            options.get("env").isObject() ? options.get("env") : process.get("env"));
    return WorkerThread.serializeValue(
        env.getRealm().toJsValue(Map.of("argv", arguments, "env", environmentVariables)));
  }

  /**
   * Creates the source for {@code evalCode}. If it occurs verbatim in the snippet, it maps to that
   * range, so the editor can highlight its execution.
   */
  private ScriptSource createEvalSource(String path, String evalCode) {
    String snippetSource = env.getSharedState().getSnippet().source();
    int startOffset = snippetSource.indexOf(evalCode);
    return startOffset < 0
        ? ScriptSource.ofGenerated(path, evalCode)
        : ScriptSource.ofSnippetRange(
            path, snippetSource, startOffset, startOffset + evalCode.length());
  }

  private String resolveScriptPath(JsValue filename) {
    if (filename.isObject() && filename.get("protocol").asString().equals("file:")) {
      return env.getRealm()
          .getIntrinsic("decodeURIComponent")
          .call(null, filename.get("pathname"))
          .asString();
    }
    String specifier = env.getErrorFactory().validateString(filename, "filename");
    if (!specifier.matches("(?s)\\.{0,2}/.*")) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_WORKER_PATH",
              "The worker script or module filename must be an absolute path or a relative path"
                  + " starting with './' or '../'. Received \""
                  + specifier
                  + "\"");
    }
    return ModulePaths.resolvePath(ProcessSharedState.CWD, specifier);
  }

  private boolean hasMessageListener() {
    return emitter.findUserListener("message").isPresent();
  }

  private boolean isObservable(WorkerStatusMessage statusMessage) {
    return switch (statusMessage) {
      case WorkerStatusMessage.Online unused -> emitter.findUserListener("online").isPresent();
      case WorkerStatusMessage.Exited unused -> emitter.findUserListener("exit").isPresent();
      default -> true;
    };
  }

  /**
   * Dispatches the first of the worker's output and its next message, and returns true, if both are
   * ready. They use separate ports, and libuv checks the port of the output first.
   */
  private boolean dispatchOutputOrMessage() {
    VirtualClock clock = env.getAgent().getClock();
    long firstArrivalNanos =
        Math.min(statusQueue.getFirstArrivalNanos(), messageQueue.getFirstArrivalNanos());
    clock.advanceBy(Math.max(0, firstArrivalNanos + WAKE_UP_NANOS - clock.getNanos()));
    var output =
        statusQueue.findFirstReady(WorkerStatusMessage.Output.class::isInstance).orElse(null);
    var message = messageQueue.findFirstReady(unused -> true).orElse(null);
    if (output == null || message == null) {
      return false;
    }
    boolean isOutputFirst = true;
    if (clock.getNanos() - Math.min(output.arrivalNanos(), message.arrivalNanos())
        < PORT_RACE_WINDOW_NANOS) {
      StepRecorder stepRecorder = env.getAgent().getStepRecorder();
      isOutputFirst =
          (output.job().getId() < message.job().getId())
              != stepRecorder.recordRace(IoText.RACE_WORKER_OUTPUT.toText());
      stepRecorder.recordStep(
          IoText.RACE_MESSAGE_FIRST.withArguments((isOutputFirst ? message : output).job().getId()),
          (isOutputFirst ? output : message).job());
    }
    if (isOutputFirst) {
      statusQueue.dispatchThrough(output);
    } else {
      // A message never precedes the online event.
      statusQueue
          .findFirstReady(WorkerStatusMessage.Online.class::isInstance)
          .ifPresent(statusQueue::dispatchThrough);
      messageQueue.dispatchThrough(message);
    }
    return true;
  }

  private Job createMessageJob(SerializedValue message) {
    return createEventJob(
        "message", () -> emitter.emitEvent("message", message.deserializeValue(env.getRealm())));
  }

  private Job createStatusJob(WorkerStatusMessage statusMessage) {
    return switch (statusMessage) {
      case WorkerStatusMessage.Output output -> createEventJob("stdout", () -> printOutput(output));
      case WorkerStatusMessage.Failed(SerializedValue error, SerializedValue properties) ->
          createEventJob("error", () -> handleWorkerError(error, properties));
      case WorkerStatusMessage.Exited(int exitCode) ->
          createEventJob("exit", () -> handleWorkerExit(exitCode));
      default -> createEventJob("online", () -> emitter.emitEvent("online"));
    };
  }

  private Job createEventJob(String eventName, Runnable action) {
    return emitter.createEventJob(
        Card.Kind.MESSAGE, "worker", eventName, asyncContext.bindAction(action));
  }

  private void printOutput(WorkerStatusMessage.Output output) {
    env.getAgent().getStepRecorder().recordMessageReceipt(output.messageId());
    output
        .entries()
        .forEach(entry -> ConsoleApi.printEntry(env.getRealm(), entry.level(), entry.text()));
    statusEndpoint.postMessage(env.getAgent(), new WorkerStatusMessage.OutputAcknowledged());
  }

  private void handleWorkerError(SerializedValue serializedError, SerializedValue properties) {
    messageQueue.dispatchMessages(Integer.MAX_VALUE);
    JsValue error = serializedError.deserializeValue(env.getRealm());
    env.getRealm()
        .getIntrinsic("Object.assign")
        .call(
            null, error.isObject() ? error : Map.of(), properties.deserializeValue(env.getRealm()));
    emitter.emitEvent("error", error);
  }

  private void handleWorkerExit(int exitCode) {
    messageQueue.dispatchMessages(Integer.MAX_VALUE);
    handle.close();
    emitter.emitter().set("threadId", -1);
    emitter.emitEvent("exit", exitCode);
  }

  private JsValue terminateWorker() {
    PromiseCapability exitCapability = env.getRealm().getValues().createPromiseCapability();
    if (handle.isOpen()) {
      handle.setRef(true);
      env.getAgent().getStepRecorder().recordStep(IoText.WORKER_TERMINATE.toText());
      workerAgent.getLifecycle().terminateAt(env.getAgent().getClock().getNanos());
      emitter.addOnceListener("exit", call -> exitCapability.resolve(call.getArgument(0)));
    } else {
      exitCapability.resolve(null);
    }
    return exitCapability.promise();
  }
}
