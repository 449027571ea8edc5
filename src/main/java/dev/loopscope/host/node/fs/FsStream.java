package dev.loopscope.host.node.fs;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code fs.ReadStream} and {@code fs.WriteStream}. Each open, read, write and close is
 * one thread pool operation.
 */
final class FsStream {
  private final NodeEnvironment env;
  private final FsContext fsContext;
  private final JsValue jsObject;
  private final EventEmitterAdapter emitter;
  private final boolean isReadStream;
  private final double endPosition;
  private final long startPosition;
  private final boolean hasStartPosition;
  private long transferredBytes;
  private boolean isPerformingIo;
  private @Nullable Runnable afterIoAction;

  private FsStream(NodeEnvironment env, HostCall call, boolean isReadStream) {
    this.env = env;
    this.isReadStream = isReadStream;
    fsContext = FsContext.of(env);
    jsObject = call.getThis().withPeer(this);
    emitter = new EventEmitterAdapter(jsObject);
    JsValue options =
        ApiOptions.copyOptions(call.getArgument(1))
            .set("encoding", fsContext.getValidatedEncoding(call.getArgument(1)));
    JsValue start = options.get("start");
    hasStartPosition = !start.isUndefined();
    startPosition =
        hasStartPosition
            ? env.getErrorFactory().validateInteger(start, "start", 0, (1L << 53) - 1)
            : 0;
    endPosition =
        options.get("end").isNumber() ? options.get("end").asNumber() : Double.POSITIVE_INFINITY;
    JsValue fd = options.get("fd");
    jsObject.set(
        "fd",
        fd.isNullish() ? env.getRealm().getValues().getNull() : fd.isObject() ? fd.get("fd") : fd);
    if (fd.isNullish()) {
      jsObject
          .set("path", fsContext.getValidatedPath(call.getArgument(0), "path"))
          .set(
              "flags",
              ArgumentConverters.toOptionalString(options.get("flags"), isReadStream ? "r" : "w"));
    }
    jsObject.set(getByteCountProperty(), 0).set("start", start);
    if (isReadStream) {
      jsObject.set("end", endPosition);
    }
    options.set(
        "autoDestroy", !options.hasProperty("autoClose") || options.get("autoClose").isTruthy());
    if (!isReadStream) {
      options.set("defaultEncoding", options.get("encoding"));
    }
    getSuperclass(env, isReadStream).call(jsObject, options);
  }

  static JsValue createClass(NodeEnvironment env, String className) {
    boolean isReadStream = className.equals("ReadStream");
    JsValue streamClass =
        EventEmitterAdapter.createSubclass(
            className,
            getSuperclass(env, isReadStream),
            call -> new FsStream(env, call, isReadStream));
    JsValue prototype =
        streamClass
            .get("prototype")
            .defineGetter("pending", call -> call.getThis().get("fd").isNullish())
            .defineVoidMethod(
                "stream.close",
                call -> call.getPeer(FsStream.class).closeStream(call.getArgument(0)));
    BiConsumer<String, BiConsumer<FsStream, HostCall>> defineStreamMethod =
        (methodName, action) ->
            prototype.defineProperty(
                methodName,
                EventEmitterAdapter.createInternalFunction(
                    env.getRealm(), call -> action.accept(call.getPeer(FsStream.class), call)));
    defineStreamMethod.accept("_construct", (stream, call) -> stream.openFile(call.getArgument(0)));
    defineStreamMethod.accept(
        "_destroy",
        (stream, call) -> stream.destroyStream(call.getArgument(0), call.getArgument(1)));
    if (isReadStream) {
      defineStreamMethod.accept(
          "_read", (stream, call) -> stream.readChunk(call.getArgument(0).asInt32()));
    } else {
      defineStreamMethod.accept(
          "_write",
          (stream, call) ->
              stream.writeChunk(
                  BufferModule.of(env).toBytes(call.getArgument(0), "chunk"), call.getArgument(2)));
      defineStreamMethod.accept(
          "_writev",
          (stream, call) ->
              stream.writeChunk(
                  BufferModule.of(env).concatChunks(call.getArgument(0)), call.getArgument(1)));
    }
    return HostInterface.complete("fs." + className, streamClass);
  }

