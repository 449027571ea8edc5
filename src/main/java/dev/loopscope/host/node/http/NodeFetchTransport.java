package dev.loopscope.host.node.http;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.fetch.FetchApi;
import dev.loopscope.host.fetch.FetchHeaders;
import dev.loopscope.host.fetch.FetchRequest;
import dev.loopscope.host.fetch.FetchResponse;
import dev.loopscope.host.fetch.FetchTransport;
import dev.loopscope.host.fetch.HttpMessage;
import dev.loopscope.host.fetch.PendingResponseBody;
import dev.loopscope.host.fetch.SimulatedNetwork;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.streams.StreamReader;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.loop.LatencyScheduler;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The transport of Node's {@code fetch}: uses a socket for a server in the snippet, and the
 * simulated network otherwise.
 */
public final class NodeFetchTransport implements FetchTransport {
  private static final int MAX_REDIRECTS = 20;
  private static final List<String> BODY_HEADERS =
      List.of(
          "content-encoding",
          "content-language",
          "content-length",
          "content-location",
          "content-type");
  private static final List<String> CREDENTIAL_HEADERS =
      List.of("authorization", "cookie", "host", "proxy-authorization");

  /** The number of chained microtasks in which Node 22's web streams read an in-memory body. */
  private static final int BODY_MICROTASK_COUNT = 6;

  private static final int NULL_BODY_MICROTASK_COUNT = 2;
  private static final int DATA_URL_MICROTASK_COUNT = 4;

  /** MODEL: the time that Node takes to load its HTTP client on the first call. */
  private static final long CLIENT_LOAD_NANOS = 30 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the time between a read of a simulated body and the arrival of its chunk. */
  private static final int CHUNK_LATENCY_MILLIS = 1;

  private final NodeEnvironment env;
  private final Realm realm;
  private boolean isClientLoaded;

