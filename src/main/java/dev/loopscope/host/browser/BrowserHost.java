package dev.loopscope.host.browser;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.api.AnimationFrameApi;
import dev.loopscope.host.browser.api.BrowserTimerApi;
import dev.loopscope.host.browser.api.DialogApi;
import dev.loopscope.host.browser.api.FileReaderApi;
import dev.loopscope.host.browser.api.SchedulerApi;
import dev.loopscope.host.browser.api.WindowApi;
import dev.loopscope.host.browser.core.BrowserEventHost;
import dev.loopscope.host.browser.core.BrowserEventLoop;
import dev.loopscope.host.browser.core.BrowserModuleResolver;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.dom.PageLoader;
import dev.loopscope.host.browser.messaging.MessagingApi;
import dev.loopscope.host.browser.messaging.WorkerRunner;
import dev.loopscope.host.browser.network.BrowserFetchTransport;
import dev.loopscope.host.browser.storage.IdbFactory;
import dev.loopscope.host.browser.storage.WebStorage;
import dev.loopscope.host.common.BlobApi;
import dev.loopscope.host.common.CommonApiInstaller;
import dev.loopscope.host.common.PerformanceObserver;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.events.FinalStep;
import dev.loopscope.host.fixes.FixAdvisor;
import dev.loopscope.host.streams.StreamsApi;
import dev.loopscope.host.url.UrlApi;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import java.util.function.Consumer;

/** Runs a snippet in a simulation of Chromium. */
public final class BrowserHost {
  private BrowserHost() {}

  public static RunResult run(Agent agent, Snippet snippet) {
    runGlobalScope(
        agent,
        snippet,
        new SimulatedOrigin(snippet),
        SimulatedOrigin.BASE_URL,
        windowScope -> {
          WindowApi.installInWindow(windowScope);
          windowScope.loop().getIdleCallbackScheduler().installApi(windowScope);
          new DialogApi(windowScope).installApi();
          MessagingApi.installInWindow(windowScope);
          WebStorage.installApi(windowScope);
          WindowApi.completeWindow(windowScope.getGlobalObject());
          PageLoader.loadPage(windowScope);
        },
        realm -> {
          FixAdvisor.suggestCalls(agent, snippet);
          FinalStep.ofPage(realm).recordStep(agent);
        });
    return RunResult.FINISHED;
  }

  /** Implements {@link WorkerRunner}. */
  private static void runWorker(
      Agent agent, GlobalScope parentScope, String scriptUrl, Consumer<GlobalScope> initializer) {
    runGlobalScope(
        agent,
        parentScope.snippet(),
        parentScope.origin(),
        scriptUrl.startsWith(SimulatedOrigin.BASE_URL) ? scriptUrl : SimulatedOrigin.BASE_URL,
        workerScope -> {
          WindowApi.installInWorker(workerScope, scriptUrl);
          HostInterface.completeGlobal(workerScope.realm(), "DedicatedWorkerGlobalScope");
          initializer.accept(workerScope);
        },
        realm -> {});
  }

  /** Runs the event loop, and then {@code finisher} before the realm closes. */
  private static void runGlobalScope(
      Agent agent,
      Snippet snippet,
      SimulatedOrigin origin,
      String baseUrl,
      Consumer<GlobalScope> initializer,
      Consumer<Realm> finisher) {
    try (var realm = new Realm(agent, HostType.BROWSER, snippet.getRandomSeed())) {
      var scope =
          new GlobalScope(
              realm,
              new BrowserEventLoop(realm),
              snippet,
              origin,
              SimulatedOrigin.parseUrl(baseUrl).orElseThrow());
      FixAdvisor.of(realm).setImportAllowed(!snippet.isHtml() && agent.getId() == 0);
      installSharedApis(scope);
      initializer.accept(scope);
      scope.loop().run();
      finisher.accept(realm);
    }
  }

  private static void queueObserverTask(
      GlobalScope scope, JsValue callback, Runnable deliverEntries) {
    Job task =
        callback.createJob(
            Card.Kind.TASK, LocalizableText.ofLiteral("PerformanceObserver"), deliverEntries);
    scope.loop().queueTask(TaskSource.PERFORMANCE_TIMELINE, task);
    scope.getAgent().getStepRecorder().recordStep(BrowserText.OBSERVED.toText(), task);
  }

  /** Installs the APIs that are exposed in both windows and workers. */
  private static void installSharedApis(GlobalScope scope) {
    Realm realm = scope.realm();
    CommonApiInstaller.installApis(realm, HostType.BROWSER, UrlApi::installApi);
    BlobApi.installInBrowser(
        realm,
        (task, caption) ->
            scope
                .loop()
                .queueTaskAfter(TaskSource.FILE_READING, BlobApi.READ_LATENCY, task, caption));
    EventService.installApi(realm);
    StreamsApi.installApi(realm);
    scope.getEventService().setHost(new BrowserEventHost(realm, scope.loop()));
    scope
        .getEventService()
        .mixInEventTarget(
            scope.getGlobalObject(), "error", "unhandledrejection", "rejectionhandled", "message");
    scope.defineFunction(
        "reportError",
        HostFunctionBody.ofVoid(
            call -> realm.getErrorHandler().reportUncaughtError(call.getArgument(0))));
    scope
        .getGlobalObject()
        .defineLazyProperty(
            "PerformanceObserver",
            () ->
                PerformanceObserver.createClass(
                    realm,
                    (callback, deliverEntries) ->
                        queueObserverTask(scope, callback, deliverEntries)));
    realm.setModuleHost(new BrowserModuleResolver(scope));
    new BrowserTimerApi(scope).installApi();
    new AnimationFrameApi(scope).installApi();
    SchedulerApi.installApi(scope);
    BrowserFetchTransport.installApi(scope);
    MessagingApi.installApi(scope, BrowserHost::runWorker);
    IdbFactory.installApi(scope);
    scope
        .getGlobalObject()
        .defineLazyProperty("FileReader", () -> FileReaderApi.createInterfaceObject(scope));
  }
}
