package dev.loopscope.host.node.http;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.NetSocket;
import dev.loopscope.host.node.stream.BufferEncoding;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The peer of an {@code OutgoingMessage}: the write logic shared by requests and responses. */
abstract class OutgoingMessage {
  private static final int HIGH_WATER_MARK = 64 * 1024;

  final NodeEnvironment env;
  final JsValue jsObject;
  final EventEmitterAdapter emitter;
  final OutgoingHeaders headers;

  /** Whether the connection can be reused for another message after this one. */
  boolean shouldKeepAlive;

  boolean hasBody = true;

  /**
   * Whether a body of unknown length uses chunked encoding. False for methods such as {@code GET}.
   */
  boolean useChunkedEncodingByDefault = true;

  @Nullable NetSocket socket;

  /** The bytes that the next write to the socket starts with, such as the headers. */
  private final ByteArrayOutputStream outputBuffer = new ByteArrayOutputStream();

  /** The writes that wait for a socket. */
  private final List<QueuedWrite> queuedWrites = new ArrayList<>();

  private long queuedByteCount;
  private boolean chunked;

  /** Bytes for the socket, and the callback of their write, which may be undefined. */
  private record QueuedWrite(JsValue buffer, JsValue callback) {}

  OutgoingMessage(NodeEnvironment env, JsValue jsObject) {
    this.env = env;
    this.jsObject = jsObject.withPeer(this);
    emitter = new EventEmitterAdapter(jsObject);
    headers = new OutgoingHeaders(env);
    env.requireBuiltIn("events").call(jsObject);
    for (String propertyName :
        List.of(
            "headersSent",
            "finished",
            "writableEnded",
            "writableFinished",
            "writableNeedDrain",
            "destroyed")) {
      jsObject.set(propertyName, false);
    }
    // The stream module identifies an outgoing message by these properties.
    for (String propertyName :
        List.of("_closed", "_defaultKeepAlive", "_removedConnection", "_removedContLen")) {
      jsObject.defineProperty(propertyName, false);
    }
    jsObject.set("writable", true).set("socket", env.getRealm().getValues().getNull());
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue messageClass =
        EventEmitterAdapter.createSubclass(
            "OutgoingMessage", env.requireBuiltIn("stream"), call -> {});
    messageClass
        .get("prototype")
        .defineProperty("writableObjectMode", false)
        .defineProperty("errored", env.getRealm().getValues().getNull())
        .defineGetter("writableLength", call -> getMessage(call).getWritableLength())
        .defineGetter("writableHighWaterMark", call -> HIGH_WATER_MARK)
        .defineGetter("writableCorked", call -> 0)
        .defineGetter("closed", call -> call.getThis().get("_closed"))
        .defineMethod(
            "message.setHeader",
            HostFunctionBody.ofChainable(
                call ->
                    getMutableHeaders(call, "set")
                        .set(call.getArgument(0).asString(), call.getArgument(1))))
        .defineMethod(
            "message.appendHeader",
            HostFunctionBody.ofChainable(
                call ->
                    getMutableHeaders(call, "append")
                        .append(call.getArgument(0).asString(), call.getArgument(1))))
        .defineVoidMethod(
            "message.removeHeader",
            call -> getMutableHeaders(call, "remove").remove(call.getArgument(0).asString()))
        .defineMethod(
            "message.getHeader",
            call -> getMessage(call).headers.get(call.getArgument(0).asString()))
        .defineMethod(
            "message.hasHeader",
            call -> getMessage(call).headers.contains(call.getArgument(0).asString()))
        .defineMethod("message.getHeaders", call -> getMessage(call).headers.toJsObject())
        .defineMethod(
            "message.getHeaderNames", call -> getMessage(call).headers.toJsObject().getKeys())
        .defineVoidMethod("message.flushHeaders", call -> getMessage(call).flushHeaders())
        .defineMethod(
            "message.destroy",
            HostFunctionBody.ofChainable(
                call -> getMessage(call).destroyMessage(call.getArgument(0))))
        .defineGetter("connection", call -> call.getThis().get("socket"));
    return HostInterface.complete("http.OutgoingMessage", messageClass);
  }

  /**
   * Defines {@code write} and {@code end} on a subclass's {@code prototype}, so that the frames of
   * these frequently used methods are labeled with {@code receiverName}.
   */
  static JsValue defineWriteMethods(JsValue prototype, String receiverName) {
    return prototype
        .defineMethod(receiverName + ".write", call -> getMessage(call).writeChunk(call))
        .defineMethod(
            receiverName + ".end",
            HostFunctionBody.ofChainable(call -> getMessage(call).endMessage(call)));
  }

