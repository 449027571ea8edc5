package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.PromisifyCustom;

/** The modules {@code readline} and {@code readline/promises}, without terminal editing. */
public final class ReadlineModule {
  private ReadlineModule() {}

  public static JsValue createExports(NodeEnvironment env) {
    JsValue module = createModule(env, HostFunctionBody.ofVoid(ReadlineModule::askWithCallback));
    Realm realm = env.getRealm();
    PromisifyCustom.setReplacement(
        module.get("Interface").get("prototype").get("question"),
        realm.getValues().createFunction("readline.question", call -> askWithPromise(env, call)));
    return module.defineLazyProperty("promises", () -> env.requireBuiltIn("readline/promises"));
  }

  public static JsValue createPromisesExports(NodeEnvironment env) {
    return createModule(env, call -> askWithPromise(env, call));
  }

  private static JsValue createModule(NodeEnvironment env, HostFunctionBody questionBody) {
    Realm realm = env.getRealm();
    JsValue interfaceClass =
        EventEmitterAdapter.createSubclass(
            "Interface", env.requireBuiltIn("events"), call -> new ReadlineInterface(env, call));
    JsValue prototype = interfaceClass.get("prototype");
    prototype
        .defineMethod("readline.question", questionBody)
        .defineMethod("readline.getPrompt", call -> getInterface(call).getPrompt())
        .defineVoidMethod(
            "readline.setPrompt",
            call -> getInterface(call).setPrompt(call.getArgument(0).asString()))
        .defineVoidMethod("readline.prompt", call -> getInterface(call).writePrompt())
        .defineVoidMethod(
            "readline.write", call -> getInterface(call).writeInput(call.getArgument(0)))
        .defineVoidMethod("readline.close", call -> getInterface(call).close())
        .defineMethod("readline.pause", call -> getInterface(call).setPaused(true))
        .defineMethod("readline.resume", call -> getInterface(call).setPaused(false))
        .defineProperty(realm.getIntrinsic("Symbol.dispose"), prototype.get("close"))
        .defineProperty(
            realm.getIntrinsic("Symbol.asyncIterator"),
            realm.getValues().createUntracedFunction(call -> getInterface(call).getLineIterator()));
    return realm
        .getValues()
        .createObject()
        .set("Interface", interfaceClass)
        .defineMethod(
            "readline.createInterface",
            call -> interfaceClass.newInstance(call.getArgumentsFrom(0)));
  }

  private static ReadlineInterface getInterface(HostCall call) {
    return call.getPeer(ReadlineInterface.class);
  }

  private static void askWithCallback(HostCall call) {
    JsValue callback = call.getArgument(call.getArgument(1).isFunction() ? 1 : 2);
    if (callback.isFunction()) {
      getInterface(call)
          .askQuestion(
              call.getArgument(0).asString(),
              call.getArgument(1),
              line -> callback.call(null, line),
              () -> {});
    }
  }

  private static JsValue askWithPromise(NodeEnvironment env, HostCall call) {
    JsValue options = call.getArgument(1);
    return PromiseCapability.runRejectingOnThrow(
        env.getRealm(),
        capability ->
            getInterface(call)
                .askQuestion(
                    call.getArgument(0).asString(),
                    options,
                    capability::resolve,
                    () ->
                        capability.reject(
                            env.getErrorFactory().createAbortError(options.get("signal")))));
  }
}
