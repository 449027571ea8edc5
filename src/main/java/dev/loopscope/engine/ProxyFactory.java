package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.js.runtime.builtins.JSProxy;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSClassProfile;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates proxies whose traps are implemented in Java, and fallback properties on top of them. */
public final class ProxyFactory {
  private ProxyFactory() {}

  /**
   * Calls {@code resolver} for each property that is missing from {@code owner} and its prototypes.
   */
  public static void installFallback(JsValue owner, Function<String, @Nullable JsValue> resolver) {
    installFallback(
        owner, name -> resolver.apply(name) != null, name -> requireNonNull(resolver.apply(name)));
  }

  /**
   * Gives {@code owner} each property that it and its prototypes lack and whose name satisfies
   * {@code hasProperty}. Reading one calls {@code getter}.
   */
  public static void installFallback(
      JsValue owner, Predicate<String> hasProperty, Function<String, JsValue> getter) {
    installFallback(owner, hasProperty, getter, null);
  }

  /** Like the other overload, but assigning one of those properties calls {@code setter}. */
  public static void installFallback(
      JsValue owner,
      Predicate<String> hasProperty,
      Function<String, JsValue> getter,
      @Nullable BiConsumer<String, JsValue> setter) {
    JsValue target = owner.realm.getValues().createObject(owner.getPrototype());
    Predicate<JsValue> isFallbackKey =
        key -> key.isString() && !target.hasProperty(key) && hasProperty.test(key.asString());
    HostFunctionBody hasTrap =
        call -> target.hasProperty(call.getArgument(1)) || isFallbackKey.test(call.getArgument(1));
    HostFunctionBody getTrap =
        call ->
            isFallbackKey.test(call.getArgument(1))
                ? getter.apply(call.getArgument(1).asString())
                : getInheritedProperty(target, call.getArgument(1), call.getArgument(2));
    HostFunctionBody setTrap =
        call -> {
          JsValue key = call.getArgument(1);
          if (setter != null && isFallbackKey.test(key)) {
            setter.accept(key.asString(), call.getArgument(2));
            return true;
          }
          return JSObject.setWithReceiver(
              (JSDynamicObject) target.raw,
              key.raw,
              call.getArgument(2).raw,
              call.getArgument(3).raw,
              false,
              JSClassProfile.getUncached(),
              null);
        };
    owner.withPrototype(
        createProxy(target, Map.of("has", hasTrap, "get", getTrap, "set", setTrap)));
  }

  /** Reads {@code key} of {@code target} as {@code Reflect.get} does, for a proxy's trap. */
  public static Object getInheritedProperty(JsValue target, JsValue key, JsValue receiver) {
    return JSObject.getOrDefault(
        (JSDynamicObject) target.raw, key.raw, receiver.raw, Undefined.instance);
  }

  /** Creates a {@code Proxy} for {@code target} whose {@code traps} are implemented in Java. */
  public static JsValue createProxy(JsValue target, Map<String, HostFunctionBody> traps) {
    return createProxyFactory(target.realm, traps).apply(target);
  }

  /** Returns a factory of proxies that share {@code traps}. */
  public static UnaryOperator<JsValue> createProxyFactory(
      Realm realm, Map<String, HostFunctionBody> traps) {
    JsValue handler = realm.getValues().createObject(realm.getValues().getNull());
    traps.forEach(
        (name, trap) -> handler.set(name, realm.getValues().createUntracedFunction(trap)));
    return target ->
        realm.wrapGraalValue(
            JSProxy.create(
                realm.graalRealm.getContext(),
                realm.graalRealm,
                target.raw,
                (JSDynamicObject) handler.raw));
  }
}
