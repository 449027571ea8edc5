package dev.loopscope.host.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.*;

/** https://encoding.spec.whatwg.org/: {@code TextEncoder} and {@code TextDecoder}. */
record EncodingApi(Realm realm, HostErrorFactory errorFactory) {

  void installApi() {
    realm
        .getGlobalObject()
        .defineLazyProperty("TextEncoder", this::createEncoderClass)
        .defineLazyProperty("TextDecoder", this::createDecoderClass);
  }

  private JsValue createEncoderClass() {
    Inspectable peer = () -> HostObjectDescription.ofObject("").addField("encoding", "utf-8");
    return HostInterface.define(realm, "TextEncoder")
        .setConstructor(call -> call.getThis().withPeer(peer))
        .addMembers(this::defineEncoderMembers)
        .build();
  }

  private void defineEncoderMembers(JsValue prototype) {
    prototype
        .defineGetter("encoding", call -> "utf-8")
        .defineMethod(
            "encoder.encode",
            call ->
                BinaryDataConverter.createUint8Array(
                    Utf8Codec.encodeText(
                        ArgumentConverters.toOptionalString(call.getArgument(0), ""))))
        .defineMethod(
            "encoder.encodeInto",
            call -> {
              CharBuffer text =
                  CharBuffer.wrap(call.getArgument(0).asString().replaceAll("\\p{Cs}", "\ufffd"));
              ByteBuffer destination =
                  TextDecoder.requireBufferSource(call.getArgument(1), call.getErrorPrefix());
              UTF_8.newEncoder().encode(text, destination, true);
              return realm
                  .getValues()
                  .createObject()
                  .set("read", text.position())
                  .set("written", destination.position());
            });
  }

  private JsValue createDecoderClass() {
    return HostInterface.define(realm, "TextDecoder")
        .setConstructor(call -> call.getThis().withPeer(TextDecoder.fromArguments(call)))
        .addMembers(
            prototype ->
                TextDecoder.defineAttributes(prototype, call -> call.getPeer(TextDecoder.class))
                    .defineMethod("decoder.decode", EncodingApi::decodeInput))
        .build();
  }

  private static String decodeInput(HostCall call) {
    TextDecoder decoder = call.getPeer(TextDecoder.class);
    JsValue input = call.getArgument(0);
    ByteBuffer bytes =
        input.isUndefined()
            ? ByteBuffer.allocate(0)
            : TextDecoder.requireBufferSource(input, call.getErrorPrefix());
    return decoder.decodeBytes(
        bytes, !call.getArgument(1).get("stream").isTruthy(), call.getErrorPrefix());
  }
}
