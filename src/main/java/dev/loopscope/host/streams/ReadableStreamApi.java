package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.text.StreamsText;
import org.jspecify.annotations.Nullable;

/** {@code ReadableStream}, its default reader and its controllers. */
record ReadableStreamApi(StreamContext context) {
  private static final String CLOSED_CONTROLLER_MESSAGE = "Controller is already closed";

  private record Controller(ReadableStream stream) {}

  private static final class SnippetSource implements ReadableStream.Source {
    final SnippetCallbacks callbacks;
    @Nullable JsValue controller;

    SnippetSource(SnippetCallbacks callbacks) {
      this.callbacks = callbacks;
    }

    JsValue getController(ReadableStream stream) {
      if (controller == null) {
        controller =
            stream.context.createWrapper(
                stream.isByteStream
                    ? "ReadableByteStreamController"
                    : "ReadableStreamDefaultController",
                new Controller(stream));
      }
      return controller;
    }

    @Override
    public StreamPromise pull(ReadableStream stream) {
      return callbacks.invokeCallback(
          "pull",
          () ->
              stream.hasReadRequest()
                  ? StreamsText.CALL_PULL_FOR_READ.toText()
                  : StreamsText.CALL_PULL.withArguments(
                      stream.context.formatNumber(stream.getDesiredSize())),
          getController(stream));
    }

    @Override
    public StreamPromise cancel(JsValue reason) {
      return callbacks.invokeCallback(
          "cancel", () -> StreamsText.CALL_STOP.withArguments("cancel"), reason);
    }

    @Override
    public boolean isTraced() {
      return callbacks.hasCallback("pull");
    }
  }

  JsValue createStreamClass() {
    return HostInterface.define(context.realm, "ReadableStream")
        .setConstructor(this::constructStream)
        .addMembers(this::defineStreamMembers)
        .addStatics(
            constructor -> {
              if (context.isNode) {
                NodeStreamSymbols.defineOnReadable(constructor.get("prototype"));
                constructor.defineMethod(
                    "ReadableStream.from",
                    call ->
                        new ReadableStream(
                                context,
                                new IterableSource(context, call.getArgument(0)),
                                QueuingStrategy.ofCount(0),
                                /* isByteStream= */ false)
                            .startInMicrotask()
                            .getWrapper());
              }
            })
        .build();
  }

  private void constructStream(HostCall call) {
    JsValue type = call.getArgument(0).get("type");
    boolean isByteStream = !type.isUndefined();
    if (isByteStream && !type.asString().equals("bytes")) {
      throw context.isNode
          ? new NodeErrorFactory(context.realm)
              .createInvalidValueError("source.type", "is invalid", type)
          : context.createRangeError(
              "type", type, call.getErrorPrefix() + "Invalid type is specified");
    }
    if (isByteStream && !call.getArgument(0).get("autoAllocateChunkSize").isUndefined()) {
      throw context.realm.getAgent().abortAsUnsupported("autoAllocateChunkSize");
    }
    QueuingStrategy strategy =
        QueuingStrategy.parseArgument(call, call.getArgument(1), isByteStream ? 0 : 1);
    var source =
        new SnippetSource(new SnippetCallbacks(context, call, "source", "start", "pull", "cancel"));
    var stream =
        new ReadableStream(
            context,
            source,
            isByteStream ? QueuingStrategy.ofByteLength(strategy.highWaterMark()) : strategy,
            isByteStream);
    stream.attachWrapper(call.getThis());
    stream.startAfter(source.callbacks.invokeStart(source.getController(stream)));
  }

