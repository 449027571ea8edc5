package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.StreamsText;

/** {@code WritableStream}, its writer and its controller. */
record WritableStreamApi(StreamContext context) {
  private record Controller(WritableStream stream) {}

  private record SnippetSink(SnippetCallbacks callbacks, JsValue controller)
      implements WritableStream.Sink {
    @Override
    public StreamPromise write(JsValue chunk) {
      return callbacks.invokeCallback(
          "write",
          () -> StreamsText.CALL_WRITE.withArguments(chunk.toPreview()),
          chunk,
          controller);
    }

    @Override
    public StreamPromise close() {
      return callbacks.invokeCallback("close", () -> StreamsText.CALL_END.withArguments("close"));
    }

    @Override
    public StreamPromise abort(JsValue reason) {
      return callbacks.invokeCallback(
          "abort", () -> StreamsText.CALL_STOP.withArguments("abort"), reason);
    }

    @Override
    public boolean isTraced() {
      return callbacks.hasCallback("write");
    }
  }

  JsValue createStreamClass() {
    return HostInterface.define(context.realm, "WritableStream")
        .setConstructor(this::constructStream)
        .addMembers(this::defineStreamMembers)
        .build();
  }

  private void constructStream(HostCall call) {
    JsValue type = call.getArgument(0).get("type");
    if (!type.isUndefined()) {
      throw context.createRangeError(
          "type", type, call.getErrorPrefix() + "Invalid type is specified");
    }
    var callbacks = new SnippetCallbacks(context, call, "sink", "start", "write", "close", "abort");
    JsValue controller =
        context
            .realm
            .getValues()
            .createObject(context.realm.getIntrinsic("WritableStreamDefaultController.prototype"));
    var stream =
        new WritableStream(
            context,
            new SnippetSink(callbacks, controller),
            QueuingStrategy.parseArgument(call, call.getArgument(1), 1));
    stream.attachWrapper(call.getThis());
    stream.startAfter(callbacks.invokeStart(controller.withPeer(new Controller(stream))));
  }

  private void defineStreamMembers(JsValue prototype) {
    prototype.defineGetter("locked", call -> call.getPeer(WritableStream.class).writer != null);
    context.definePromiseMethod(
        prototype,
        "stream.abort",
        call -> getUnlockedStream(call, "abort").abort(call.getArgument(0)));
    context.definePromiseMethod(
        prototype,
        "stream.close",
        call -> {
          WritableStream stream = getUnlockedStream(call, "close");
          context.checkState(
              !stream.isClosing(),
              call,
              "Failure closing WritableStream",
              "Cannot close a closed or closing stream");
          return stream.close();
        });
    prototype.defineMethod(
        "stream.getWriter",
        call ->
            context.createWrapper(
                "WritableStreamDefaultWriter",
                StreamWriter.acquireLock(call.getPeer(WritableStream.class), call)));
    if (context.isNode) {
      NodeStreamSymbols.defineOnWritable(prototype);
    }
  }

  private WritableStream getUnlockedStream(HostCall call, String operation) {
    WritableStream stream = call.getPeer(WritableStream.class);
    context.checkState(
        stream.writer == null,
        call,
        "WritableStream is locked",
        "Cannot " + operation + " a locked stream");
    return stream;
  }

  JsValue createWriterClass() {
    return HostInterface.define(context.realm, "WritableStreamDefaultWriter")
        .setConstructor(
            call -> {
              WritableStream stream = call.getArgument(0).getPeer(WritableStream.class);
              if (stream == null) {
                throw context.createTypeError(
                    call,
                    "stream",
                    "an instance of WritableStream",
                    call.getArgument(0),
                    "parameter 1 is not of type 'WritableStream'.");
              }
              call.getThis().withPeer(StreamWriter.acquireLock(stream, call));
            })
        .addMembers(this::defineWriterMembers)
        .build();
  }

  private void defineWriterMembers(JsValue prototype) {
    prototype
        .defineGetter("closed", call -> call.getPeer(StreamWriter.class).closedPromise.toJsValue())
        .defineGetter("ready", call -> call.getPeer(StreamWriter.class).readyPromise.toJsValue())
        .defineGetter(
            "desiredSize",
            call -> {
              call.setErrorPrefixSupplier(
                  () ->
                      "Failed to read the 'desiredSize' property from 'WritableStreamDefaultWriter': ");
              WritableStream stream = getOwnedStream(call, "used to get the desiredSize");
              return stream.hasError()
                  ? context.realm.getValues().getNull()
                  : stream.getDesiredSize();
            })
        .defineVoidMethod(
            "writer.releaseLock", call -> call.getPeer(StreamWriter.class).releaseLock());
    context.definePromiseMethod(
        prototype,
        "writer.abort",
        call -> getOwnedStream(call, "aborted").abort(call.getArgument(0)));
    context.definePromiseMethod(
        prototype,
        "writer.write",
        call -> getOwnedStream(call, "written to").write(call.getArgument(0)));
    context.definePromiseMethod(
        prototype,
        "writer.close",
        call -> {
          WritableStream stream = getOwnedStream(call, "closed");
          context.checkState(
              !stream.isClosing(),
              call,
              "Failure to close WritableStream",
              "Cannot close a writable stream that has already been requested to be closed");
          return stream.close();
        });
  }

  private WritableStream getOwnedStream(HostCall call, String operation) {
    StreamWriter writer = call.getPeer(StreamWriter.class);
    context.checkState(
        writer.isAttached(),
        call,
        "Writer is not bound to a WritableStream",
        StreamWriter.formatReleasedMessage(operation));
    return writer.stream;
  }

  JsValue createControllerClass() {
    return HostInterface.define(context.realm, "WritableStreamDefaultController")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter(
                        "signal",
                        call -> call.getPeer(Controller.class).stream.getSignal().getWrapper())
                    .defineVoidMethod(
                        "controller.error",
                        call -> call.getPeer(Controller.class).stream.fail(call.getArgument(0))))
        .build();
  }
}
