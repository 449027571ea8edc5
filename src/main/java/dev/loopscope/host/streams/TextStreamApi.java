package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.TextDecoder;
import dev.loopscope.host.common.Utf8Codec;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** https://encoding.spec.whatwg.org/: {@code TextDecoderStream} and {@code TextEncoderStream}. */
record TextStreamApi(StreamContext context) {
  private record DecodingTransformer(TextDecoder decoder) implements TransformStream.Transformer {
    @Override
    public StreamPromise transform(TransformStream stream, JsValue chunk) {
      return enqueueText(
          stream,
          decoder.decodeBytes(
              TextDecoder.requireBufferSource(chunk, ""), /* isLastChunk= */ false, ""));
    }

    @Override
    public StreamPromise flush(TransformStream stream) {
      StreamPromise result =
          enqueueText(
              stream, decoder.decodeBytes(ByteBuffer.allocate(0), /* isLastChunk= */ true, ""));
      if (stream.context.isNode) {
        stream.terminate();
      }
      return result;
    }

    @Override
    public HostObjectDescription describeAttributes() {
      return decoder.describeAs("TextDecoderStream");
    }

    private static StreamPromise enqueueText(TransformStream stream, String text) {
      if (!text.isEmpty()) {
        stream.enqueueChunk(stream.context.realm.toJsValue(text));
      }
      return stream.context.createResolvedPromise();
    }
  }

  private static final class EncodingTransformer implements TransformStream.Transformer {
    private String pendingHighSurrogate = "";

    @Override
    public StreamPromise transform(TransformStream stream, JsValue chunk) {
      String text = pendingHighSurrogate + chunk.asString();
      boolean isIncomplete =
          !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
      int endIndex = text.length() - (isIncomplete ? 1 : 0);
      pendingHighSurrogate = text.substring(endIndex);
      return enqueueBytes(stream, text.substring(0, endIndex));
    }

    @Override
    public StreamPromise flush(TransformStream stream) {
      return enqueueBytes(stream, pendingHighSurrogate);
    }

    @Override
    public HostObjectDescription describeAttributes() {
      return HostObjectDescription.ofObject("TextEncoderStream").addField("encoding", "utf-8");
    }

    private static StreamPromise enqueueBytes(TransformStream stream, String text) {
      if (!text.isEmpty()) {
        stream.enqueueChunk(
            stream.context.realm.wrapGraalValue(
                BinaryDataConverter.createUint8Array(Utf8Codec.encodeText(text))));
      }
      return stream.context.createResolvedPromise();
    }
  }

  JsValue createDecoderClass() {
    return defineClass(
            "TextDecoderStream", call -> new DecodingTransformer(TextDecoder.fromArguments(call)))
        .addMembers(prototype -> TextDecoder.defineAttributes(prototype, TextStreamApi::getDecoder))
        .build();
  }

  private static TextDecoder getDecoder(HostCall call) {
    if (call.getPeer(TransformStream.class).transformer
        instanceof DecodingTransformer(var decoder)) {
      return decoder;
    }
    throw call.getThis()
        .getRealm()
        .getErrorHandler()
        .createException("TypeError", "Illegal invocation");
  }

  JsValue createEncoderClass() {
    return defineClass("TextEncoderStream", call -> new EncodingTransformer())
        .addMembers(prototype -> prototype.defineGetter("encoding", call -> "utf-8"))
        .build();
  }

  private HostInterface defineClass(
      String name, Function<HostCall, TransformStream.Transformer> transformerFactory) {
    return HostInterface.define(context.realm, name)
        .setConstructor(
            call -> {
              var stream =
                  new TransformStream(
                      context,
                      transformerFactory.apply(call),
                      QueuingStrategy.ofCount(1),
                      QueuingStrategy.ofCount(0));
              call.getThis().withPeer(stream);
              stream.startAfter(context.createResolvedPromise());
            })
        .addMembers(TransformStreamApi::defineSides);
  }
}
