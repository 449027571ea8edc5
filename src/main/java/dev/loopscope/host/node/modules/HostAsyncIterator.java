package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** An async iterator whose values are produced by Java code. */
abstract class HostAsyncIterator {
  final NodeEnvironment env;

  /** The unsettled promises returned by {@code next}, oldest first. */
  final Deque<PromiseCapability> pendingRequests = new ArrayDeque<>();

  HostAsyncIterator(NodeEnvironment env) {
    this.env = env;
  }

  /**
   * Settles the pending requests for which a result is available. Called after each new request.
   */
  abstract void processRequests();

  /** Implements {@code return(value)}: stops the source and settles {@code request}. */
  abstract void handleReturn(PromiseCapability request, JsValue value);

  JsValue createIteratorObject() {
    Realm realm = env.getRealm();
    return realm
        .getValues()
        .createObject()
        .defineProperty(
            realm.getIntrinsic("Symbol.asyncIterator"),
            realm.getValues().createUntracedFunction(HostCall::getThis))
        .defineMethod(
            "next",
            call -> {
              PromiseCapability request = realm.getValues().createPromiseCapability();
              pendingRequests.add(request);
              processRequests();
              return request.promise();
            })
        .defineMethod(
            "return",
            call -> {
              PromiseCapability request = realm.getValues().createPromiseCapability();
              handleReturn(request, call.getArgument(0));
              return request.promise();
            });
  }

  void resolveRequest(PromiseCapability request, @Nullable Object value, boolean done) {
    request.resolve(
        env.getRealm().getValues().createObject().set("value", value).set("done", done));
  }

  void resolveAllAsDone() {
    while (!pendingRequests.isEmpty()) {
      resolveRequest(pendingRequests.remove(), null, true);
    }
  }
}
