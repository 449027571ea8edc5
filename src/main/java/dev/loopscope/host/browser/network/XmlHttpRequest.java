package dev.loopscope.host.browser.network;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.fetch.FetchHeaders;
import dev.loopscope.host.fetch.FetchRequest;
import dev.loopscope.host.fetch.FetchResponse;
import dev.loopscope.host.fetch.HttpMessage;
import dev.loopscope.host.fetch.SimulatedNetwork;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NetworkText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The peer of an {@code XMLHttpRequest}: https://xhr.spec.whatwg.org/ */
final class XmlHttpRequest implements Inspectable {
  /** The values of {@code readyState}. */
  enum ReadyState {
    UNSENT,
    OPENED,
    HEADERS_RECEIVED,
    LOADING,
    DONE
  }

  final JsValue upload;
  ReadyState readyState = ReadyState.UNSENT;
  @Nullable FetchResponse response;
  String responseType = "";
  @Nullable String overrideMimeType;
  int timeoutMillis;
  boolean withCredentials;

  /** The cached value of the {@code response} attribute, or null until it is first computed. */
  @Nullable JsValue responseObject;

  private final GlobalScope scope;
  private final BrowserFetchTransport transport;
  private final JsValue jsObject;
  private FetchRequest request = new FetchRequest("GET", "", new FetchHeaders(), null);
  private boolean synchronous;
  private boolean sendFlag;
  private Runnable cancelPendingTask = () -> {};

  /** Incremented when a fetch is terminated, so that its remaining steps are skipped. */
  private int requestGeneration;

  XmlHttpRequest(
      GlobalScope scope, BrowserFetchTransport transport, JsValue jsObject, JsValue upload) {
    this.scope = scope;
    this.transport = transport;
    this.jsObject = jsObject;
    this.upload = upload;
  }

  void openRequest(HostCall call) {

    UrlRecord url =
        SimulatedOrigin.parseUrl(call.getArgument(1).asString())
            .orElseThrow(
                () ->
                    scope.createDomException(
                        "SyntaxError", formatErrorPrefix("open") + "Invalid URL"));
    terminateFetch();
    request =
        new FetchRequest(call.getArgument(0).asString(), url.getHref(), new FetchHeaders(), null);
    List.of(jsObject, upload).forEach(scope.getEventService()::showListenerCards);
    synchronous = call.getArgumentCount() > 2 && !call.getArgument(2).isTruthy();
    if (readyState != ReadyState.OPENED) {
      changeReadyState(ReadyState.OPENED);
    }
  }

  void setRequestHeader(HostCall call) {
    requireOpened("setRequestHeader");
    request.getHeaders().append(call.getArgument(0).asString(), call.getArgument(1).asString());
  }

  void sendRequest(HostCall call) {
    requireOpened("send");
    Blob body =
        request.getMethod().matches("GET|HEAD")
            ? null
            : HttpMessage.extractBody(call.getArgument(0));
    request = new FetchRequest(request.getMethod(), request.getUrl(), request.getHeaders(), body);
    SimulatedNetwork.FetchOutcome simulatedResponse = transport.simulateResponse(request);
    sendFlag = true;
    if (synchronous) {
      fetchSynchronously(simulatedResponse);
      return;
    }
    int initialGeneration = requestGeneration;
    fireProgressEvent(jsObject, "loadstart", 0);
    if (initialGeneration == requestGeneration) {
      fetchAsynchronously(simulatedResponse, body == null ? 0 : body.getSize());
    }
  }

  private void fetchAsynchronously(
      SimulatedNetwork.FetchOutcome simulatedResponse, int uploadedBytes) {
    boolean timesOut = resolveTimeout(simulatedResponse.latency());
    FetchResponse pendingResponse = timesOut ? null : simulatedResponse.response();
    FetchRule rule = simulatedResponse.rule();
    SimulatedNetwork.FetchOutcome effectiveResponse = simulatedResponse;
    if (timesOut || (timeoutMillis > 0 && timeoutMillis < rule.delayMillis())) {
      effectiveResponse =
          new SimulatedNetwork.FetchOutcome(
              new FetchRule(
                  rule.url(),
                  timesOut ? FetchRule.NETWORK_ERROR_STATUS : rule.status(),
                  timeoutMillis,
                  timesOut ? "" : rule.body()),
              Latency.ofFixed(timeoutMillis),
              pendingResponse,
              simulatedResponse.isDefault());
    }
    if (uploadedBytes > 0) {
      fireProgressEvent(upload, "loadstart", 0);
    }
    cancelPendingTask =
        transport.scheduleResponse(
            request,
            effectiveResponse,
            "XMLHttpRequest",
            () -> {
              cancelPendingTask = () -> {};
              if (pendingResponse == null) {
                finishRequest(timesOut ? "timeout" : "error");
              } else {
                processResponse(pendingResponse, uploadedBytes);
              }
            });
  }

