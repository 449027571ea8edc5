package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.PromisifyCustom;
import dev.loopscope.text.LocalizableText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The functions of {@code util} that wrap another function. */
record UtilFunctionWrappers(NodeEnvironment env) {

  JsValue promisifyFunction(JsValue original) {
    JsValue customImplementation =
        env.getErrorFactory()
            .validateFunction(original, "original")
            .get(PromisifyCustom.getSymbol(env.getRealm()));
    JsValue promisified =
        customImplementation.isTruthy()
            ? env.getErrorFactory().validateFunction(customImplementation, "util.promisify.custom")
            : createWrapper(original, "", 0, call -> callWithPromise(original, call));
    return promisified.defineProperty(PromisifyCustom.getSymbol(env.getRealm()), promisified);
  }

  private JsValue callWithPromise(JsValue original, HostCall call) {
    Realm realm = env.getRealm();
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    List<JsValue> arguments = new ArrayList<>(call.getArguments());
    arguments.add(
        realm
            .getValues()
            .createFunction(
                "promisifyCallback",
                HostFunctionBody.ofVoid(
                    callbackCall -> {
                      if (callbackCall.getArgument(0).isTruthy()) {
                        capability.reject(callbackCall.getArgument(0));
                      } else {
                        capability.resolve(callbackCall.getArgument(1));
                      }
                    })));
    realm
        .getErrorHandler()
        .runCatching(() -> original.call(call.getThis(), arguments.toArray()), capability::reject);
    return capability.promise();
  }

  JsValue callbackifyFunction(JsValue original) {
    return createWrapper(
        env.getErrorFactory().validateFunction(original, "original"),
        "Callbackified",
        1,
        HostFunctionBody.ofVoid(
            call -> {
              JsValue callback =
                  env.getErrorFactory()
                      .validateFunction(
                          call.getArgument(Math.max(0, call.getArgumentCount() - 1)),
                          "last argument");
              JsValue promise =
                  original.call(
                      call.getThis(),
                      Arrays.copyOf(call.getArgumentsFrom(0), call.getArgumentCount() - 1));
              env.getRealm()
                  .getIntrinsic("Promise.resolve")
                  .call(env.getRealm().getIntrinsic("Promise"), promise)
                  .onSettled(
                      LocalizableText.ofLiteral("callbackify"),
                      value ->
                          env.queueNextTick(callback, env.getRealm().getValues().getNull(), value),
                      reason ->
                          env.queueNextTick(
                              callback,
                              reason.isTruthy() ? reason : createFalsyRejectionError(reason)));
            }));
  }

  private JsValue createFalsyRejectionError(JsValue reason) {
    return env.getErrorFactory()
        .createCodedError(
            "Error", "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value")
        .set("reason", reason);
  }

  JsValue deprecateFunction(HostCall deprecateCall) {
    JsValue original = env.getErrorFactory().validateFunction(deprecateCall.getArgument(0), "fn");
    var hasWarned = new AtomicBoolean();
    return env.getRealm()
        .getValues()
        .createConstructor(
            "deprecated",
            original.get("prototype").isObject()
                ? env.getRealm().getValues().createObject(original.get("prototype"))
                : env.getRealm().getValues().createObject(),
            call -> {
              if (!hasWarned.getAndSet(true)) {
                env.requireBuiltIn("process")
                    .callMethod(
                        "emitWarning",
                        deprecateCall.getArgument(1),
                        "DeprecationWarning",
                        deprecateCall.getArgument(2));
              }
              return call.getNewTarget().isUndefined()
                  ? original.call(call.getThis(), call.getArgumentsFrom(0))
                  : original.newInstance(call.getArgumentsFrom(0));
            });
  }

  private JsValue createWrapper(
      JsValue original, String nameSuffix, int addedParameterCount, HostFunctionBody body) {
    String name = original.get("name").asString() + nameSuffix;
    return env.getRealm()
        .getValues()
        .createFunction(name.isEmpty() ? "promisified" : name, body)
        .defineProperty("name", name)
        .defineProperty("length", original.get("length").asInt32() + addedParameterCount);
  }
}
