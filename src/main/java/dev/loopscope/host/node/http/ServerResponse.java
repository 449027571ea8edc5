package dev.loopscope.host.node.http;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.fetch.HttpReasonPhrases;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.loop.VirtualClock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;

/** The peer of an {@code http.ServerResponse}. */
final class ServerResponse extends OutgoingMessage {
  private static final java.time.format.DateTimeFormatter DATE_HEADER_FORMAT =
      java.time.format.DateTimeFormatter.ofPattern(
              "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  final IncomingMessage request;

  private final JsValue server;
  private final Runnable onFinish;

  ServerResponse(
      NodeEnvironment env,
      IncomingMessage request,
      HttpParser.MessageHead head,
      JsValue server,
      Runnable onFinish) {
    super(
        env,
        env.getRealm()
            .getValues()
            .createObject(env.requireBuiltIn("http").get("ServerResponse").get("prototype")));
    this.request = request;
    this.server = server;
    this.onFinish = onFinish;
    useChunkedEncodingByDefault = head.getHttpVersion().equals("1.1");
    shouldKeepAlive = useChunkedEncodingByDefault && head.shouldKeepAlive();
    hasBody = !head.startLine().getFirst().equals("HEAD");
    jsObject
        .set("req", request.jsObject)
        .set("statusCode", 200)
        .set("sendDate", true)
        .defineProperty("_sent100", false);
  }

  static JsValue createClass(NodeEnvironment env, JsValue outgoingMessageClass) {
    JsValue responseClass =
        EventEmitterAdapter.createSubclass(
            "ServerResponse",
            outgoingMessageClass,
            call -> {
              throw env.getAgent().abortAsUnsupported("new http.ServerResponse");
            });
    defineWriteMethods(responseClass.get("prototype"), "res")
        .defineVoidMethod(
            "res.writeContinue", call -> call.getPeer(ServerResponse.class).writeContinue())
        .defineMethod(
            "res.writeHead",
            HostFunctionBody.ofChainable(
                call -> call.getPeer(ServerResponse.class).writeHead(call)))
        .defineMethod(
            "res.setTimeout",
            HostFunctionBody.ofChainable(
                call ->
                    setTimeout(
                        call, call.getPeer(ServerResponse.class).request.jsObject.get("socket"))));
    return HostInterface.complete("http.ServerResponse", responseClass);
  }

  void writeContinue() {
    bufferText("HTTP/1.1 100 Continue\r\n\r\n");
    flushOutput(env.getRealm().toJsValue(null));
  }

  private void writeHead(HostCall call) {
    getMutableHeaders(call, "write")
        .setAll(call.getArgument(call.getArgument(1).isString() ? 2 : 1));
    jsObject.set("statusCode", call.getArgument(0));
    if (call.getArgument(1).isString()) {
      jsObject.set("statusMessage", call.getArgument(1));
    }
    storeHeader(-1);
  }

  @Override
  String serializeHead() {
    int statusCode = jsObject.get("statusCode").asInt32();
    if (statusCode < 100 || statusCode > 999) {
      throw env.getErrorFactory()
          .createException(
              "RangeError",
              "ERR_HTTP_INVALID_STATUS_CODE",
              "Invalid status code: " + jsObject.get("statusCode").asString());
    }
    if (!isPropertyTruthy("statusMessage")) {
      jsObject.set(
          "statusMessage", HttpReasonPhrases.BY_STATUS_CODE.getOrDefault(statusCode, "unknown"));
    }
    hasBody &= statusCode >= 200 && statusCode != 204 && statusCode != 304;
    Instant now =
        Instant.ofEpochMilli(VirtualClock.EPOCH_MILLIS)
            .plusNanos(env.getAgent().getClock().getNanos());
    String dateHeader =
        isPropertyTruthy("sendDate") && !headers.contains("date")
            ? "Date: " + DATE_HEADER_FORMAT.format(now) + "\r\n"
            : "";
    return "HTTP/1.1 "
        + statusCode
        + " "
        + jsObject.get("statusMessage").asString()
        + "\r\n"
        + headers.serializeHeaders()
        + dateHeader;
  }

  @Override
  String getKeepAliveHeaders() {
    int timeoutMillis = server.get("keepAliveTimeout").asInt32();
    return "Connection: keep-alive\r\n"
        + (timeoutMillis > 0 ? "Keep-Alive: timeout=" + timeoutMillis / 1000 + "\r\n" : "");
  }

  @Override
  void emitFinish() {
    onFinish.run();
    super.emitFinish();
  }
}
