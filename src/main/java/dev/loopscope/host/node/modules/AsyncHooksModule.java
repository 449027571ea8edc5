package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code async_hooks} module: {@code AsyncLocalStorage} and {@code AsyncResource}, which
 * propagate an async context from a call to its callbacks.
 */
public final class AsyncHooksModule {

  private final NodeEnvironment env;
  private final Realm realm;
  private final Agent agent;

  /**
   * The state of an {@code AsyncLocalStorage}. {@code disable()} replaces {@code key}, which makes
   * all existing stores unreachable.
   */
  private static final class AsyncLocalStoragePeer {
    Object key = new Object();
  }

  private record AsyncResourcePeer(Map<Object, Object> context) {}

  private AsyncHooksModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    agent = env.getAgent();
  }

  public static JsValue createExports(NodeEnvironment env) {
    var asyncHooks = new AsyncHooksModule(env);
    JsValue module =
        env.getRealm()
            .getValues()
            .createObject()
            .set("AsyncLocalStorage", asyncHooks.createAsyncLocalStorageClass())
            .set("AsyncResource", asyncHooks.createAsyncResourceClass());

    return module;
  }

  private JsValue createAsyncLocalStorageClass() {
    JsValue constructor =
        realm
            .getValues()
            .createClass(
                "AsyncLocalStorage",
                null,
                call -> call.getThis().withPeer(new AsyncLocalStoragePeer()));
    constructor
        .get("prototype")
        .defineMethod(
            "getStore",
            call ->
                agent
                    .getAsyncContext()
                    .getStores()
                    .get(call.getPeer(AsyncLocalStoragePeer.class).key))
        .defineMethod(
            "run",
            call ->
                callInContext(
                    copyContextWithStore(call, call.getArgument(0)),
                    call.getArgument(1),
                    null,
                    call.getArgumentsFrom(2)))
        .defineMethod(
            "exit",
            call ->
                callInContext(
                    copyContextWithStore(call, realm.toJsValue(null)),
                    call.getArgument(0),
                    null,
                    call.getArgumentsFrom(1)))
        .defineVoidMethod(
            "enterWith",
            call ->
                agent.getAsyncContext().setStores(copyContextWithStore(call, call.getArgument(0))))
        .defineVoidMethod(
            "disable", call -> call.getPeer(AsyncLocalStoragePeer.class).key = new Object());
    return constructor
        .defineMethod(
            "AsyncLocalStorage.bind",
            call -> bindToContext(agent.getAsyncContext().getStores(), call.getArgument(0)))
        .defineMethod(
            "AsyncLocalStorage.snapshot",
            call -> {
              Map<Object, Object> context = agent.getAsyncContext().getStores();
              return realm
                  .getValues()
                  .createFunction(
                      "runInAsyncScope",
                      innerCall ->
                          callInContext(
                              context,
                              innerCall.getArgument(0),
                              null,
                              innerCall.getArgumentsFrom(1)));
            });
  }

  private JsValue createAsyncResourceClass() {
    JsValue constructor =
        realm
            .getValues()
            .createClass(
                "AsyncResource",
                null,
                call ->
                    call.getThis()
                        .withPeer(new AsyncResourcePeer(agent.getAsyncContext().getStores())));
    constructor
        .get("prototype")
        .defineMethod(
            "runInAsyncScope",
            call ->
                callInContext(
                    call.getPeer(AsyncResourcePeer.class).context,
                    call.getArgument(0),
                    call.getArgument(1),
                    call.getArgumentsFrom(2)))
        .defineMethod(
            "bind",
            call ->
                bindToContext(call.getPeer(AsyncResourcePeer.class).context, call.getArgument(0)))
        // emitDestroy only notifies async hooks, and createHook is unsupported.
        .defineMethod("emitDestroy", HostCall::getThis);

    return constructor.defineMethod(
        "AsyncResource.bind",
        call -> bindToContext(agent.getAsyncContext().getStores(), call.getArgument(0)));
  }

  private Map<Object, Object> copyContextWithStore(HostCall call, JsValue store) {
    var context = new HashMap<>(agent.getAsyncContext().getStores());
    context.put(call.getPeer(AsyncLocalStoragePeer.class).key, store);
    return context;
  }

  private JsValue bindToContext(Map<Object, Object> context, JsValue function) {
    env.getErrorFactory().validateFunction(function, "fn");
    return realm
        .getValues()
        .createFunction(
            "bound",
            call -> callInContext(context, function, call.getThis(), call.getArgumentsFrom(0)));
  }

  private JsValue callInContext(
      Map<Object, Object> context,
      JsValue function,
      @Nullable JsValue thisValue,
      Object[] arguments) {
    return new AsyncContextSnapshot(agent, context).callFunction(function, thisValue, arguments);
  }
}
