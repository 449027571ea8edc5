package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The properties through which {@code pipeline} and {@code finished} in Node observe a web stream.
 */
final class NodeStreamSymbols {
  private NodeStreamSymbols() {}

  static void defineOnReadable(JsValue prototype) {
    Class<ReadableStream> type = ReadableStream.class;
    defineGetter(prototype, "stream.disturbed", call -> call.getPeer(type).isDisturbed);
    defineGetter(
        prototype,
        "stream.errored",
        call -> call.getPeer(type).state == ReadableStream.State.ERRORED);
    defineGetter(
        prototype,
        "stream.readable",
        call -> call.getPeer(type).state == ReadableStream.State.READABLE);
    defineLifecycle(
        prototype,
        call -> call.getPeer(type).finishedPromise,
        call -> call.getPeer(type).fail(call.getArgument(0)));
  }

  static void defineOnWritable(JsValue prototype) {
    Class<WritableStream> type = WritableStream.class;
    defineGetter(
        prototype,
        "stream.errored",
        call -> call.getPeer(type).state == WritableStream.State.ERRORED);
    defineGetter(
        prototype,
        "stream.writable",
        call -> call.getPeer(type).state == WritableStream.State.WRITABLE);
    defineLifecycle(
        prototype,
        call -> call.getPeer(type).finishedPromise,
        call -> call.getPeer(type).fail(call.getArgument(0)));
  }

  private static void defineLifecycle(
      JsValue prototype,
      Function<HostCall, StreamPromise> promiseGetter,
      Consumer<HostCall> failAction) {
    defineGetter(
        prototype,
        "webstream.isClosedPromise",
        call -> Map.of("promise", promiseGetter.apply(call).toJsValue()));
    prototype.defineProperty(
        getSymbol(prototype.getRealm(), "webstream.controllerErrorFunction"),
        prototype
            .getRealm()
            .getValues()
            .createUntracedFunction(HostFunctionBody.ofVoid(failAction)));
  }

  private static void defineGetter(JsValue prototype, String name, HostFunctionBody getter) {
    prototype.defineGetter(getSymbol(prototype.getRealm(), name), getter);
  }

  private static JsValue getSymbol(Realm realm, String name) {
    return realm.getIntrinsic("Symbol.for").call(null, "nodejs." + name);
  }
}
