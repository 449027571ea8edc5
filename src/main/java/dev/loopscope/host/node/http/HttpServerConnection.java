package dev.loopscope.host.node.http;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.NetSocket;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One connection of an {@code http.Server}: parses requests and sends the responses in request
 * order.
 */
final class HttpServerConnection implements HttpParser.Listener {
  /** Node keeps an idle connection open this much longer than the timeout that it advertises. */
  private static final int KEEP_ALIVE_BUFFER_MILLIS = 1_000;

  final NetSocket socket;

  private final NodeEnvironment env;
  private final EventEmitterAdapter serverEmitter;
  private final HttpParser parser = new HttpParser(false, this);
  private final Deque<ServerResponse> pendingResponses = new ArrayDeque<>();
  private @Nullable IncomingMessage request;
  private @Nullable ClockEvent requestDeadline;
  private int requestCount;

  HttpServerConnection(NodeEnvironment env, EventEmitterAdapter serverEmitter, NetSocket socket) {
    this.env = env;
    this.serverEmitter = serverEmitter;
    this.socket = socket;
    socket.setDataConsumer(this::parseRequest);
    socket.setReadTarget(
        () ->
            request == null || request.isComplete()
                ? new NetSocket.ReadTarget(serverEmitter, "request")
                : new NetSocket.ReadTarget(request.emitter, "data"));
    socket.getEmitter().addListener("end", call -> socket.getJsObject().callMethod("end"));
    socket
        .getEmitter()
        .addListener(
            "error",
            call ->
                serverEmitter.emitEvent("clientError", call.getArgument(0), socket.getJsObject()));
    socket
        .getEmitter()
        .addListener(
            "drain",
            call ->
                Optional.ofNullable(pendingResponses.peek())
                    .ifPresent(ServerResponse::emitDrainIfNeeded));
    socket.getEmitter().addListener("timeout", call -> onSocketTimeout());
    socket.getEmitter().addListener("close", call -> onSocketClose());
    socket.getJsObject().callMethod("resume");
    socket.getJsObject().callMethod("setTimeout", serverEmitter.emitter().get("timeout").asInt32());
  }

  boolean isIdle() {
    return request != null
        && parser.isBetweenMessages()
        && pendingResponses.stream().allMatch(response -> response.isPropertyTruthy("finished"));
  }

  @Override
  public boolean onHeadersComplete(HttpParser.MessageHead head) {
    if (!head.getHeader("upgrade").isEmpty()
        && serverEmitter.findUserListener("upgrade").isPresent()) {
      throw env.getAgent().abortAsUnsupported("http: upgrade");
    }
    socket.setKeepAliveTimeout(0);
    cancelRequestDeadline();
    request = IncomingMessage.of(env, socket.getJsObject(), head);
    var response =
        new ServerResponse(env, request, head, serverEmitter.emitter(), this::onResponseFinish);
    pendingResponses.add(response);
    if (pendingResponses.size() == 1) {
      response.assignSocket(socket);
    }
    int maxRequestCount = serverEmitter.emitter().get("maxRequestsPerSocket").asInt32();
    if (++requestCount == maxRequestCount) {
      throw env.getAgent().abortAsUnsupported("server.maxRequestsPerSocket");
    }
    String expectation = head.getHeader("expect");
    if (!expectation.isEmpty() && !expectation.equals("100-continue")) {
      throw env.getAgent().abortAsUnsupported("http: Expect: " + expectation);
    }
    if (expectation.isEmpty()) {
      serverEmitter.emitEvent("request", request.jsObject, response.jsObject);
    } else if (!serverEmitter.emitEvent("checkContinue", request.jsObject, response.jsObject)) {
      response.writeContinue();
      serverEmitter.emitEvent("request", request.jsObject, response.jsObject);
    }
    return true;
  }

  @Override
  public void onTrailer() {
    throw env.getAgent().abortAsUnsupported("http: trailers");
  }

  /**
   * Ends the run if a request is still incomplete at the earliest time at which Node's periodic
   * check could answer it with status 408.
   */
  private void startRequestDeadline() {
    if (requestDeadline != null) {
      return;
    }
    Job abortJob =
        env.getAgent()
            .createUntracedJob(
                () -> {
                  throw env.getAgent().abortAsUnsupported("http: server.requestTimeout");
                });
    double timeoutMillis =
        serverEmitter
            .emitter()
            .get(request == null || request.isComplete() ? "headersTimeout" : "requestTimeout")
            .asNumber();
    VirtualClock clock = env.getAgent().getClock();
    if (timeoutMillis > 0) {
      requestDeadline =
          clock.scheduleAt(
              clock.getNanos() + UnitConversions.toNanos(timeoutMillis),
              () -> env.getLoop().enqueueJob(CardLocation.POLL, abortJob));
    }
  }

  private void cancelRequestDeadline() {
    if (requestDeadline != null) {
      requestDeadline.cancel();
      requestDeadline = null;
    }
  }

  /**
   * Pushes a body chunk. Node's parser calls back from C++ for each chunk, and Node drains the tick
   * and microtask queues after each callback.
   */
  @Override
  public void onBody(byte[] bytes) {
    requireNonNull(request).pushBodyChunk(bytes);
    env.getLoop().drainTicksAndMicrotasks();
  }

  @Override
  public void onMessageComplete() {
    cancelRequestDeadline();
    requireNonNull(request).markComplete();
  }

  private void parseRequest(byte[] bytes) {
    if (!parser.parseBytes(bytes)) {
      JsValue error =
          env.getRealm()
              .getErrorHandler()
              .createError("Error", "Parse Error")
              .set("code", "HPE_INVALID_METHOD");
      if (!serverEmitter.emitEvent("clientError", error, socket.getJsObject())) {
        socket
            .getJsObject()
            .callMethod("write", "HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n");
        socket.getJsObject().callMethod("destroy");
      }
    } else if (!parser.isBetweenMessages()) {
      startRequestDeadline();
    }
  }

  private void onResponseFinish() {
    ServerResponse finishedResponse = pendingResponses.remove();
    finishedResponse.request.dumpIfUnread();
    finishedResponse.socket = null;
    finishedResponse.emitter.queueEmitTick(
        env, "http: emitClose", List.of("close"), finishedResponse::emitClose);
    int keepAliveTimeoutMillis = serverEmitter.emitter().get("keepAliveTimeout").asInt32();
    if (!finishedResponse.shouldKeepAlive) {
      socket.getJsObject().callMethod("destroySoon");
    } else if (!pendingResponses.isEmpty()) {
      pendingResponses.getFirst().assignSocket(socket);
    } else if (keepAliveTimeoutMillis > 0) {
      socket.setKeepAliveTimeout(keepAliveTimeoutMillis + KEEP_ALIVE_BUFFER_MILLIS);
    }
  }

  private void onSocketTimeout() {
    ServerResponse response = pendingResponses.peek();
    boolean handledByRequest =
        request != null
            && !request.isComplete()
            && request.emitter.emitEvent("timeout", socket.getJsObject());
    boolean handledByResponse =
        response != null && response.emitter.emitEvent("timeout", socket.getJsObject());
    if (!serverEmitter.emitEvent("timeout", socket.getJsObject())
        && !handledByRequest
        && !handledByResponse) {
      socket.getJsObject().callMethod("destroy");
    }
  }

  private void onSocketClose() {
    cancelRequestDeadline();
    for (ServerResponse response : List.copyOf(pendingResponses)) {
      response.request.jsObject.callMethod(
          "destroy", IncomingMessage.createConnectionResetError(env.getRealm(), "aborted"));
      response.emitClose();
    }
  }
}
