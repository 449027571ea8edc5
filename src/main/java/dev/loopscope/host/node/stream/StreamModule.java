package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The {@code stream} and {@code string_decoder} modules, loaded from the npm packages that mirror
 * Node's implementations.
 */
public final class StreamModule {
  private StreamModule() {}

  public static JsValue createExports(NodeEnvironment env) {
    Realm realm = env.getRealm();

    JsValue process =
        realm
            .getValues()
            .createObject()
            .set(
                "nextTick",
                EventEmitterAdapter.createInternalFunction(
                    realm, call -> StreamTickFilter.queueTick(env, call)));
    for (String name : List.of("stdout", "stderr")) {
      process.defineGetter(name, call -> env.requireBuiltIn("process").get(name));
    }
    Map<String, JsValue> dependencies =
        Map.of("process/", process, "host", createHostFunctions(env));
    JsValue exports =
        env.getPackageLoader()
            .loadModule("stream", "readable-stream/4.7.0/lib/stream.js", dependencies::get);
    defineWebAdapters(env, exports);
    return exports;
  }

  private static void defineWebAdapters(NodeEnvironment env, JsValue exports) {
    exports
        .get("Readable")
        .defineMethod(
            "Readable.toWeb",
            call -> new ToWebAdapter(env, call.getArgument(0)).createReadable(call))
        .defineMethod(
            "Readable.fromWeb",
            call ->
                new FromWebAdapter(env, call)
                    .addReadable(call.getArgument(0), "readableStream")
                    .createNodeStream("Readable"));
    exports
        .get("Writable")
        .defineMethod(
            "Writable.toWeb", call -> new ToWebAdapter(env, call.getArgument(0)).createWritable())
        .defineMethod(
            "Writable.fromWeb",
            call ->
                new FromWebAdapter(env, call)
                    .addWritable(call.getArgument(0), "writableStream")
                    .createNodeStream("Writable"));
    exports
        .get("Duplex")
        .defineMethod(
            "Duplex.toWeb",
            call -> {
              var adapter = new ToWebAdapter(env, call.getArgument(0));
              return env.getRealm()
                  .getValues()
                  .createObject()
                  .set("writable", adapter.createWritable())
                  .set("readable", adapter.createReadable(call));
            })
        .defineMethod(
            "Duplex.fromWeb",
            call ->
                new FromWebAdapter(env, call)
                    .addWritable(call.getArgument(0).get("writable"), "pair.writable")
                    .addReadable(call.getArgument(0).get("readable"), "pair.readable")
                    .createNodeStream("Duplex"));
  }

  /** Creates the module {@code host}, which the package's patch requires. */
  private static JsValue createHostFunctions(NodeEnvironment env) {
    Map<String, HostFunctionBody> bodies =
        Map.of(
            "createCodedError",
                call ->
                    env.getErrorFactory()
                        .createCodedError(
                            call.getArgument(0).asString(),
                            call.getArgument(1).asString(),
                            call.getArgument(2).asString()),
            "describeReceivedValue",
                call -> NodeErrorFactory.describeReceivedValue(call.getArgument(0)),
            "bindToAsyncContext", call -> bindToAsyncContext(env, call.getArgument(0)),
            "setChunkCollector",
                HostFunctionBody.ofVoid(
                    call -> StreamConsumers.of(env).setChunkCollector(call.getArgument(0))));
    JsValue module = env.getRealm().getValues().createObject();
    bodies.forEach(
        (name, body) -> module.set(name, env.getRealm().getValues().createUntracedFunction(body)));
    return module;
  }

  private static JsValue bindToAsyncContext(NodeEnvironment env, JsValue function) {
    AsyncContextSnapshot snapshot = AsyncContextSnapshot.captureCurrent(env);
    return EventEmitterAdapter.createInternalFunction(
        env.getRealm(),
        call -> snapshot.callFunction(function, call.getThis(), call.getArgumentsFrom(0)));
  }

  public static JsValue createStringDecoderExports(NodeEnvironment env) {
    return env.getPackageLoader()
        .loadModule(
            "string_decoder",
            "string_decoder/1.3.0/lib/string_decoder.js",
            specifier -> env.requireBuiltIn("buffer"));
  }

  /**
   * Returns a promise for the result of applying {@code converter} to all bytes of {@code source},
   * a stream or any other iterable.
   */
  public static JsValue consumeStream(
      NodeEnvironment env, JsValue source, Function<byte[], Object> converter) {
    return StreamConsumers.of(env).collectBytes(source, converter);
  }

  /** Returns the stream class {@code name}, such as {@code Readable}. */
  public static JsValue getStreamClass(NodeEnvironment env, String name) {
    return env.requireBuiltIn("stream").get(name);
  }
}
