package dev.loopscope.host.binding;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.trace.HostType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares a host API under its name in the {@link ApiTable} of the realm's host. Every real member
 * that is not defined becomes a stub. In the browser, each defined method and constructor also
 * checks its argument count and gets its {@link HostCall#getErrorPrefix}.
 */
public final class HostInterface {
  private final Realm realm;
  private final String name;
  private @Nullable JsValue superclass;
  private Consumer<HostCall> initializer = HostInterface::throwIllegalConstructor;
  private Consumer<JsValue> memberDefiner = prototype -> {};
  private Consumer<JsValue> staticDefiner = constructor -> {};

  private HostInterface(Realm realm, String name) {
    this.realm = realm;
    this.name = name;
  }

  /** Starts the class {@code name}, such as {@code URL} or {@code net.Socket}. */
  public static HostInterface define(Realm realm, String name) {
    return new HostInterface(realm, name);
  }

  /**
   * Declares an existing {@code object}, whose simulated members are all defined, and returns it.
   * It is a module, a namespace, a class, a prototype or the only instance of the class {@code
   * name}. The classes and namespaces that it holds are declared with it, unless they are lazy.
   */
  public static JsValue complete(String name, JsValue object) {
    InterfaceCompleter.of(object.getRealm()).completeObject(name, object);
    return object;
  }

  /**
   * Declares the global object of {@code realm} as {@code Window}, {@code
   * DedicatedWorkerGlobalScope} or Node's {@code globalThis}.
   */
  public static void completeGlobal(Realm realm, String name) {
    InterfaceCompleter.of(realm).completeGlobal(name);
  }

  /** Returns whether a real instance of the class {@code className} has {@code memberName}. */
  public static boolean hasInstanceMember(Realm realm, String className, String memberName) {
    return ApiTable.of(realm.getHostType())
            .findMember(className + ApiTable.PROTOTYPE_SUFFIX, memberName)
        != null;
  }

  /** Returns whether the global object of Chromium or of Node has {@code name}. */
  public static boolean isGlobalOfAnyHost(String name) {
    return ApiTable.of(HostType.NODE).findMember("globalThis", name) != null
        || ApiTable.of(HostType.BROWSER).findMember("Window" + ApiTable.PROTOTYPE_SUFFIX, name)
            != null;
  }

  /** Declares and returns the lazily created global {@code function}. */
  public static JsValue completeGlobalFunction(String name, JsValue function) {
    InterfaceCompleter.of(function.getRealm()).bindGlobalFunction(name, function);
    return function;
  }

  /** Sets the implementation of the event handler attributes that a declaration does not define. */
  public static void setEventHandlerStore(Realm realm, EventHandlerStore store) {
    InterfaceCompleter.of(realm).stubFactory.handlerStore = store;
  }

  public HostInterface setSuperclass(@Nullable JsValue superclass) {
    this.superclass = superclass;
    return this;
  }

  /** Makes the class constructible. {@code initializer} attaches the peer to the new instance. */
  public HostInterface setConstructor(Consumer<HostCall> initializer) {
    this.initializer = initializer;
    return this;
  }

  /** Adds the members that {@code definer} defines on the prototype. */
  public HostInterface addMembers(Consumer<JsValue> definer) {
    memberDefiner = memberDefiner.andThen(definer);
    return this;
  }

  /** Adds the members that {@code definer} defines on the constructor. */
  public HostInterface addStatics(Consumer<JsValue> definer) {
    staticDefiner = staticDefiner.andThen(definer);
    return this;
  }

  /** Returns the constructor. */
  public JsValue build() {
    String className = name.substring(name.lastIndexOf('.') + 1);
    JsValue constructor = realm.getValues().createClass(className, superclass, initializer);
    memberDefiner.accept(constructor.get("prototype"));
    staticDefiner.accept(constructor);
    return complete(name, constructor);
  }

  /** Builds the class and returns an instance of it, without calling the constructor. */
  public JsValue buildInstance() {
    return realm.getValues().createObject(build().get("prototype"));
  }

  /** The constructor of an interface that snippets cannot instantiate. */
  public static void throwIllegalConstructor(HostCall call) {
    Realm realm = call.getThis().getRealm();
    String message = call.getErrorPrefix() + "Illegal constructor";
    throw new HostErrorFactory(realm, realm.getHostType())
        .createError("TypeError", "ERR_ILLEGAL_CONSTRUCTOR", message, message);
  }
}
