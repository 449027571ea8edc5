package dev.loopscope.host.node.core;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import java.util.List;
import java.util.Set;

/**
 * Creates event emitters such as {@code process} without loading the {@code events} module until an
 * emitter method is used.
 */
public final class LazyEmitterFactory {
  private static final Set<String> EMITTER_METHOD_NAMES =
      Set.copyOf(
          NameLists.parseNames(
              """
              addListener emit eventNames getMaxListeners listenerCount listeners off on once
              prependListener prependOnceListener rawListeners removeAllListeners removeListener
              setMaxListeners
              """));

  private final NodeEnvironment env;
  private final JsValue sharedPrototype;

  public LazyEmitterFactory(NodeEnvironment env) {
    this.env = env;
    sharedPrototype = env.getRealm().getValues().createObject();
  }

  public JsValue createEmitter() {
    JsValue emitter = env.getRealm().getValues().createObject(sharedPrototype);
    ProxyFactory.installFallback(
        emitter,
        EMITTER_METHOD_NAMES::contains,
        name -> env.requireBuiltIn("events").get("prototype").get(name));
    return emitter;
  }

  /**
   * Ends the run as unsupported when a listener for one of {@code unsupportedEvents} is added to
   * {@code emitter}.
   */
  public void markEventsUnsupported(
      JsValue emitter, String emitterName, Set<String> unsupportedEvents) {
    for (String methodName : List.of("on", "once", "addListener", "prependListener")) {
      HostFunctionBody guardedMethod =
          call -> {
            if (call.getArgument(0).isString()
                && unsupportedEvents.contains(call.getArgument(0).asString())) {
              throw env.getAgent()
                  .abortAsUnsupported(
                      emitterName + " event '" + call.getArgument(0).asString() + "'");
            }
            return emitter
                .getPrototype()
                .get(methodName)
                .call(call.getThis(), call.getArgumentsFrom(0));
          };
      emitter.defineLazyProperty(
          methodName,
          () ->
              env.getRealm()
                  .getValues()
                  .createFunction(emitterName + "." + methodName, guardedMethod));
    }
  }

  public void setEmitterPrototype(JsValue emitterPrototype) {
    sharedPrototype.withPrototype(emitterPrototype);
  }
}
