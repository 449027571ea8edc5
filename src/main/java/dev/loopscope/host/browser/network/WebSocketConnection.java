package dev.loopscope.host.browser.network;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.NetworkText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One simulated connection: https://websockets.spec.whatwg.org/ */
final class WebSocketConnection implements Inspectable {
  static final int NORMAL_CLOSURE = 1000;
  static final int NO_STATUS_RECEIVED = 1005;
  private static final int ABNORMAL_CLOSURE = 1006;

  /** MODEL: the durations of the opening handshake and of a message round trip. */
  private static final Latency HANDSHAKE_LATENCY = Latency.ofRange(50, 4, 500, null);

  private final Latency roundTripLatency = Latency.ofRange(20, 2, 100, this);

  /** The values of {@code readyState}. */
  enum ReadyState {
    CONNECTING,
    OPEN,
    CLOSING,
    CLOSED
  }

  final UrlRecord url;
  ReadyState readyState = ReadyState.CONNECTING;
  String binaryType = "blob";
  private final GlobalScope scope;
  private final EventService eventService;
  private final JsValue jsObject;
  private final WebSocketServerScript serverScript;
  private final Set<Runnable> pendingTaskCancellers = new LinkedHashSet<>();

  WebSocketConnection(GlobalScope scope, JsValue jsObject, UrlRecord url) {
    this.scope = scope;
    this.jsObject = jsObject;
    this.url = url;
    eventService = scope.getEventService();
    serverScript = WebSocketServerScript.of(scope.snippet());
  }

  void establishConnection() {
    Job task =
        scheduleEventTask(
            HANDSHAKE_LATENCY,
            serverScript.refusesConnection() ? "error" : "open",
            serverScript.refusesConnection()
                ? this::failConnection
                : this::onConnectionEstablished);
    scope.getAgent().getStepRecorder().recordStep(NetworkText.SOCKET_CONNECTING.toText(), task);
  }

  private void onConnectionEstablished() {
    readyState = ReadyState.OPEN;
    scheduleServerActions(serverScript.actions());
    eventService.fireEvent(jsObject, "open");
  }

  private void scheduleServerActions(List<WebSocketServerScript.ServerAction> serverActions) {
    if (serverActions.isEmpty()) {
      return;
    }
    WebSocketServerScript.ServerAction serverAction = serverActions.getFirst();
    String messageText = serverAction.messageText();
    if (messageText == null) {
      scheduleEventTask(
          Latency.ofFixed(serverAction.delayMillis()),
          "close",
          () -> onConnectionClosed(serverAction.closeCode(), ""));
    } else {
      scheduleEventTask(
          Latency.ofFixed(serverAction.delayMillis()),
          "message",
          () -> {
            scheduleServerActions(serverActions.subList(1, serverActions.size()));
            fireMessageEvent(messageText);
          });
    }
  }

  void sendMessage(JsValue data) {
    if (readyState == ReadyState.CONNECTING) {
      throw scope.createDomException(
          "InvalidStateError",
          ErrorPrefixes.formatForMethod("send", "WebSocket") + "Still in CONNECTING state.");
    }
    if (readyState != ReadyState.OPEN || !serverScript.echoesMessages()) {
      scope
          .getAgent()
          .getStepRecorder()
          .recordStep(
              (readyState == ReadyState.OPEN ? NetworkText.SOCKET_SENT : NetworkText.SOCKET_DROPPED)
                  .toText());
      return;
    }
    boolean isBinary =
        data.getPeer(Blob.class) != null
            || BinaryDataConverter.getByteView(data.getRaw()).isPresent();
    var payload = new Blob(Blob.convertToBytes(data), "");
    Job echoTask =
        scheduleEventTask(
            roundTripLatency,
            "message",
            () -> fireMessageEvent(isBinary ? toBinaryData(payload) : payload.decodeText()));
    scope.getAgent().getStepRecorder().recordStep(NetworkText.SOCKET_ECHO.toText(), echoTask);
  }

  private Object toBinaryData(Blob payload) {
    return binaryType.equals("blob")
        ? payload.createWrapper(scope.realm())
        : BinaryDataConverter.createArrayBuffer(payload.copyBytes());
  }

  private void fireMessageEvent(Object data) {
    eventService.fireEvent(
        jsObject,
        eventService
            .createEvent(EventInterface.MESSAGE, "message")
            .withAttribute("data", data)
            .withAttribute("origin", url.getOrigin()));
  }

  /**
   * Starts the closing handshake. Messages in transit are discarded, because only an open socket
   * delivers them.
   */
  void close(int closeCode, String reason) {
    if (readyState == ReadyState.CONNECTING || readyState == ReadyState.OPEN) {
      boolean wasConnecting = readyState == ReadyState.CONNECTING;
      readyState = ReadyState.CLOSING;
      cancelPendingTasks();
      Job task =
          wasConnecting
              ? scheduleEventTask(Latency.ofFixed(1), "error", this::failConnection)
              : scheduleEventTask(
                  roundTripLatency, "close", () -> onConnectionClosed(closeCode, reason));
      scope.getAgent().getStepRecorder().recordStep(NetworkText.SOCKET_CLOSING.toText(), task);
    }
  }

  private void failConnection() {
    readyState = ReadyState.CLOSED;
    eventService.fireEvent(jsObject, "error");
    onConnectionClosed(ABNORMAL_CLOSURE, "");
  }

  private void onConnectionClosed(int closeCode, String reason) {
    readyState = ReadyState.CLOSED;
    cancelPendingTasks();
    eventService.fireEvent(
        jsObject,
        eventService
            .createEvent(EventInterface.CLOSE, "close")
            .withAttribute("code", closeCode)
            .withAttribute("reason", reason)
            .withAttribute("wasClean", closeCode != ABNORMAL_CLOSURE));
    eventService.removeAllListeners(jsObject);
  }

  private void cancelPendingTasks() {
    pendingTaskCancellers.forEach(Runnable::run);
    pendingTaskCancellers.clear();
  }

  private Job scheduleEventTask(Latency latency, String eventType, Runnable action) {
    Job task =
        scope
            .getAgent()
            .createJob(
                Card.Kind.NETWORK,
                EventsText.CARD.withArguments(eventType),
                NetworkText.SOCKET_ORIGIN.toText(),
                SourceSpan.NONE,
                action);
    pendingTaskCancellers.add(
        scope
            .loop()
            .queueTaskAfter(
                TaskSource.WEB_SOCKET, latency, task, NetworkText.SOCKET_ARRIVED.toText()));
    return task;
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("WebSocket")
        .addField("url", url.getHref())
        .addField("readyState", readyState.ordinal());
  }
}
