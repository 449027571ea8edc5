package dev.loopscope.engine;

import com.oracle.truffle.js.nodes.promise.NewPromiseCapabilityNode;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import dev.loopscope.engine.inspect.UntracedFunctionFactory;
import dev.loopscope.trace.HostType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates the JavaScript objects, functions, classes and promises that a host exposes. */
public final class ValueFactory {
  private final Realm realm;
  private final HostFunctionFactory functionFactory;

  ValueFactory(Realm realm) {
    this.realm = realm;
    functionFactory = new HostFunctionFactory(realm);
  }

  public JsValue getNull() {
    return realm.wrapGraalValue(Null.instance);
  }

  public JsValue createObject() {
    return realm.wrapGraalValue(JSOrdinary.create(realm.graalRealm.getContext(), realm.graalRealm));
  }

  public JsValue createObject(JsValue prototype) {
    return realm.wrapGraalValue(
        JSOrdinary.createWithPrototype(
            (JSDynamicObject) prototype.raw, realm.graalRealm.getContext()));
  }

  /** Parses {@code json} without recording a frame. */
  public JsValue parseJson(String json) {
    var result = new JsValue[1];
    realm.runUntraced(() -> result[0] = realm.getIntrinsic("JSON.parse").call(null, json));
    return result[0];
  }

  /**
   * Creates a host function. Its frame is labelled {@code qualifiedName}, and its {@code name}
   * property is the last segment of that. MODEL: in Node, where most built-ins are ordinary
   * functions, it accepts {@code new} unless its binding rejects that.
   */
  public JsValue createFunction(String qualifiedName, HostFunctionBody body) {
    return realm.wrapGraalValue(
        functionFactory.createFunction(
            Realm.getLastSegment(qualifiedName),
            FunctionDescriptor.ofBuiltIn(qualifiedName),
            realm.getHostType() == HostType.NODE,
            body));
  }

  /** Creates a host function whose calls record no frame. */
  public JsValue createUntracedFunction(HostFunctionBody body) {
    return realm.wrapGraalValue(functionFactory.createFunction("", null, false, body));
  }

  /** Implements {@link UntracedFunctionFactory}. */
  JSFunctionObject createGuestFunction(UntracedFunctionFactory.Body body) {
    return functionFactory.createFunction(
        "", null, false, call -> body.run(index -> call.getArgument(index).raw));
  }

  /** Creates a function with {@code prototype} that is callable with and without {@code new}. */
  public JsValue createConstructor(String name, JsValue prototype, HostFunctionBody body) {
    JsValue constructor =
        realm.wrapGraalValue(
            functionFactory.createFunction(
                name, FunctionDescriptor.ofBuiltIn("new " + name), true, body));
    prototype.defineProperty("constructor", constructor);
    return constructor.defineProperty("prototype", prototype);
  }

  /**
   * Creates a class that snippets can extend. {@code initializer} attaches the Java peer to the new
   * instance; the caller defines methods on the class's {@code prototype}.
   */
  public JsValue createClass(
      String name, @Nullable JsValue superclass, Consumer<HostCall> initializer) {
    JsValue prototype =
        superclass == null ? createObject() : createObject(superclass.get("prototype"));
    HostFunctionBody body =
        HostFunctionBody.ofVoid(
            call -> {
              if (call.getNewTarget().isUndefined()) {
                String message = "Class constructor " + name + " cannot be invoked without 'new'";
                throw realm.getErrorHandler().createException("TypeError", message);
              }
              initializer.accept(call);
            });
    JsValue constructor =
        createConstructor(name, prototype.defineProperty(Symbol.SYMBOL_TO_STRING_TAG, name), body);
    return superclass == null ? constructor : constructor.withPrototype(superclass);
  }

  public PromiseCapability createPromiseCapability() {
    PromiseCapabilityRecord capability = NewPromiseCapabilityNode.createDefault(realm.graalRealm);
    return new PromiseCapability(
        realm.wrapGraalValue(capability.getPromise()),
        realm.wrapGraalValue(capability.getResolve()),
        realm.wrapGraalValue(capability.getReject()));
  }
}