  /** Returns whether the request times out, and records a race if {@code latency} allows both. */
  private boolean resolveTimeout(Latency latency) {
    long timeoutNanos = timeoutMillis * UnitConversions.NANOS_PER_MILLISECOND;
    boolean isFlipped =
        latency.minNanos() <= timeoutNanos
            && timeoutNanos < latency.maxNanos()
            && scope.getAgent().getStepRecorder().recordRace(NetworkText.RACE_TIMEOUT.toText());
    return timeoutMillis > 0 && (timeoutNanos < latency.nanos()) != isFlipped;
  }

  private void fetchSynchronously(SimulatedNetwork.FetchOutcome simulatedResponse) {
    Agent agent = scope.getAgent();
    agent
        .getStepRecorder()
        .recordStep(
            NetworkText.SYNC.withArguments(
                BrowserFetchTransport.formatRequestLabel(request),
                simulatedResponse.rule().delayMillis()));
    agent.getClock().advanceBy(simulatedResponse.getDelayNanos());
    response = simulatedResponse.response();
    if (response == null) {
      readyState = ReadyState.DONE;
      sendFlag = false;
      throw scope.createDomException(
          "NetworkError", formatErrorPrefix("send") + "Failed to load '" + request.getUrl() + "'.");
    }
    finishRequest("load");
  }

  /**
   * MODEL: the headers and the entire body are processed in one task, and the end of the body in
   * the next, except for a {@code data:} URL.
   */
  private void processResponse(FetchResponse receivedResponse, int uploadedBytes) {
    int initialGeneration = requestGeneration;
    if (uploadedBytes > 0) {
      List.of("progress", "load", "loadend")
          .forEach(eventType -> fireProgressEvent(upload, eventType, uploadedBytes));
    }
    EventService eventService = scope.getEventService();
    Job endOfBodyTask =
        eventService.createDispatchTask(
            Card.Kind.NETWORK,
            LocalizableText.ofLiteral("XMLHttpRequest"),
            jsObject,
            List.of(eventService.createEvent("readystatechange"), eventService.createEvent("load")),
            () -> finishRequest("load"));
    response = receivedResponse;
    int byteCount = receivedResponse.getBodyContent().getSize();
    changeReadyState(ReadyState.HEADERS_RECEIVED);
    if (initialGeneration == requestGeneration && byteCount > 0) {
      changeReadyState(ReadyState.LOADING);
      fireProgressEvent(jsObject, "progress", byteCount);
    }
    if (initialGeneration == requestGeneration && request.getUrl().startsWith("data:")) {
      finishRequest("load");
    } else if (initialGeneration == requestGeneration) {
      scope.loop().queueTask(TaskSource.NETWORKING, endOfBodyTask);
      cancelPendingTask = () -> scope.loop().cancelTask(endOfBodyTask);
      scope.getAgent().getStepRecorder().recordStep(NetworkText.BODY_READY.toText(), endOfBodyTask);
    }
  }

  void abortRequest() {
    boolean wasSent = sendFlag;
    terminateFetch();
    if (wasSent) {
      finishRequest("abort");
    }
    if (readyState == ReadyState.DONE) {
      readyState = ReadyState.UNSENT;
    }
  }

  private void terminateFetch() {
    cancelPendingTask.run();
    cancelPendingTask = () -> {};
    requestGeneration++;
    sendFlag = false;
    response = null;
    responseObject = null;
  }

  private void finishRequest(String eventType) {
    sendFlag = false;
    int byteCount = response == null ? 0 : response.getBodyContent().getSize();
    changeReadyState(ReadyState.DONE);
    fireProgressEvent(jsObject, eventType, byteCount);
    fireProgressEvent(jsObject, "loadend", byteCount);
    if (readyState == ReadyState.DONE) {
      List.of(jsObject, upload).forEach(scope.getEventService()::hideListenerCards);
    }
  }

  private void changeReadyState(ReadyState newState) {
    readyState = newState;
    scope.getEventService().fireEvent(jsObject, "readystatechange");
  }

  private void fireProgressEvent(JsValue target, String eventType, int byteCount) {
    EventService eventService = scope.getEventService();
    eventService.fireEvent(
        target,
        eventService
            .createEvent(EventInterface.PROGRESS, eventType)
            .withAttribute("lengthComputable", byteCount > 0)
            .withAttribute("loaded", byteCount)
            .withAttribute("total", byteCount));
  }

  private void requireOpened(String methodName) {
    if (readyState != ReadyState.OPENED || sendFlag) {
      throw scope.createDomException(
          "InvalidStateError",
          formatErrorPrefix(methodName) + "The object's state must be OPENED.");
    }
  }

  private static String formatErrorPrefix(String methodName) {
    return ErrorPrefixes.formatForMethod(methodName, "XMLHttpRequest");
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("XMLHttpRequest")
        .addField("readyState", readyState.ordinal())
        .addField("status", response == null ? 0 : response.getStatus());
  }
}
