package dev.loopscope.host.fetch;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.trace.HostType;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * https://fetch.spec.whatwg.org/#fetch-api: {@code fetch}, {@code Request} and {@code Response}.
 */
public final class FetchApi {
  private static final Map<String, Object> DEFAULT_REQUEST_OPTIONS =
      Map.of(
          "mode",
          "cors",
          "credentials",
          "same-origin",
          "cache",
          "default",
          "redirect",
          "follow",
          "referrer",
          "about:client",
          "referrerPolicy",
          "",
          "integrity",
          "",
          "keepalive",
          false,
          "destination",
          "",
          "duplex",
          "half");
  private static final Set<Integer> NULL_BODY_STATUSES = Set.of(204, 205, 304);

  private final Realm realm;
  private final FetchTransport transport;
  private final HeadersApi headersApi;
  private final BodyApi bodyApi;

  private FetchApi(Realm realm, FetchTransport transport) {
    this.realm = realm;
    this.transport = transport;
    headersApi = new HeadersApi(realm);
    bodyApi = new BodyApi(realm, transport);
  }

  public static void installApi(Realm realm, FetchTransport transport) {
    var api = new FetchApi(realm, transport);
    realm
        .getGlobalObject()
        .defineLazyProperty(
            "fetch",
            () ->
                realm
                    .getValues()
                    .createFunction(
                        "fetch",
                        call ->
                            PromiseCapability.runRejectingOnThrow(
                                realm, capability -> api.startFetch(call, capability))))
        .defineLazyProperty("Headers", api.headersApi::createClass)
        .defineLazyProperty("FormData", () -> new FormDataApi(realm).createClass())
        .defineLazyProperty(
            "Request", () -> HostInterface.complete("Request", api.createRequestClass()))
        .defineLazyProperty(
            "Response", () -> HostInterface.complete("Response", api.createResponseClass()));
  }