  private NodeFetchTransport(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static void installApi(NodeEnvironment env) {
    FetchApi.installApi(env.getRealm(), new NodeFetchTransport(env));
  }

  static SimulatedNetwork getSimulatedNetwork(NodeEnvironment env) {
    return env.getOrCreateService(
        SimulatedNetwork.class,
        unused ->
            new SimulatedNetwork(
                env.getRealm(), env.getSharedState().getSnippet(), null, url -> Optional.empty()));
  }

  /**
   * Displays {@code card} with a countdown to the simulated response, and schedules {@code
   * onArrival} for that time. Returns an action that cancels it.
   */
  static Runnable scheduleResponse(
      NodeEnvironment env,
      Job card,
      SimulatedNetwork.FetchOutcome simulatedResponse,
      String url,
      Runnable onArrival) {
    Runnable cancelArrival =
        getLatencyScheduler(env).scheduleCompletion(card, simulatedResponse.latency(), onArrival);
    env.getAgent()
        .getStepRecorder()
        .recordStep(
            IoText.REMOTE.withArguments(
                url, UnitConversions.formatDuration(simulatedResponse.getDelayNanos())),
            card);
    return cancelArrival;
  }

  private static LatencyScheduler getLatencyScheduler(NodeEnvironment env) {
    return env.getOrCreateService(LatencyScheduler.class, unused -> createLatencyScheduler(env));
  }

  private static LatencyScheduler createLatencyScheduler(NodeEnvironment env) {
    var scheduler = new LatencyScheduler(env.getAgent(), env.getLoop()::getNextTimerNanos);
    env.getLoop().addPrepareCallback(scheduler::resolveEarlyCompletionRaces);
    return scheduler;
  }

  @Override
  public @Nullable UrlRecord getBaseUrl() {
    return null;
  }

  @Override
  public Runnable sendRequest(
      FetchRequest request, Consumer<FetchResponse> onResponse, Consumer<JsValue> onError) {
    if (!isClientLoaded) {
      isClientLoaded = true;
      env.getAgent()
          .getStepRecorder()
          .recordStep(
              IoText.FETCH_LOADS.withArguments(UnitConversions.formatDuration(CLIENT_LOAD_NANOS)));
      env.getAgent().getClock().advanceBy(CLIENT_LOAD_NANOS);
    }
    return new FetchOperation(onResponse, cause -> onError.accept(createNetworkError(cause)))
        .sendRequest(request);
  }

  @Override
  public JsValue createNetworkError(@Nullable JsValue cause) {
    return realm
        .getErrorHandler()
        .createError("TypeError", "fetch failed")
        .defineProperty("cause", cause);
  }

  @Override
  public boolean streamsRequestBody(FetchRequest request) {
    return isLocalHttpUrl(UrlRecord.parse(request.getUrl(), null).orElseThrow());
  }

  private static boolean isLocalHttpUrl(UrlRecord url) {
    return url.getProtocol().equals("http:") && RequestTarget.isLocal(url.getHostname());
  }

  @Override
  public void scheduleBodyChunk(LocalizableText label, Runnable onArrival) {
    LoopHandle handle = env.getLoop().openHandle(LocalizableText.ofLiteral("fetch"));
    Job job =
        env.getAgent()
            .createJob(
                Card.Kind.NETWORK,
                label,
                LocalizableText.ofLiteral("response.body"),
                SourceSpan.NONE,
                () -> {
                  handle.close();
                  onArrival.run();
                });
    getLatencyScheduler(env)
        .scheduleCompletion(
            job,
            Latency.ofFixed(CHUNK_LATENCY_MILLIS),
            () -> {
              env.getLoop().enqueueJob(CardLocation.POLL, job);
              env.getAgent().getStepRecorder().recordStep(StreamsText.CHUNK_ARRIVED.toText(), job);
            });
    env.getAgent().getStepRecorder().recordStep(StreamsText.CHUNK_AWAITED.toText(), job);
  }

  /** A body from the network reaches its reader through a Node stream, which resumes in a tick. */
  @Override
  public void scheduleBodyRead(String method, boolean isNetworkResponse, Runnable callback) {
    env.queueInternalTick(method, callback);
  }

  @Override
  public void startBodyStream(HttpMessage message) {
    if (message.hasBody()) {
      message.setBodyStreamStarting(true);
      env.runAfterMicrotasks(1, () -> message.setBodyStreamStarting(false));
    }
  }

  @Override
  public void scheduleBodyConsumption(
      HttpMessage message, String method, boolean fetched, Runnable callback) {
    if (!message.hasBody()) {
      env.runAfterMicrotasks(NULL_BODY_MICROTASK_COUNT, callback);
    } else if (fetched && isNetworkUrl(message.getUrl())) {
      scheduleBodyRead(
          method,
          true,
          () -> env.runAfterMicrotasks(BODY_MICROTASK_COUNT + message.getTeeCount(), callback));
    } else {
      env.runAfterMicrotasks(
          BODY_MICROTASK_COUNT + message.getTeeCount() + (message.isBodyStreamStarting() ? 1 : 0),
          callback);
    }
  }

  private static boolean isNetworkUrl(String url) {
    return url.startsWith("http");
  }

  /** One {@code fetch} call, including the redirects that it follows. */
  private final class FetchOperation {
    final Consumer<FetchResponse> onResponse;
    final Consumer<JsValue> onError;
    Runnable cancelAction = () -> {};
    int redirectCount;

    FetchOperation(Consumer<FetchResponse> onResponse, Consumer<JsValue> onError) {
      this.onResponse = onResponse;
      this.onError = onError;
    }

    Runnable sendRequest(FetchRequest request) {
      SimulatedNetwork.FetchOutcome simulatedResponse =
          getSimulatedNetwork(env).resolveRequest(request);
      UrlRecord url = UrlRecord.parse(request.getUrl(), null).orElseThrow();
      FetchResponse localResponse =
          isNetworkUrl(request.getUrl()) ? null : simulatedResponse.response();
      if (localResponse != null) {
        env.runAfterMicrotasks(DATA_URL_MICROTASK_COUNT, () -> onResponse.accept(localResponse));
        return () -> {};
      }
      boolean isSnippetServer = simulatedResponse.isDefault() && isLocalHttpUrl(url);
      cancelAction =
          isSnippetServer
              ? sendOverSocket(request, url)
              : sendSimulated(request, simulatedResponse);
      return () -> cancelAction.run();
    }

    Runnable sendSimulated(FetchRequest request, SimulatedNetwork.FetchOutcome simulatedResponse) {
      LoopHandle handle = env.getLoop().openHandle(LocalizableText.ofLiteral("fetch"));
      Runnable settleAction =
          () -> {
            handle.close();
            Optional.ofNullable(simulatedResponse.response())
                .ifPresentOrElse(
                    onResponse,
                    () ->
                        onError.accept(
                            IncomingMessage.createConnectionResetError(realm, "read ECONNRESET")));
          };
      Job job =
          simulatedResponse.createJob(
              env.getAgent(), IoText.CARD_SETTLE.toText(), "fetch", settleAction);
      Runnable cancelArrival =
          scheduleResponse(
              env,
              job,
              simulatedResponse,
              request.getUrl(),
              () -> {
                env.getLoop().enqueueJob(CardLocation.POLL, job);
                env.getAgent().getStepRecorder().recordStep(IoText.READABLE.toText(), job);
              });
      return () -> {
        cancelArrival.run();
        handle.close();
        env.getLoop().cancelJob(job);
      };
    }

    Runnable sendOverSocket(FetchRequest request, UrlRecord url) {
      var headers = new LinkedHashMap<String, String>(Map.of("accept", "*/*"));
      headers.put("user-agent", "node");
      headers.putAll(request.getHeaders().asMap());
      JsValue options =
          realm
              .getValues()
              .createObject()
              .set("method", request.getMethod())
              .set("headers", headers);
      JsValue clientRequest =
          env.requireBuiltIn("http").callMethod("request", url.getHref(), options);
      var emitter = new EventEmitterAdapter(clientRequest);
      emitter.addListener("error", call -> onError.accept(call.getArgument(0)));
      emitter.addListener("response", call -> handleResponse(request, url, call.getArgument(0)));
      ReadableStream bodyStream = request.getSnippetStream();
      BufferModule buffers = BufferModule.of(env);
      if (bodyStream == null) {
        clientRequest.callMethod("end", buffers.wrapBytes(request.getBodyContent().copyBytes()));
      } else {
        new StreamReader(bodyStream)
            .readBytesToEnd(
                bytes -> clientRequest.callMethod("write", buffers.wrapBytes(bytes)),
                () -> clientRequest.callMethod("end"))
            .react(unused -> {}, error -> clientRequest.callMethod("destroy", error));
      }
      return () -> clientRequest.callMethod("destroy");
    }

    /**
     * Buffers the body of {@code message}. The promise settles when the headers arrive, before the
     * body does.
     */
    PendingResponseBody bufferBody(JsValue message) {
      var pendingBody = new PendingResponseBody(() -> message.callMethod("destroy"));
      var emitter = new EventEmitterAdapter(message);
      emitter.addListener(
          "data",
          call ->
              pendingBody.appendBytes(BufferModule.of(env).toBytes(call.getArgument(0), "chunk")));
      emitter.addListener(
          "error",
          call ->
              pendingBody.completeDownload(
                  realm
                      .getErrorHandler()
                      .createError("TypeError", "terminated")
                      .defineProperty("cause", call.getArgument(0))));
      emitter.addListener("end", call -> pendingBody.completeDownload(null));
      return pendingBody;
    }

    void handleResponse(FetchRequest request, UrlRecord url, JsValue message) {
      PendingResponseBody body = bufferBody(message);
      var headers = new FetchHeaders();
      message
          .get("headers")
          .getKeys()
          .forEach(name -> headers.append(name, message.get("headers").get(name).asString()));
      int statusCode = message.get("statusCode").asInt32();
      Optional<UrlRecord> redirectUrl =
          Optional.ofNullable(headers.get("location"))
              .flatMap(location -> UrlRecord.parse(location, url));
      if (redirectUrl.isEmpty()
          || request.getRedirectMode().equals("manual")
          || !Set.of(301, 302, 303, 307, 308).contains(statusCode)) {
        onResponse.accept(
            FetchResponse.createWithPendingBody(
                    url.getHref(),
                    statusCode,
                    message.get("statusMessage").asString(),
                    headers,
                    body)
                .setRedirected(redirectCount > 0));
      } else if (request.getRedirectMode().equals("error")) {
        onError.accept(realm.getErrorHandler().createError("Error", "unexpected redirect"));
      } else if (request.getSnippetStream() != null && statusCode != 303) {
        onError.accept(realm.getErrorHandler().createError("Error", ""));
      } else if (++redirectCount > MAX_REDIRECTS) {
        onError.accept(realm.getErrorHandler().createError("Error", "redirect count exceeded"));
      } else {
        sendRequest(createRedirectedRequest(request, url, statusCode, redirectUrl.get()));
      }
    }
  }

  // https://fetch.spec.whatwg.org/#http-redirect-fetch
  private static FetchRequest createRedirectedRequest(
      FetchRequest request, UrlRecord url, int statusCode, UrlRecord redirectUrl) {
    String method = request.getMethod();
    boolean becomesGet =
        statusCode == 303
            ? !method.equals("GET") && !method.equals("HEAD")
            : statusCode < 303 && method.equals("POST");
    boolean isCrossOrigin = !url.getOrigin().equals(redirectUrl.getOrigin());
    var headers = new FetchHeaders();
    request
        .getHeaders()
        .asMap()
        .forEach(
            (name, value) -> {
              if (!(becomesGet && BODY_HEADERS.contains(name))
                  && !(isCrossOrigin && CREDENTIAL_HEADERS.contains(name))) {
                headers.append(name, value);
              }
            });
    return new FetchRequest(
        becomesGet ? "GET" : method,
        redirectUrl.getHref(),
        headers,
        becomesGet || !request.hasBody() ? null : request.getBodyContent());
  }
}