  private void defineStreamMembers(JsValue prototype) {
    prototype.defineGetter("locked", call -> call.getPeer(ReadableStream.class).isLocked());
    context.definePromiseMethod(
        prototype,
        "stream.cancel",
        call -> {
          ReadableStream stream = call.getPeer(ReadableStream.class);
          context.checkState(
              !stream.isLocked(),
              call,
              "ReadableStream is locked",
              "Cannot cancel a locked stream");
          return stream.cancel(call.getArgument(0));
        });
    context.definePromiseMethod(
        prototype,
        "stream.pipeTo",
        call -> {
          JsValue destination = call.getArgument(0);
          return startPipe(
              call,
              requirePeer(
                  call,
                  destination,
                  WritableStream.class,
                  "transform.writable",
                  "parameter 1 is not of type 'WritableStream'."),
              "Cannot pipe to a locked stream");
        });
    prototype
        .defineMethod(
            "stream.getReader",
            call -> {
              if (!call.getArgument(0).get("mode").isUndefined()) {
                throw context.realm.getAgent().abortAsUnsupported("ReadableStreamBYOBReader");
              }
              return context.createWrapper("ReadableStreamDefaultReader", acquireReader(call));
            })
        .defineMethod(
            "stream.pipeThrough",
            call -> {
              ReadableStream readable = readPairMember(call, "readable", ReadableStream.class);
              startPipe(
                  call,
                  readPairMember(call, "writable", WritableStream.class),
                  "parameter 1's 'writable' is locked");
              return readable.getWrapper();
            })
        .defineMethod(
            "stream.tee",
            call ->
                StreamTee.createBranches(acquireReader(call)).stream()
                    .map(ReadableStream::getWrapper)
                    .toList())
        .defineMethod(
            "stream.values",
            call ->
                new StreamIterator(
                        acquireReader(call), call.getArgument(0).get("preventCancel").isTruthy())
                    .createObject())
        .defineProperty(
            context.realm.getIntrinsic("Symbol.asyncIterator"), prototype.get("values"));
  }

  private static StreamReader acquireReader(HostCall call) {
    return StreamReader.acquireLock(call.getPeer(ReadableStream.class), call);
  }

  private <T> T readPairMember(HostCall call, String name, Class<T> type) {
    JsValue value = call.getArgument(0).get(name);
    return requirePeer(
        call,
        value,
        type,
        "transform." + name,
        "Failed to read the '%s' property from 'ReadableWritablePair': %s"
            .formatted(
                name,
                value.isUndefined()
                    ? "Required member is undefined."
                    : "Failed to convert value to '" + type.getSimpleName() + "'."));
  }

  private <T> T requirePeer(
      HostCall call, JsValue value, Class<T> type, String name, String browserMessage) {
    T peer = value.getPeer(type);
    if (peer == null) {
      throw context.createTypeError(
          call, name, "an instance of " + type.getSimpleName(), value, browserMessage);
    }
    return peer;
  }

  private StreamPromise startPipe(
      HostCall call, WritableStream destination, String lockedDestinationMessage) {
    ReadableStream source = call.getPeer(ReadableStream.class);
    JsValue init = call.getArgument(1);
    JsValue signal = init.get("signal");
    var options =
        new StreamPipe.Options(
            init.get("preventAbort").isTruthy(),
            init.get("preventCancel").isTruthy(),
            init.get("preventClose").isTruthy(),
            signal.getPeer(AbortSignalState.class));
    if (options.signal() == null && !signal.isUndefined()) {
      throw context.createTypeError(
          call,
          "options.signal",
          "an instance of AbortSignal",
          signal,
          "Failed to read the 'signal' property from 'StreamPipeOptions': Failed to convert value to 'AbortSignal'.");
    }
    context.checkState(
        !source.isLocked(), call, "The ReadableStream is locked", "Cannot pipe a locked stream");
    context.checkState(
        destination.writer == null, call, "The WritableStream is locked", lockedDestinationMessage);
    return StreamPipe.startPipe(source, destination, options);
  }