  private static JsValue getSuperclass(NodeEnvironment env, boolean isReadStream) {
    return StreamModule.getStreamClass(env, isReadStream ? "Readable" : "Writable");
  }

  private void openFile(JsValue callback) {
    if (jsObject.get("fd").isNumber()) {
      callback.call(null);
      return;
    }
    submitOperation(
        "open",
        List.of(jsObject.get("path"), jsObject.get("flags")),
        error -> callback.call(null, error),
        fd -> {
          jsObject.set("fd", fd);
          callback.call(null);
          emitter.emitEvent("open", fd);
          emitter.emitEvent("ready");
        });
  }

  private void readChunk(int requestedLength) {
    int length =
        (int) Math.min(requestedLength, endPosition - startPosition - transferredBytes + 1);
    if (length <= 0) {
      jsObject.callMethod("push", env.getRealm().getValues().getNull());
      return;
    }
    var buffer = new byte[length];
    startReadOrWrite(
        "read",
        buffer,
        error -> jsObject.callMethod("destroy", error),
        byteCount -> {
          if (!jsObject.get("destroyed").isTruthy()) {
            jsObject.callMethod(
                "push",
                byteCount == 0
                    ? env.getRealm().getValues().getNull()
                    : fsContext.bufferModule.wrapBytes(Arrays.copyOf(buffer, byteCount)));
          }
        });
  }

  private void writeChunk(byte[] bytes, JsValue callback) {
    startReadOrWrite(
        "write", bytes, error -> callback.call(null, error), byteCount -> callback.call(null));
  }

  private void startReadOrWrite(
      String operationName, byte[] buffer, Consumer<JsValue> onError, IntConsumer onSuccess) {
    isPerformingIo = true;
    submitOperation(
        operationName,
        List.of(
            jsObject.get("fd"),
            fsContext.bufferModule.wrapBytes(buffer),
            0,
            buffer.length,
            hasStartPosition ? startPosition + transferredBytes : -1L),
        error -> completeIo(() -> onError.accept(error)),
        byteCount -> {
          transferredBytes += byteCount.asInt32();
          jsObject.set(getByteCountProperty(), transferredBytes);
          completeIo(() -> onSuccess.accept(byteCount.asInt32()));
        });
  }

  private void completeIo(Runnable completionCallback) {
    isPerformingIo = false;
    Runnable deferredAction = afterIoAction;
    afterIoAction = null;
    completionCallback.run();
    if (deferredAction != null) {
      deferredAction.run();
    }
  }

  /** Implements {@code _destroy}. Defers closing the descriptor while a pool thread is using it. */
  private void destroyStream(JsValue error, JsValue callback) {
    JsValue fd = jsObject.get("fd");
    if (isPerformingIo) {
      afterIoAction = () -> destroyStream(error, callback);
    } else if (fd.isNullish()) {
      callback.call(null, error);
    } else {
      jsObject.set("fd", env.getRealm().getValues().getNull());
      submitOperation(
          "close",
          List.of(fd),
          closeError -> callback.call(null, closeError),
          unused -> callback.call(null, error));
    }
  }

  private void closeStream(JsValue callback) {
    emitter.addOnceListenerIfFunction("close", callback);
    jsObject.callMethod(isReadStream ? "destroy" : "end");
  }

  private void submitOperation(
      String operationName,
      List<?> arguments,
      Consumer<JsValue> onError,
      Consumer<JsValue> onSuccess) {
    FsOperation operation =
        fsContext.createOperation(operationName, "fs." + operationName, arguments);
    ThreadPoolClient.of(env)
        .submitRequest(
            operation.poolRequest,
            (isReadStream ? "ReadStream: " : "WriteStream: ") + operationName,
            () -> {
              List<JsValue> callbackArguments = FsModule.getCallbackArguments(operation);
              (callbackArguments.getFirst().isNullish() ? onSuccess : onError)
                  .accept(callbackArguments.getLast());
            });
  }

  private String getByteCountProperty() {
    return isReadStream ? "bytesRead" : "bytesWritten";
  }
}
