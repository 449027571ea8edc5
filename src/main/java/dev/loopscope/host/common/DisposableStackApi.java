package dev.loopscope.host.common;

import dev.loopscope.engine.DisposeCapability;
import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.SuppressedErrorClass;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.LocalizableText;

/**
 * {@code DisposableStack}, {@code AsyncDisposableStack} and {@code SuppressedError}, which Node 22
 * lacks.
 */
final class DisposableStackApi {
  private static final class Stack {
    final DisposeCapability capability;
    boolean isDisposed;
    final boolean isAsync;

    Stack(DisposeCapability capability, boolean isAsync) {
      this.capability = capability;
      this.isAsync = isAsync;
    }
  }

  private final Realm realm;
  private final boolean isAsync;
  private final String className;

  private DisposableStackApi(Realm realm, boolean isAsync) {
    this.realm = realm;
    this.isAsync = isAsync;
    className = isAsync ? "AsyncDisposableStack" : "DisposableStack";
  }

  static void installApi(Realm realm) {
    realm
        .getGlobalObject()
        .defineLazyProperty("SuppressedError", () -> SuppressedErrorClass.getConstructor(realm))
        .defineLazyProperty(
            "DisposableStack", () -> new DisposableStackApi(realm, false).createClass())
        .defineLazyProperty(
            "AsyncDisposableStack", () -> new DisposableStackApi(realm, true).createClass());
  }

  private JsValue createClass() {
    return HostInterface.define(realm, className)
        .setConstructor(
            call -> call.getThis().withPeer(new Stack(new DisposeCapability(realm), isAsync)))
        .addMembers(this::defineMembers)
        .build();
  }

  private void defineMembers(JsValue prototype) {
    String disposeName = isAsync ? "disposeAsync" : "dispose";
    prototype
        .defineGetter("disposed", call -> getStack(call, "disposed").isDisposed)
        .defineMethod(
            "use",
            call ->
                getPendingStack(call, "use").capability.addResource(call.getArgument(0), isAsync))
        .defineMethod(
            "adopt",
            call -> {
              addCallback(getPendingStack(call, "adopt"), call.getArgument(1), call.getArgument(0));
              return call.getArgument(0);
            })
        .defineVoidMethod(
            "defer", call -> addCallback(getPendingStack(call, "defer"), call.getArgument(0)))
        .defineMethod(
            "move",
            call -> {
              Stack stack = getPendingStack(call, "move");
              stack.isDisposed = true;
              return realm
                  .getValues()
                  .createObject(prototype)
                  .withPeer(new Stack(stack.capability, isAsync));
            })
        .defineMethod(
            disposeName, isAsync ? this::disposeAsync : HostFunctionBody.ofVoid(this::dispose))
        .defineProperty(
            realm.getIntrinsic(isAsync ? "Symbol.asyncDispose" : "Symbol.dispose"),
            prototype.get(disposeName));
  }

  private void addCallback(Stack stack, JsValue callback, Object... arguments) {
    if (!callback.isFunction()) {
      throw realm
          .getErrorHandler()
          .createException("TypeError", callback.toPreview() + " is not a function");
    }
    stack.capability.addDisposer(() -> callback.call(null, arguments), isAsync);
  }

  private void dispose(HostCall call) {
    Stack stack = getStack(call, "dispose");
    if (!stack.isDisposed) {
      stack.isDisposed = true;
      stack.capability.disposeUntilAwait();
      stack.capability.throwIfFailed();
    }
  }

  private JsValue disposeAsync(HostCall call) {
    return PromiseCapability.runRejectingOnThrow(
        realm,
        result -> {
          Stack stack = getStack(call, "disposeAsync");
          DisposeCapability capability =
              stack.isDisposed ? new DisposeCapability(realm) : stack.capability;
          stack.isDisposed = true;
          continueDisposal(capability, result);
        });
  }

  private void continueDisposal(DisposeCapability capability, PromiseCapability result) {
    if (!capability.disposeUntilAwait()) {
      realm
          .getErrorHandler()
          .runCatching(
              () -> {
                capability.throwIfFailed();
                result.resolve(null);
              },
              result::reject);
      return;
    }
    JsValue awaitedValue = capability.getAwaitedValue();
    if (!awaitedValue.isPromise()) {
      PromiseCapability wrapper = realm.getValues().createPromiseCapability();
      wrapper.resolve(awaitedValue);
      awaitedValue = wrapper.promise();
    }
    awaitedValue.onSettled(
        LocalizableText.ofLiteral("disposeAsync"),
        unused -> continueDisposal(capability, result),
        error -> {
          capability.addError(error);
          continueDisposal(capability, result);
        });
  }

  private Stack getStack(HostCall call, String memberName) {
    Stack stack = call.getThis().getPeer(Stack.class);
    if (stack == null || stack.isAsync != isAsync) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              "Method "
                  + className
                  + ".prototype."
                  + memberName
                  + " called on incompatible receiver "
                  + call.getThis().toPreview());
    }
    return stack;
  }

  private Stack getPendingStack(HostCall call, String memberName) {
    Stack stack = getStack(call, memberName);
    if (stack.isDisposed) {
      throw realm
          .getErrorHandler()
          .createException(
              "ReferenceError",
              "Cannot call "
                  + className
                  + ".prototype."
                  + memberName
                  + " on an already-disposed DisposableStack");
    }
    return stack;
  }
}
