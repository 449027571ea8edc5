package dev.loopscope.host.browser.network;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.fetch.FetchApi;
import dev.loopscope.host.fetch.FetchRequest;
import dev.loopscope.host.fetch.FetchResponse;
import dev.loopscope.host.fetch.FetchTransport;
import dev.loopscope.host.fetch.SimulatedNetwork;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NetworkText;
import dev.loopscope.text.StreamsText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends a page's requests to the simulated network and delivers each response in a task. */
public final class BrowserFetchTransport implements FetchTransport {
  /**
   * MODEL: the delay between the response headers and the body, so a zero-delay timer runs between
   * them.
   */
  private static final long BODY_LATENCY_NANOS = UnitConversions.NANOS_PER_MILLISECOND;

  private final GlobalScope scope;
  private final Agent agent;

  private BrowserFetchTransport(GlobalScope scope) {
    this.scope = scope;
    agent = scope.getAgent();
  }

  public static void installApi(GlobalScope scope) {
    var transport = new BrowserFetchTransport(scope);
    FetchApi.installApi(scope.realm(), transport);
    scope
        .getGlobalObject()
        .defineLazyProperty(
            "XMLHttpRequest", () -> XmlHttpRequestApi.createInterfaceObject(scope, transport))
        .defineLazyProperty("WebSocket", () -> WebSocketApi.createInterfaceObject(scope));
  }

  @Override
  public UrlRecord getBaseUrl() {
    return scope.baseUrl();
  }

  SimulatedNetwork.FetchOutcome simulateResponse(FetchRequest request) {
    return scope
        .realm()
        .getServices()
        .getOrCreate(
            SimulatedNetwork.class,
            realm ->
                new SimulatedNetwork(
                    realm,
                    scope.snippet(),
                    SimulatedOrigin.parseUrl("").orElseThrow(),
                    this::serveFile))
        .resolveRequest(request);
  }

  private Optional<SimulatedNetwork.StaticResponse> serveFile(FetchRequest request) {
    SimulatedOrigin origin = scope.origin();
    if (Set.of("GET", "HEAD").contains(request.getMethod())
        && origin.isNotFound(request.getUrl())) {
      origin.reportMissingFile(agent, request.getUrl());
      return Optional.of(
          new SimulatedNetwork.StaticResponse(
              404, new Blob(Utf8Codec.encodeText("Not Found"), "text/plain")));
    }
    return origin
        .findFile(request.getUrl())
        .map(content -> new SimulatedNetwork.StaticResponse(200, content));
  }

  @Override
  public Runnable sendRequest(
      FetchRequest request, Consumer<FetchResponse> onResponse, Consumer<JsValue> onError) {
    SimulatedNetwork.FetchOutcome simulatedResponse = simulateResponse(request);
    FetchResponse response = simulatedResponse.response();
    JsValue networkError =
        response == null ? createNetworkError(null) : scope.realm().getValues().getNull();
    return scheduleResponse(
        request,
        simulatedResponse,
        "fetch",
        response == null ? () -> onError.accept(networkError) : () -> onResponse.accept(response));
  }

  /**
   * Displays {@code request} in the Web APIs pane until its response arrives.
   *
   * @return an action that aborts the request
   */
  Runnable scheduleResponse(
      FetchRequest request,
      SimulatedNetwork.FetchOutcome simulatedResponse,
      String apiName,
      Runnable deliverResponse) {
    Job task =
        simulatedResponse.createJob(
            agent,
            LocalizableText.ofLiteral(formatRequestLabel(request)),
            apiName,
            deliverResponse);
    LocalizableText queuedCaption =
        simulatedResponse.response() == null
            ? NetworkText.FAILED.toText()
            : NetworkText.RESPONDED.withArguments(simulatedResponse.response().getStatus());
    Runnable cancelTask;
    if (request.getUrl().startsWith("data:")) {
      scope.loop().queueTask(TaskSource.NETWORKING, task);
      cancelTask = () -> scope.loop().cancelTask(task);
      agent.getStepRecorder().recordStep(queuedCaption, task);
    } else {
      cancelTask =
          scope
              .loop()
              .queueTaskAfter(
                  TaskSource.NETWORKING, simulatedResponse.latency(), task, queuedCaption);
      agent
          .getStepRecorder()
          .recordStep(
              (simulatedResponse.isDefault() ? NetworkText.SENT_DEFAULT : NetworkText.SENT)
                  .withArguments(simulatedResponse.rule().delayMillis()),
              task);
    }
    return () -> {
      cancelTask.run();
      agent.getStepRecorder().recordStep(NetworkText.ABORTED.toText(), task);
    };
  }

  /** Returns the card label for {@code request}, such as {@code GET /users/1}. */
  static String formatRequestLabel(FetchRequest request) {
    return request.getMethod()
        + " "
        + ConsoleApi.createExcerpt(
            request
                .getUrl()
                .replaceFirst("^https?://[^/]*(?=/.)|^http://localhost(?=/)|^https?://", ""));
  }

  @Override
  public void scheduleBodyRead(String methodName, boolean isFromNetwork, Runnable onComplete) {
    Job task =
        agent.createJob(
            Card.Kind.NETWORK,
            NetworkText.CARD_BODY.toText(),
            LocalizableText.ofLiteral(methodName + "()"),
            SourceSpan.NONE,
            onComplete);
    if (isFromNetwork) {
      scope
          .loop()
          .queueTaskAfter(
              TaskSource.NETWORKING, BODY_LATENCY_NANOS, task, NetworkText.BODY_READY.toText());
    } else {
      scope.loop().queueTask(TaskSource.NETWORKING, task);
    }
    agent
        .getStepRecorder()
        .recordStep((isFromNetwork ? NetworkText.BODY : NetworkText.BODY_LOCAL).toText(), task);
  }

  @Override
  public void scheduleBodyChunk(LocalizableText label, Runnable onArrival) {
    Job task =
        agent.createJob(
            Card.Kind.NETWORK,
            label,
            LocalizableText.ofLiteral("response.body"),
            SourceSpan.NONE,
            onArrival);
    scope
        .loop()
        .queueTaskAfter(
            TaskSource.NETWORKING, BODY_LATENCY_NANOS, task, StreamsText.CHUNK_ARRIVED.toText());
    agent.getStepRecorder().recordStep(StreamsText.CHUNK_AWAITED.toText(), task);
  }

  @Override
  public JsValue createNetworkError(@Nullable JsValue cause) {
    return scope.realm().getErrorHandler().createError("TypeError", "Failed to fetch");
  }
}