  // https://fetch.spec.whatwg.org/#fetch-method
  private void startFetch(HostCall call, PromiseCapability capability) {
    if (call.getArgumentCount() == 0 && realm.getHostType() == HostType.BROWSER) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              ErrorPrefixes.formatForMethod("fetch", "Window")
                  + "1 argument required, but only 0 present.");
    }
    FetchRequest request =
        createRequest(call, getMessagePrefix(ErrorPrefixes.formatForMethod("fetch", "Window")));
    AbortSignalState signal = request.signal;
    if (signal != null && signal.isAborted()) {
      throw signal.getReason().toException();
    }
    if (!request.hasSnippetStream || transport.streamsRequestBody(request)) {
      sendRequest(request, capability);
      return;
    }
    // MODEL: the simulated network receives a request only when its body is complete.
    if (signal != null) {
      signal.addAbortAlgorithm(capability::reject);
    }
    bodyApi
        .readSnippetStream(request)
        .react(
            unused -> {
              if (capability.promise().isPending()) {
                sendRequest(request, capability);
              }
            },
            error -> capability.reject(transport.createNetworkError(error)));
  }

  private void sendRequest(FetchRequest request, PromiseCapability capability) {
    AbortSignalState signal = request.signal;
    Runnable cancelRequest =
        transport.sendRequest(
            request,
            response -> capability.resolve(wrapNetworkResponse(response, signal)),
            capability::reject);
    if (signal != null) {
      signal.addAbortAlgorithm(
          reason -> {
            if (capability.promise().isPending()) {
              cancelRequest.run();
              capability.reject(reason);
            }
          });
    }
  }

  private JsValue wrapNetworkResponse(FetchResponse response, @Nullable AbortSignalState signal) {
    UrlRecord baseUrl = transport.getBaseUrl();
    boolean isCrossOrigin =
        baseUrl != null
            && response.url.startsWith("http")
            && !response.url.startsWith(baseUrl.getOrigin() + "/");
    response.type = isCrossOrigin ? "cors" : "basic";
    response.signal = signal;
    if (signal != null && response.pendingBody != null) {
      signal.addAbortAlgorithm(response.pendingBody::abortDownload);
    }
    response.headers.immutable = true;
    return wrapResponse(response);
  }

  private JsValue wrapResponse(FetchResponse response) {
    return realm
        .getValues()
        .createObject(realm.getIntrinsic("Response.prototype"))
        .withPeer(response);
  }

  private JsValue createRequestClass() {
    JsValue constructor =
        realm
            .getValues()
            .createClass(
                "Request",
                null,
                call ->
                    call.getThis()
                        .withPeer(
                            createRequest(
                                call,
                                getMessagePrefix(ErrorPrefixes.formatForConstructor("Request")))));
    JsValue prototype =
        bodyApi
            .defineMembers(constructor.get("prototype"), "request")
            .defineGetter("method", call -> call.getPeer(FetchRequest.class).getMethod())
            .defineGetter(
                "signal", call -> getOrCreateSignal(call.getPeer(FetchRequest.class)).getWrapper());
    new TreeMap<>(DEFAULT_REQUEST_OPTIONS)
        .forEach(
            (name, defaultValue) ->
                prototype.defineGetter(
                    name,
                    call ->
                        call.getPeer(FetchRequest.class)
                            .options
                            .getOrDefault(name, realm.toJsValue(defaultValue))));
    return constructor;
  }

  private AbortSignalState getOrCreateSignal(FetchRequest request) {
    if (request.signal == null) {
      request.signal = AbortSignalState.createSignal(realm);
    }
    return request.signal;
  }

  // https://fetch.spec.whatwg.org/#dom-request
  private FetchRequest createRequest(HostCall call, String messagePrefix) {
    FetchRequest inputRequest = call.getArgument(0).getPeer(FetchRequest.class);
    FetchRequest baseRequest =
        inputRequest != null
            ? inputRequest
            : new FetchRequest(
                "GET",
                resolveUrl(call.getArgument(0).asString(), messagePrefix),
                new FetchHeaders(),
                null);
    JsValue init = call.getArgument(1);
    JsValue bodyInit = init.get("body");
    Blob body = extractBody(bodyInit, messagePrefix);
    ReadableStream stream =
        body == null ? baseRequest.getSnippetStream() : bodyInit.getPeer(ReadableStream.class);
    if (body != null && stream != null && init.get("duplex").isUndefined()) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              messagePrefix.isEmpty()
                  ? "RequestInit: duplex option is required when sending a body."
                  : messagePrefix
                      + "The `duplex` member must be specified for a request with a streaming body");
    }
    if (body == null && baseRequest.isBodyUnusable()) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              messagePrefix
                  + "Cannot construct a Request with a Request object that has already been used.");
    }
    if (body == null) {
      baseRequest.markBodyConsumed();
    }
    var request =
        new FetchRequest(
            ArgumentConverters.toOptionalString(init.get("method"), baseRequest.getMethod()),
            baseRequest.url,
            init.get("headers").isUndefined()
                ? baseRequest.headers.createCopy()
                : headersApi.parseInit(init.get("headers")),
            body != null ? body : baseRequest.body);
    request.setSnippetStream(stream);
    transport.startBodyStream(request);
    if (request.body != null && request.getMethod().matches("GET|HEAD")) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError", messagePrefix + "Request with GET/HEAD method cannot have body.");
    }
    request.signal =
        init.get("signal").isUndefined()
            ? baseRequest.signal
            : init.get("signal").getPeer(AbortSignalState.class);
    request.options.putAll(baseRequest.options);
    DEFAULT_REQUEST_OPTIONS.keySet().stream()
        .sorted()
        .filter(init::hasProperty)
        .forEach(name -> request.options.put(name, init.get(name)));
    return request;
  }

  private String resolveUrl(String text, String messagePrefix) {
    return UrlRecord.parse(text, transport.getBaseUrl())
        .orElseThrow(
            () ->
                realm
                    .getErrorHandler()
                    .createException(
                        "TypeError", messagePrefix + "Failed to parse URL from " + text))
        .getHref();
  }

  private JsValue createResponseClass() {
    JsValue constructor = realm.getValues().createClass("Response", null, this::constructResponse);
    bodyApi
        .defineMembers(constructor.get("prototype"), "response")
        .defineGetter("status", call -> call.getPeer(FetchResponse.class).getStatus())
        .defineGetter("statusText", call -> call.getPeer(FetchResponse.class).getStatusText())
        .defineGetter("ok", call -> call.getPeer(FetchResponse.class).isOk())
        .defineGetter("type", call -> call.getPeer(FetchResponse.class).type)
        .defineGetter("redirected", call -> call.getPeer(FetchResponse.class).redirected);
    return constructor
        .defineMethod("Response.json", this::createJsonResponse)
        .defineMethod("Response.error", call -> createErrorResponse())
        .defineMethod("Response.redirect", this::createRedirectResponse);
  }

  private void constructResponse(HostCall call) {
    JsValue bodyInit = call.getArgument(0);
    FetchResponse response =
        createResponse(
            extractBody(bodyInit, getMessagePrefix(ErrorPrefixes.formatForConstructor("Response"))),
            call.getArgument(1));
    response.setSnippetStream(bodyInit.getPeer(ReadableStream.class));
    call.getThis().withPeer(response);
  }

  /** Returns the bytes of {@code bodyInit}, which are empty if it is a stream. */
  private @Nullable Blob extractBody(JsValue bodyInit, String messagePrefix) {
    ReadableStream stream = bodyInit.getPeer(ReadableStream.class);
    if (stream != null && (stream.isLocked() || stream.isDisturbed())) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              messagePrefix + "Response body object should not be disturbed or locked");
    }
    return stream == null ? HttpMessage.extractBody(bodyInit) : new Blob(new byte[0], "");
  }

  private FetchResponse createResponse(@Nullable Blob body, JsValue init) {
    int status = init.get("status").isUndefined() ? 200 : init.get("status").asInt32();
    String messagePrefix = getMessagePrefix(ErrorPrefixes.formatForConstructor("Response"));
    if (status < 200 || status > 599) {
      throw realm
          .getErrorHandler()
          .createException(
              "RangeError",
              messagePrefix.isEmpty()
                  ? "init[\"status\"] must be in the range of 200 to 599, inclusive."
                  : messagePrefix
                      + "The status provided ("
                      + status
                      + ") is outside the range [200, 599].");
    }
    if (body != null && NULL_BODY_STATUSES.contains(status)) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError", messagePrefix + "Response with null body status cannot have body");
    }
    var response =
        new FetchResponse(
            "",
            status,
            ArgumentConverters.toOptionalString(init.get("statusText"), ""),
            headersApi.parseInit(init.get("headers")),
            body);
    transport.startBodyStream(response);
    return response;
  }

  private JsValue createJsonResponse(HostCall call) {
    String text = realm.getIntrinsic("JSON.stringify").call(null, call.getArgument(0)).asString();
    return wrapResponse(
        createResponse(
            new Blob(Utf8Codec.encodeText(text), "application/json"), call.getArgument(1)));
  }

  private JsValue createErrorResponse() {
    var response = new FetchResponse("", 0, "", new FetchHeaders(), null);
    response.type = "error";
    return wrapResponse(response);
  }

  private JsValue createRedirectResponse(HostCall call) {
    FetchHeaders redirectHeaders =
        new FetchHeaders().append("location", resolveUrl(call.getArgument(0).asString(), ""));
    return wrapResponse(
        new FetchResponse(
            "",
            call.getArgument(1).isUndefined() ? 302 : call.getArgument(1).asInt32(),
            "",
            redirectHeaders,
            null));
  }

  /**
   * Returns {@code browserPrefix} in the browser and the empty string in Node, whose error messages
   * have no prefix.
   */
  private String getMessagePrefix(String browserPrefix) {
    return realm.getHostType() == HostType.NODE ? "" : browserPrefix;
  }
}
