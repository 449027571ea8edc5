package dev.loopscope.host.node.http;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The peer of an {@code IncomingMessage}: a request at the server, or a response at the client. */
final class IncomingMessage {
  /** Node keeps only the first value of these headers, and joins duplicate values of any other. */
  private static final Set<String> SINGLE_VALUE_HEADERS =
      Set.of(
          "age",
          "authorization",
          "content-length",
          "content-type",
          "etag",
          "expires",
          "host",
          "location",
          "referer",
          "retry-after",
          "server",
          "user-agent");

  /** MODEL: the time to parse a message and create its objects. */
  private static final long PARSE_NANOS = 500 * UnitConversions.NANOS_PER_MICROSECOND;

  final JsValue jsObject;
  final EventEmitterAdapter emitter;

  private final NodeEnvironment env;
  private final JsValue socket;
  private boolean consuming;
  private boolean discarded;

  private IncomingMessage(NodeEnvironment env, JsValue jsObject, JsValue socket) {
    this.env = env;
    this.jsObject = jsObject.withPeer(this);
    this.socket = socket;
    emitter = new EventEmitterAdapter(jsObject);
    StreamModule.getStreamClass(env, "Readable").call(jsObject);
    // Disables read-ahead until the snippet reads the body.
    jsObject.get("_readableState").set("readingMore", true);
    jsObject.set("socket", socket).set("complete", false).set("aborted", false);
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue messageClass =
        EventEmitterAdapter.createSubclass(
            "IncomingMessage",
            StreamModule.getStreamClass(env, "Readable"),
            call -> new IncomingMessage(env, call.getThis(), call.getArgument(0)));
    messageClass
        .get("prototype")
        .defineProperty("req", null)
        .defineGetter("connection", call -> call.getThis().get("socket"))
        .defineMethod(
            "message.setTimeout",
            HostFunctionBody.ofChainable(
                call ->
                    OutgoingMessage.setTimeout(call, call.getPeer(IncomingMessage.class).socket)))
        .defineProperty(
            "_read",
            EventEmitterAdapter.createInternalFunction(
                env.getRealm(), call -> call.getPeer(IncomingMessage.class).startConsuming()))
        .defineProperty(
            "_destroy",
            EventEmitterAdapter.createInternalFunction(
                env.getRealm(),
                call ->
                    call.getPeer(IncomingMessage.class)
                        .destroyMessage(call.getArgument(0), call.getArgument(1))));
    return HostInterface.complete("http.IncomingMessage", messageClass);
  }

  static IncomingMessage of(NodeEnvironment env, JsValue socket, HttpParser.MessageHead head) {
    env.getAgent().getClock().advanceBy(PARSE_NANOS);
    JsValue jsNull = env.getRealm().getValues().getNull();
    boolean isResponse = head.isResponse();
    JsValue jsObject =
        env.requireBuiltIn("http")
            .get("IncomingMessage")
            .newInstance(socket)
            .set("httpVersion", head.getHttpVersion())
            .set("httpVersionMajor", head.getHttpVersion().charAt(0) - '0')
            .set("httpVersionMinor", head.getHttpVersion().charAt(2) - '0')
            .set("rawHeaders", head.rawHeaders())
            .set("headers", createHeadersObject(env.getRealm(), head.rawHeaders()))
            .set("trailers", Map.of())
            .set("rawTrailers", List.of())
            .set("upgrade", false)
            .set("url", isResponse ? "" : head.startLine().get(1))
            .set("method", isResponse ? jsNull : head.startLine().get(0))
            .set("statusCode", isResponse ? (Object) head.getStatusCode() : jsNull)
            .set("statusMessage", isResponse ? head.startLine().get(2) : jsNull);
    return requireNonNull(jsObject.getPeer(IncomingMessage.class));
  }

  private static JsValue createHeadersObject(Realm realm, List<String> rawHeaders) {
    var valuesByName = new LinkedHashMap<String, List<String>>();
    for (int i = 0; i < rawHeaders.size(); i += 2) {
      valuesByName
          .computeIfAbsent(rawHeaders.get(i).toLowerCase(Locale.ROOT), name -> new ArrayList<>())
          .add(rawHeaders.get(i + 1));
    }
    JsValue headers = realm.getValues().createObject();
    valuesByName.forEach(
        (name, headerValues) ->
            headers.set(
                name,
                name.equals("set-cookie")
                    ? headerValues
                    : SINGLE_VALUE_HEADERS.contains(name)
                        ? headerValues.getFirst()
                        : String.join(name.equals("cookie") ? "; " : ", ", headerValues)));
    return headers;
  }

  /** Creates an {@code ECONNRESET} error for a connection that closed prematurely. */
  static JsValue createConnectionResetError(Realm realm, String message) {
    return realm.getErrorHandler().createError("Error", message).set("code", "ECONNRESET");
  }

  void pushBodyChunk(byte[] chunk) {
    if (!discarded
        && !jsObject.callMethod("push", BufferModule.of(env).wrapBytes(chunk)).isTruthy()) {
      socket.callMethod("pause");
    }
  }

  void markComplete() {
    jsObject.set("complete", true).callMethod("push", env.getRealm().getValues().getNull());
    resumeSocket();
  }

  private void resumeSocket() {
    if (socket.get("readable").isTruthy() && socket.callMethod("isPaused").isTruthy()) {
      socket.callMethod("resume");
    }
  }

  void discardBody() {
    if (!discarded) {
      discarded = true;
      jsObject.callMethod("removeAllListeners", "data").callMethod("resume");
    }
  }

  boolean isComplete() {
    return jsObject.get("complete").isTruthy();
  }

  /** Discards the body if it has no consumer. */
  void dumpIfUnread() {
    if (!consuming && !jsObject.get("_readableState").get("resumeScheduled").isTruthy()) {
      discardBody();
    }
  }

  private void startConsuming() {
    if (!consuming) {
      jsObject.get("_readableState").set("readingMore", false);
      consuming = true;
    }
    resumeSocket();
  }

  private void destroyMessage(JsValue error, JsValue callback) {
    if (!jsObject.get("readableEnded").isTruthy() || !isComplete()) {
      jsObject.set("aborted", true);
      emitter.emitEvent("aborted");
      if (jsObject.get("socket").isObject()) {
        socket.callMethod("destroy", error);
      }
    }
    env.queueUntracedTick(
        () ->
            callback.call(
                null, jsObject.callMethod("listenerCount", "error").isTruthy() ? error : null));
  }
}