  /** Implements {@code setTimeout} for a message that has been assigned {@code socket}. */
  static void setTimeout(HostCall call, JsValue socket) {
    new EventEmitterAdapter(call.getThis())
        .addOnceListenerIfFunction("timeout", call.getArgument(1));
    socket.callMethod("setTimeout", call.getArgument(0));
  }

  private static OutgoingMessage getMessage(HostCall call) {
    return call.getPeer(OutgoingMessage.class);
  }

  static OutgoingHeaders getMutableHeaders(HostCall call, String operationName) {
    OutgoingMessage message = getMessage(call);
    if (message.isPropertyTruthy("headersSent")) {
      throw message
          .env
          .getErrorFactory()
          .createException(
              "Error",
              "ERR_HTTP_HEADERS_SENT",
              "Cannot " + operationName + " headers after they are sent to the client");
    }
    return message.headers;
  }

  /** Returns the start line and the header lines that precede {@code Connection}. */
  abstract String serializeHead();

  /** Returns the header lines that request a keep-alive connection. */
  abstract String getKeepAliveHeaders();

  /** Emits {@code finish} after the last byte has been written to the socket. */
  void emitFinish() {
    jsObject.set("writableFinished", true);
    emitter.emitEvent("finish");
  }

  void destroyMessage(JsValue error) {
    jsObject.set("destroyed", true).defineProperty("errored", error);
    if (socket != null) {
      socket.getJsObject().callMethod("destroy", error);
    }
  }

  void assignSocket(NetSocket assignedSocket) {
    socket = assignedSocket;
    jsObject.set("socket", assignedSocket.getJsObject());
    emitter.emitEvent("socket", assignedSocket.getJsObject());
    JsValue jsSocket = assignedSocket.getJsObject();
    if (!queuedWrites.isEmpty() && jsSocket.get("writable").isTruthy()) {
      jsSocket.callMethod("cork");
      boolean isBelowHighWaterMark = false;
      for (QueuedWrite write : queuedWrites) {
        isBelowHighWaterMark = writeToSocket(jsSocket, write);
      }
      queuedWrites.clear();
      queuedByteCount = 0;
      jsSocket.callMethod("uncork");
      if (isBelowHighWaterMark) {
        emitDrainIfNeeded();
      }
    }
  }

  /** Emits {@code drain} if a {@code write} has returned false since the last one. */
  void emitDrainIfNeeded() {
    if (isPropertyTruthy("writableNeedDrain")) {
      jsObject.set("writableNeedDrain", false);
      emitter.emitEvent("drain");
    }
  }

  void emitClose() {
    if (!isPropertyTruthy("_closed")) {
      jsObject.set("destroyed", true).set("_closed", true);
      emitter.emitEvent("close");
    }
  }

  boolean isPropertyTruthy(String propertyName) {
    return jsObject.get(propertyName).isTruthy();
  }

  /**
   * Serializes the headers, after which they cannot change. {@code contentLength} is negative if
   * the body length is not known yet.
   */
  void storeHeader(long contentLength) {
    if (isPropertyTruthy("headersSent")) {
      return;
    }
    var headerText = new StringBuilder(serializeHead());
    chunked = hasBody && headers.containsToken("transfer-encoding", "chunked");
    boolean hasFraming = !hasBody || chunked || headers.contains("content-length");
    if (headers.contains("connection")) {
      shouldKeepAlive = !headers.containsToken("connection", "close");
    } else {
      headerText.append(shouldKeepAlive ? getKeepAliveHeaders() : "Connection: close\r\n");
    }
    if (!hasFraming && useChunkedEncodingByDefault) {
      chunked = contentLength < 0;
      headerText.append(
          chunked ? "Transfer-Encoding: chunked\r\n" : "Content-Length: " + contentLength + "\r\n");
    }
    jsObject.set("headersSent", true);
    bufferText(headerText + "\r\n");
  }

  void flushHeaders() {
    storeHeader(-1);
    flushOutput(env.getRealm().toJsValue(null));
  }

  /**
   * Implements {@code write}. Consecutive synchronous writes are corked and flushed together on the
   * next tick.
   */
  private boolean writeChunk(HostCall call) {
    byte[] bytes = getChunkBytes(call);
    JsValue callback = call.getTrailingCallback();
    if (rejectWriteIfEnded(callback)) {
      return false;
    }
    storeHeader(-1);
    if (!hasBody) {
      if (callback.isFunction()) {
        env.queueNextTick(callback);
      }
      return true;
    }
    bufferBody(bytes);
    if (socket != null && !socket.getJsObject().get("writableCorked").isTruthy()) {
      JsValue jsSocket = socket.getJsObject();
      jsSocket.callMethod("cork");
      env.queueInternalTick("http: uncork", () -> jsSocket.callMethod("uncork"));
    }
    boolean isBelowHighWaterMark = flushOutput(callback);
    if (!isBelowHighWaterMark) {
      jsObject.set("writableNeedDrain", true);
    }
    return isBelowHighWaterMark;
  }

