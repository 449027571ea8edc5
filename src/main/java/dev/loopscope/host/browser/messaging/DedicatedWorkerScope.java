package dev.loopscope.host.browser.messaging;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.ProgramParser;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.ErrorReporter;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.url.LocalUrlResolver;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.MessagingText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.Optional;

/** https://html.spec.whatwg.org/#run-a-worker: the part that runs on the worker's thread. */
record DedicatedWorkerScope(
    ChannelEndpoint<Envelope> endpoint,
    ChannelEndpoint<ScriptSource> scriptEndpoint,
    boolean isModule,
    String workerName) {
  /** A message or an error sent between a worker and its parent. */
  sealed interface Envelope {}

  record DataMessage(SerializedValue data) implements Envelope {}

  /** An uncaught error in the worker. */
  record ErrorMessage(ErrorReporter.ErrorInfo errorInfo) implements Envelope {}

  /**
   * Installs the worker APIs in {@code scope} and schedules the worker's script. Runs on the
   * worker's thread.
   */
  void initializeScope(GlobalScope scope) {
    Agent agent = scope.getAgent();
    scope.getGlobalObject().defineProperty("name", workerName);
    scope.defineFunction("postMessage", HostFunctionBody.ofVoid(call -> postMessage(scope, call)));
    scope.defineFunction("close", HostFunctionBody.ofVoid(call -> closeWorker(scope)));
    scope.defineFunction(
        "importScripts",
        HostFunctionBody.ofVoid(
            call ->
                call.getArguments()
                    .forEach(url -> importScript(scope, scope.resolveUrl(url.asString())))));
    scope
        .getErrorReporter()
        .setUnhandledErrorHandler(errorInfo -> forwardErrorToParent(agent, errorInfo));
    scriptEndpoint.startDelivery(agent, scriptSource -> queueScript(scope, scriptSource));
    agent.getStepRecorder().recordStep(MessagingText.WORKER_LOADING.toText());
  }

  private void queueScript(GlobalScope scope, ScriptSource scriptSource) {
    Agent agent = scope.getAgent();
    agent.getClock().resetTimeOrigin();
    Job scriptTask =
        agent.createJob(
            Card.Kind.SCRIPT,
            CoreText.CARD_SCRIPT.toText(),
            LocalizableText.ofLiteral(
                LocalUrlResolver.isLocalUrl(scriptSource.name()) ? "Blob" : scriptSource.name()),
            SourceSpan.NONE,
            () -> runScript(scope, scriptSource, isModule));
    ResourceFetcher fetcher = ResourceFetcher.of(scope);
    Download imports = isModule ? fetcher.fetchImports(scriptSource) : Download.ofInlineSource();
    if (imports.getArrival().nanos() > agent.getClock().getNanos()) {
      fetcher.waitForDownload(imports, scriptTask, () -> queueScriptTask(scope, scriptTask));
      agent.getStepRecorder().recordStep(BrowserText.START_IMPORTS.toText(), scriptTask);
    } else {
      queueScriptTask(scope, scriptTask);
    }
  }

  private void queueScriptTask(GlobalScope scope, Job scriptTask) {
    Agent agent = scope.getAgent();
    scope.loop().queueTask(TaskSource.NETWORKING, scriptTask);
    scope
        .loop()
        .runAfterCheckpoint(
            () -> endpoint.startDelivery(agent, envelope -> receiveEnvelope(scope, envelope)));
    agent.getStepRecorder().recordStep(MessagingText.WORKER_LOADED.toText(), scriptTask);
  }

  private static void runScript(GlobalScope scope, ScriptSource scriptSource, boolean isModule) {
    ProgramParser parser = scope.realm().getProgramParser();
    ParsedProgram program;
    try {
      program = isModule ? parser.parseModule(scriptSource) : parser.parseScript(scriptSource);
    } catch (ScriptSyntaxException syntaxException) {
      throw scope.realm().getErrorHandler().createSyntaxException(syntaxException);
    }
    program.run();
  }

  private static void importScript(GlobalScope scope, String url) {
    Optional<ScriptSource> scriptSource = scope.findScript(url);
    if (scriptSource.isEmpty()) {
      scope.recordMissingScript(url);
      throw scope.createDomException(
          "NetworkError",
          ErrorPrefixes.formatForMethod("importScripts", "WorkerGlobalScope")
              + "The script at '"
              + url
              + "' failed to load.");
    }
    runScript(scope, scriptSource.get(), false);
  }

  private static void receiveEnvelope(GlobalScope scope, Envelope envelope) {
    if (envelope instanceof DataMessage(var data)) {
      MessagingApi.queueMessageTask(
          scope,
          TaskSource.PORT_MESSAGE_QUEUE,
          MessagingApi.createMessageTask(
              scope,
              "Worker",
              scope.getGlobalObject(),
              () -> MessagingApi.createMessageEvent(scope, data),
              () -> {}));
    }
  }

  private void postMessage(GlobalScope scope, HostCall call) {
    endpoint.postMessage(
        scope.getAgent(),
        new DataMessage(
            MessagingApi.serializeMessage(
                call, call.getArgument(1), "DedicatedWorkerGlobalScope")));
    scope.getAgent().getStepRecorder().recordStep(MessagingText.SENT_PAGE.toText());
  }

  private void forwardErrorToParent(Agent agent, ErrorReporter.ErrorInfo errorInfo) {
    endpoint.postMessage(agent, new ErrorMessage(errorInfo));
    agent
        .getStepRecorder()
        .recordStep(
            MessagingText.WORKER_THREW.withArguments(
                ConsoleApi.createExcerpt(errorInfo.consoleText())));
  }

  private static void closeWorker(GlobalScope scope) {
    scope.loop().close();
    scope.getAgent().getStepRecorder().recordStep(MessagingText.WORKER_CLOSING.toText());
  }
}
