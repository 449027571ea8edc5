package dev.loopscope.host.node.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.NetSocket;
import dev.loopscope.host.node.stream.BufferEncoding;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The peer of an {@code http.ClientRequest}. */
final class ClientRequest extends OutgoingMessage implements HttpParser.Listener {
  private static final Set<String> METHODS_WITHOUT_BODY =
      Set.of("GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT");

  final RequestTarget target;

  private final String method;
  private final HttpAgent agent;
  private final HttpParser parser = new HttpParser(true, this);
  private final List<Runnable> listenerRemovers = new ArrayList<>();
  private @Nullable IncomingMessage response;
  private @Nullable JsValue pendingError;
  private double timeoutMillis;
  private boolean errorEmitted;

  ClientRequest(NodeEnvironment env, JsValue jsObject, JsValue options, JsValue callback) {
    super(env, jsObject);
    target = RequestTarget.of(options, options.get("protocol").asString());
    method =
        options.get("method").isTruthy()
            ? options.get("method").asString().toUpperCase(Locale.ROOT)
            : "GET";
    if (target.path().matches("(?s).*[^!-\\xff].*")) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_UNESCAPED_CHARACTERS",
              "Request path contains unescaped characters");
    }
    agent = resolveAgent(options.get("agent"));
    shouldKeepAlive = agent.keepAlive;
    useChunkedEncodingByDefault = !METHODS_WITHOUT_BODY.contains(method);
    timeoutMillis =
        options.get("timeout").isTruthy() ? options.get("timeout").asNumber() : agent.timeoutMillis;
    jsObject
        .set("method", method)
        .set("path", target.path())
        .set("host", target.host())
        .set("protocol", target.protocol())
        .set("aborted", false)
        .set("res", env.getRealm().getValues().getNull())
        .set("agent", agent.jsObject)
        .set("reusedSocket", false);
    headers.setAll(options.get("headers"));
    if (!headers.contains("host")) {
      headers.set("Host", target.getAuthority());
    }
    if (options.get("auth").isTruthy() && !headers.contains("authorization")) {
      headers.set(
          "Authorization",
          "Basic "
              + BufferEncoding.BASE64.decodeBytes(
                  Utf8Codec.encodeText(options.get("auth").asString())));
    }
    emitter.addOnceListenerIfFunction("response", callback);
    ApiOptions.addAbortListener(env, options, this::destroyMessage);
    agent.addRequest(this);
    if (headers.contains("expect")) {
      flushHeaders();
    }
  }

  static JsValue createClass(
      NodeEnvironment env, JsValue outgoingMessageClass, Consumer<HostCall> initializer) {
    JsValue requestClass =
        EventEmitterAdapter.createSubclass("ClientRequest", outgoingMessageClass, initializer);
    defineWriteMethods(requestClass.get("prototype"), "req")
        .defineVoidMethod("req.abort", call -> call.getPeer(ClientRequest.class).abortRequest())
        .defineMethod(
            "req.setTimeout",
            HostFunctionBody.ofChainable(
                call -> call.getPeer(ClientRequest.class).setTimeout(call)))
        .defineMethod("req.setNoDelay", HostCall::getThis)
        .defineMethod("req.setSocketKeepAlive", HostCall::getThis);
    return HostInterface.complete("http.ClientRequest", requestClass);
  }

  private HttpAgent resolveAgent(JsValue agentOption) {
    JsValue http = env.requireBuiltIn("http");
    JsValue jsAgent =
        agentOption.isNullish()
            ? http.get("globalAgent")
            : agentOption.isTruthy() ? agentOption : http.get("Agent").newInstance();
    HttpAgent peer = jsAgent.getPeer(HttpAgent.class);
    if (peer == null) {
      throw env.getErrorFactory()
          .createInvalidTypeError(
              "options.agent", "one of Agent-like Object, undefined, or false", agentOption);
    }
    return peer;
  }

  void onSocket(NetSocket assignedSocket) {
    emitter.queueEmitTick(
        env, "http: onSocket", List.of("socket", "error"), () -> tickOnSocket(assignedSocket));
  }

  private void tickOnSocket(NetSocket assignedSocket) {
    if (isPropertyTruthy("destroyed")) {
      agent.releaseSocket(this, assignedSocket);
      emitErrorOnce(requireNonNullElse(pendingError, createHangUpError()));
      emitClose();
      return;
    }
    EventEmitterAdapter socketEmitter = assignedSocket.getEmitter();
    listenerRemovers.add(
        socketEmitter.addListener(
            "data",
            call -> parseResponse(BufferModule.of(env).toBytes(call.getArgument(0), "chunk"))));
    listenerRemovers.add(
        socketEmitter.addListener("error", call -> emitErrorOnce(call.getArgument(0))));
    listenerRemovers.add(socketEmitter.addListener("end", call -> onSocketEnd(assignedSocket)));
    listenerRemovers.add(socketEmitter.addListener("drain", call -> emitDrainIfNeeded()));
    listenerRemovers.add(socketEmitter.addListener("close", call -> onSocketClose()));
    listenerRemovers.add(
        socketEmitter.addListener("timeout", call -> emitter.emitEvent("timeout")));
    assignedSocket.setReadTarget(
        () ->
            response == null
                ? new NetSocket.ReadTarget(emitter, "response")
                : new NetSocket.ReadTarget(response.emitter, "data"));
    assignedSocket.getJsObject().callMethod("setTimeout", timeoutMillis);
    assignSocket(assignedSocket);
  }

  @Override
  String serializeHead() {
    return method + " " + target.path() + " HTTP/1.1\r\n" + headers.serializeHeaders();
  }

  @Override
  String getKeepAliveHeaders() {
    return "Connection: keep-alive\r\n";
  }

  @Override
  public boolean onHeadersComplete(HttpParser.MessageHead head) {
    if (head.getStatusCode() < 200) {
      emitInformation(head);
      return false;
    }
    shouldKeepAlive &= head.shouldKeepAlive();
    response = IncomingMessage.of(env, jsObject.get("socket"), head);
    jsObject.set("res", response.jsObject.set("req", jsObject));
    response.emitter.addListener("end", call -> onResponseEnd());
    if (!emitter.emitEvent("response", response.jsObject)) {
      response.discardBody();
    }
    return !method.equals("HEAD");
  }

  @Override
  public void onBody(byte[] bytes) {
    requireNonNull(response).pushBodyChunk(bytes);
  }

  @Override
  public void onMessageComplete() {
    if (response != null) {
      response.markComplete();
    }
  }

  @Override
  public void onTrailer() {
    throw env.getAgent().abortAsUnsupported("http: trailers");
  }

  /** Handles a 1xx response, which precedes the final one. */
  private void emitInformation(HttpParser.MessageHead head) {
    if (head.getStatusCode() != 100 || emitter.findUserListener("information").isPresent()) {
      throw env.getAgent().abortAsUnsupported("http: status " + head.getStatusCode());
    }
    emitter.emitEvent("continue");
  }

  @Override
  void destroyMessage(JsValue error) {
    if (!isPropertyTruthy("destroyed")) {
      pendingError = error.isTruthy() ? error : null;
      if (response != null) {
        response.discardBody();
      }
      super.destroyMessage(error);
    }
  }

  private void abortRequest() {
    jsObject.set("aborted", true);
    env.queueInternalTick("http: emitAbort", () -> emitter.emitEvent("abort"));
    errorEmitted |= socket == null;
    destroyMessage(env.getRealm().toJsValue(null));
  }

  private void setTimeout(HostCall call) {
    timeoutMillis = env.getErrorFactory().validateNumber(call.getArgument(0), "msecs");
    if (socket == null) {
      emitter.addOnceListenerIfFunction("timeout", call.getArgument(1));
    } else {
      setTimeout(call, socket.getJsObject());
    }
  }

  private void parseResponse(byte[] bytes) {
    if (!parser.parseBytes(bytes)) {
      jsObject.get("socket").callMethod("destroy");
      emitErrorOnce(
          env.getRealm()
              .getErrorHandler()
              .createError("Error", "Parse Error: Expected HTTP/, RTSP/ or ICE/")
              .set("code", "HPE_INVALID_CONSTANT"));
    }
  }

  private void onResponseEnd() {
    NetSocket assignedSocket = requireNonNull(socket);
    if (!shouldKeepAlive) {
      assignedSocket.getJsObject().callMethod("destroySoon");
    } else if (!isPropertyTruthy("writableFinished")) {
      emitter.addOnceListener("finish", call -> onResponseEnd());
    } else if (!isPropertyTruthy("destroyed")) {
      listenerRemovers.forEach(Runnable::run);
      jsObject
          .set("destroyed", true)
          .get("res")
          .set("socket", env.getRealm().getValues().getNull());
      emitter.queueEmitTick(
          env,
          "http: emitFree",
          List.of("close"),
          () -> {
            emitClose();
            agent.releaseSocket(this, assignedSocket);
          });
    }
  }

  private void onSocketEnd(NetSocket assignedSocket) {
    if (response == null) {
      emitErrorOnce(createHangUpError());
    }
    parser.handleEof();
    assignedSocket.getJsObject().callMethod("destroy");
  }

  private void onSocketClose() {
    if (response == null) {
      emitErrorOnce(createHangUpError());
    } else if (!response.isComplete()) {
      response.jsObject.callMethod(
          "destroy", IncomingMessage.createConnectionResetError(env.getRealm(), "aborted"));
    }
    emitClose();
  }

  private void emitErrorOnce(JsValue error) {
    if (!errorEmitted) {
      errorEmitted = true;
      emitter.emitEvent("error", error);
    }
  }

  private JsValue createHangUpError() {
    return IncomingMessage.createConnectionResetError(env.getRealm(), "socket hang up");
  }
}