  private void endMessage(HostCall call) {
    boolean hasData = call.getArgument(0).isTruthy() && !call.getArgument(0).isFunction();
    byte[] bytes = hasData ? getChunkBytes(call) : new byte[0];
    JsValue callback = call.getTrailingCallback();
    if (hasData ? rejectWriteIfEnded(callback) : isPropertyTruthy("finished")) {
      return;
    }
    storeHeader(bytes.length);
    bufferBody(bytes);
    bufferText(chunked ? "0\r\n\r\n" : "");
    emitter.addOnceListenerIfFunction("finish", callback);
    jsObject.set("finished", true).set("writableEnded", true).set("writableNeedDrain", false);
    flushOutput(
        EventEmitterAdapter.createInternalFunction(
            env.getRealm(),
            writeCall -> {
              if (!writeCall.getArgument(0).isTruthy()) {
                emitFinish();
              }
            }));
    if (socket != null) {
      socket.getJsObject().callMethod("uncork");
    }
  }

  private byte[] getChunkBytes(HostCall call) {
    if (!call.getArgument(0).isString()
        && BinaryDataConverter.getByteView(call.getArgument(0).getRaw()).isEmpty()) {
      throw env.getErrorFactory()
          .createInvalidTypeError(
              "chunk",
              "of type string or an instance of Buffer or Uint8Array",
              call.getArgument(0));
    }
    return BufferModule.of(env).toBytes(call.getArgument(0), call.getArgument(1), "chunk");
  }

  private boolean rejectWriteIfEnded(JsValue callback) {
    if (isPropertyTruthy("finished") && !isPropertyTruthy("destroyed")) {
      JsValue error =
          env.getErrorFactory()
              .createCodedError("Error", "ERR_STREAM_WRITE_AFTER_END", "write after end");
      env.queueInternalTick(
          "http: emitError",
          () -> {
            if (callback.isFunction()) {
              callback.call(null, error);
            }
            emitter.emitEvent("error", error);
          });
    } else if (isPropertyTruthy("destroyed") && callback.isFunction()) {
      env.queueNextTick(
          callback,
          isPropertyTruthy("finished")
              ? env.getErrorFactory()
                  .createCodedError("Error", "ERR_STREAM_WRITE_AFTER_END", "write after end")
              : env.getErrorFactory()
                  .createCodedError(
                      "Error",
                      "ERR_STREAM_DESTROYED",
                      "Cannot call write after a stream was destroyed"));
    }
    return isPropertyTruthy("finished") || isPropertyTruthy("destroyed");
  }

  private void bufferBody(byte[] bytes) {
    if (hasBody && bytes.length > 0) {
      bufferText(chunked ? Integer.toHexString(bytes.length) + "\r\n" : "");
      outputBuffer.writeBytes(bytes);
      bufferText(chunked ? "\r\n" : "");
    }
  }

  void bufferText(String text) {
    outputBuffer.writeBytes(BufferEncoding.LATIN1.encodeText(text));
  }

  /**
   * Writes {@code outputBuffer}, and returns whether the unsent bytes are below the high-water
   * mark.
   */
  boolean flushOutput(JsValue callback) {
    int byteCount = outputBuffer.size();
    var write =
        new QueuedWrite(BufferModule.of(env).wrapBytes(outputBuffer.toByteArray()), callback);
    outputBuffer.reset();
    if (socket != null && socket.getJsObject().get("destroyed").isTruthy()) {
      return false;
    }
    if (socket != null
        && queuedWrites.isEmpty()
        && socket.getJsObject().get("writable").isTruthy()) {
      return writeToSocket(socket.getJsObject(), write);
    }
    queuedWrites.add(write);
    queuedByteCount += byteCount;
    return queuedByteCount < HIGH_WATER_MARK;
  }

  private boolean writeToSocket(JsValue jsSocket, QueuedWrite write) {
    return jsSocket.callMethod("write", write.buffer(), write.callback()).isTruthy();
  }

  private double getWritableLength() {
    return queuedByteCount
        + (socket == null ? 0 : socket.getJsObject().get("writableLength").asNumber());
  }
}
