package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.StreamsText;
import org.jspecify.annotations.Nullable;

/** {@code TransformStream} and its controller. */
record TransformStreamApi(StreamContext context) {
  private record Controller(TransformStream stream) {}

  private static final class SnippetTransformer implements TransformStream.Transformer {
    final SnippetCallbacks callbacks;
    @Nullable JsValue controller;

    SnippetTransformer(SnippetCallbacks callbacks) {
      this.callbacks = callbacks;
    }

    JsValue getController(TransformStream stream) {
      if (controller == null) {
        controller =
            stream.context.createWrapper(
                "TransformStreamDefaultController", new Controller(stream));
      }
      return controller;
    }

    @Override
    public StreamPromise transform(TransformStream stream, JsValue chunk) {
      if (!isTraced()) {
        stream.enqueueChunk(chunk);
      }
      return callbacks.invokeCallback(
          "transform",
          () -> StreamsText.CALL_TRANSFORM.withArguments(chunk.toPreview()),
          chunk,
          getController(stream));
    }

    @Override
    public StreamPromise flush(TransformStream stream) {
      return callbacks.invokeCallback(
          "flush", () -> StreamsText.CALL_END.withArguments("flush"), getController(stream));
    }

    @Override
    public StreamPromise cancel(TransformStream stream, JsValue reason) {
      return callbacks.invokeCallback(
          "cancel", () -> StreamsText.CALL_STOP.withArguments("cancel"), reason);
    }

    @Override
    public boolean isTraced() {
      return callbacks.hasCallback("transform");
    }

    @Override
    public HostObjectDescription describeAttributes() {
      return HostObjectDescription.ofObject("TransformStream");
    }

    @Override
    public boolean exposesBackpressure() {
      return true;
    }
  }

  JsValue createStreamClass() {
    return HostInterface.define(context.realm, "TransformStream")
        .setConstructor(this::constructStream)
        .addMembers(TransformStreamApi::defineSides)
        .build();
  }

  static void defineSides(JsValue prototype) {
    prototype
        .defineGetter("readable", call -> call.getPeer(TransformStream.class).readable.getWrapper())
        .defineGetter(
            "writable", call -> call.getPeer(TransformStream.class).writable.getWrapper());
  }

  private void constructStream(HostCall call) {
    var transformer =
        new SnippetTransformer(
            new SnippetCallbacks(
                context, call, "transformer", "start", "transform", "flush", "cancel"));
    var stream =
        new TransformStream(
            context,
            transformer,
            QueuingStrategy.parseArgument(call, call.getArgument(1), 1),
            QueuingStrategy.parseArgument(call, call.getArgument(2), 0));
    call.getThis().withPeer(stream);
    stream.startAfter(transformer.callbacks.invokeStart(transformer.getController(stream)));
  }

  JsValue createControllerClass() {
    return HostInterface.define(context.realm, "TransformStreamDefaultController")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter(
                        "desiredSize", call -> getStream(call).readable.getDesiredSizeValue())
                    .defineVoidMethod(
                        "controller.enqueue",
                        call -> {
                          ReadableStreamApi.checkCanEnqueue(
                              getStream(call).readable, call, "Unable to enqueue");
                          getStream(call).enqueueChunk(call.getArgument(0));
                        })
                    .defineVoidMethod(
                        "controller.error", call -> getStream(call).fail(call.getArgument(0)))
                    .defineVoidMethod("controller.terminate", call -> getStream(call).terminate()))
        .build();
  }

  private static TransformStream getStream(HostCall call) {
    return call.getPeer(Controller.class).stream;
  }
}
