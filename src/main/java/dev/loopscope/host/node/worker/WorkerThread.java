package dev.loopscope.host.node.worker;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.StructuredClone;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.BuiltInProvider;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.node.core.ThreadExitHandler;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a worker from startup to exit, on the worker's thread. */
final class WorkerThread implements ThreadExitHandler {

  private static final int EXIT_CODE_FAILURE = 1;

  /**
   * The startup parameters of a worker.
   *
   * @param source its script file or eval code, or null if the file does not exist
   * @param onlineNanos the virtual time at which its startup completes
   */
  record LaunchOptions(
      ProcessSharedState sharedState,
      BuiltInProvider builtInProvider,
      String path,
      @Nullable ScriptSource source,
      long onlineNanos,
      SerializedValue processSettings,
      SerializedValue workerData,
      ChannelEndpoint<SerializedValue> messageEndpoint,
      ChannelEndpoint<WorkerStatusMessage> statusEndpoint) {}

  private final Agent agent;
  private final LaunchOptions launchOptions;
  private final List<StepChange.OutputPrinted> bufferedOutput = new ArrayList<>();
  private boolean awaitingAcknowledgement;

  /**
   * A worker terminated before it is online exits with code 0, and one terminated later with code
   * 1.
   */
  private int exitCode;

  WorkerThread(Agent agent, LaunchOptions launchOptions) {
    this.agent = agent;
    this.launchOptions = launchOptions;
  }

  void runThread() {
    try (var realm =
        new Realm(agent, HostType.NODE, launchOptions.sharedState().getSnippet().getRandomSeed())) {
      agent.getStepRecorder().recordStep(IoText.WORKER_BOOT.toText());
      agent
          .getClock()
          .advanceBy(Math.max(0, launchOptions.onlineNanos() - agent.getClock().getNanos()));
      runWorkerScript(
          new NodeEnvironment(
              realm, launchOptions.sharedState(), launchOptions.builtInProvider(), this));
    } finally {
      flushOutput();
      launchOptions.messageEndpoint().close(agent);
      launchOptions.statusEndpoint().postMessage(agent, new WorkerStatusMessage.Exited(exitCode));
      launchOptions.statusEndpoint().stopDelivery();
    }
  }

  private void runWorkerScript(NodeEnvironment env) {
    WorkerThreadsModule workerThreads = WorkerThreadsModule.of(env);
    workerThreads.setLaunchOptions(launchOptions);
    JsValue processSettings = launchOptions.processSettings().deserializeValue(env.getRealm());
    JsValue environmentVariables =
        env.requireBuiltIn("process").set("argv", processSettings.get("argv")).get("env");
    environmentVariables.getKeys().forEach(environmentVariables::deleteProperty);
    processSettings
        .get("env")
        .getKeys()
        .forEach(name -> environmentVariables.set(name, processSettings.get("env").get(name)));
    agent.getConsole().redirectOutput(this::bufferOutput);
    launchOptions
        .statusEndpoint()
        .startDelivery(
            agent,
            acknowledgement ->
                env.getLoop()
                    .enqueueJob(
                        CardLocation.POLL, agent.createUntracedJob(this::onOutputAcknowledged)));
    launchOptions.statusEndpoint().postMessage(agent, new WorkerStatusMessage.Online());
    exitCode = EXIT_CODE_FAILURE;
    try {
      if (launchOptions.source() == null) {
        onFatalError(
            env.getRealm()
                .getErrorHandler()
                .createError("Error", "Cannot find module '" + launchOptions.path() + "'")
                .set("code", "MODULE_NOT_FOUND"));
      } else {
        env.runMainScript(launchOptions.source());
      }
    } catch (ScriptSyntaxException exception) {
      onFatalError(env.getRealm().getErrorHandler().createSyntaxError(exception));
    } finally {
      ThreadPoolClient.of(env).releaseAllThreads();
      workerThreads.closePortsAndTerminateChildren();
    }
  }

  @Override
  public void onFatalError(JsValue error) {
    Realm realm = error.getRealm();
    agent.getStepRecorder().recordStep(IoText.WORKER_CRASH.withArguments(error.toPreview()));
    flushOutput();
    JsValue undefined = realm.toJsValue(null);
    realm
        .getErrorHandler()
        .runCatching(
            () ->
                launchOptions
                    .statusEndpoint()
                    .postMessage(
                        agent,
                        new WorkerStatusMessage.Failed(
                            serializeValue(error),
                            serializeValue(
                                ApiOptions.copyOptions(error.isError() ? error : undefined)))),
            cloneError ->
                launchOptions
                    .statusEndpoint()
                    .postMessage(
                        agent,
                        new WorkerStatusMessage.Failed(
                            serializeValue(realm.toJsValue(ConsoleApi.formatThrownValue(error))),
                            serializeValue(undefined))));
  }

  static SerializedValue serializeValue(JsValue value) {
    return StructuredClone.serializeValue(value, value.getRealm().toJsValue(null), "");
  }

  @Override
  public RunAbortedException onThreadExit(ExitCause cause, @Nullable Integer requestedExitCode) {
    exitCode = requireNonNullElse(requestedExitCode, 0);
    return new RunAbortedException(null);
  }

  private LocalizableText bufferOutput(StepChange.OutputPrinted entry) {
    bufferedOutput.add(entry);
    boolean isDeferred = awaitingAcknowledgement;
    if (!isDeferred) {
      flushOutput();
    }
    return (isDeferred ? IoText.WORKER_PRINT_BUFFERED : IoText.WORKER_PRINT)
        .withArguments(ConsoleApi.createExcerpt(entry.text()));
  }

  private void onOutputAcknowledged() {
    awaitingAcknowledgement = false;
    flushOutput();
  }

  private void flushOutput() {
    if (!bufferedOutput.isEmpty()) {
      awaitingAcknowledgement = true;
      launchOptions
          .statusEndpoint()
          .postMessage(
              agent,
              new WorkerStatusMessage.Output(
                  List.copyOf(bufferedOutput),
                  agent.getStepRecorder().recordMessagePost("", /* isOutput= */ true)));
      bufferedOutput.clear();
    }
  }
}