  JsValue createReaderClass() {
    return HostInterface.define(context.realm, "ReadableStreamDefaultReader")
        .setConstructor(
            call ->
                call.getThis()
                    .withPeer(
                        StreamReader.acquireLock(
                            requirePeer(
                                call,
                                call.getArgument(0),
                                ReadableStream.class,
                                "stream",
                                "parameter 1 is not of type 'ReadableStream'."),
                            call)))
        .addMembers(
            prototype -> {
              context.definePromiseMethod(
                  prototype, "reader.read", call -> getAttachedReader(call, "read from").read());
              context.definePromiseMethod(
                  prototype,
                  "reader.cancel",
                  call -> getAttachedReader(call, "cancel").stream.cancel(call.getArgument(0)));
              prototype
                  .defineGetter(
                      "closed", call -> call.getPeer(StreamReader.class).closedPromise.toJsValue())
                  .defineVoidMethod(
                      "reader.releaseLock", call -> call.getPeer(StreamReader.class).releaseLock());
            })
        .build();
  }

  private StreamReader getAttachedReader(HostCall call, String operation) {
    StreamReader reader = call.getPeer(StreamReader.class);
    context.checkState(
        reader.isAttached(),
        call,
        "The reader is not attached to a stream",
        StreamReader.formatReleasedMessage(operation + " its previous owner stream"));
    return reader;
  }

  JsValue createDefaultControllerClass() {
    return defineControllerClass("ReadableStreamDefaultController").build();
  }

  JsValue createByteControllerClass() {
    return defineControllerClass("ReadableByteStreamController")
        .addMembers(
            prototype ->
                prototype.defineGetter("byobRequest", call -> context.realm.getValues().getNull()))
        .build();
  }

  private HostInterface defineControllerClass(String name) {
    return HostInterface.define(context.realm, name)
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("desiredSize", call -> getStream(call).getDesiredSizeValue())
                    .defineVoidMethod(
                        "controller.close",
                        call -> {
                          ReadableStream stream = getStream(call);
                          context.checkState(
                              stream.canEnqueue(),
                              call,
                              CLOSED_CONTROLLER_MESSAGE,
                              "Cannot close "
                                  + describeClosedStream(
                                      stream, "has already been requested to be closed"));
                          stream.requestClose();
                        })
                    .defineVoidMethod(
                        "controller.enqueue",
                        call -> {
                          ReadableStream stream = getStream(call);
                          checkCanEnqueue(stream, call, CLOSED_CONTROLLER_MESSAGE);
                          stream.enqueueChunk(
                              stream.isByteStream ? transferBytes(call) : call.getArgument(0),
                              call::getErrorPrefix);
                        })
                    .defineVoidMethod(
                        "controller.error", call -> getStream(call).fail(call.getArgument(0))));
  }

  private static ReadableStream getStream(HostCall call) {
    return call.getPeer(Controller.class).stream;
  }

  static void checkCanEnqueue(ReadableStream stream, HostCall call, String nodeMessage) {
    stream.context.checkState(
        stream.canEnqueue(),
        call,
        nodeMessage,
        "Cannot enqueue a chunk into "
            + describeClosedStream(stream, "is closed or has been requested to be closed"));
  }

  private static String describeClosedStream(ReadableStream stream, String closeRequestedClause) {
    return stream.isCloseRequested
        ? "a readable stream that " + closeRequestedClause
        : stream.state == ReadableStream.State.ERRORED
            ? "an errored readable stream"
            : "a closed readable stream";
  }

  /**
   * Returns a {@code Uint8Array} of the view that {@code call} passes, whose buffer it detaches.
   */
  private JsValue transferBytes(HostCall call) {
    JsValue view = call.getArgument(0);
    JsValue buffer = view.get("buffer");
    if (buffer.isUndefined() || BinaryDataConverter.getByteView(view.getRaw()).isEmpty()) {
      throw context.createTypeError(
          call,
          "buffer",
          "an instance of Buffer, TypedArray, or DataView",
          view,
          "parameter 1 is not of type 'ArrayBufferView'.");
    }
    JsValue byteOffset = view.get("byteOffset");
    int byteLength = view.get("byteLength").asInt32();
    context.checkState(
        byteLength > 0, call, "chunk ArrayBuffer is zero-length or detached", "chunk is empty");
    return context
        .realm
        .getIntrinsic("Uint8Array")
        .newInstance(buffer.callMethod("transfer"), byteOffset, byteLength);
  }
}
