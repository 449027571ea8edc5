package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Creates JavaScript functions that are implemented in Java. All of them share three call targets.
 */
final class HostFunctionFactory {
  private static final HiddenKey DEFINITION_KEY = new HiddenKey("host function");
  private static final Map<JSContext, List<CallTarget>> CALL_TARGETS_BY_CONTEXT =
      new ConcurrentHashMap<>();

  private final Realm realm;
  private final List<CallTarget> callTargets;

  /** Shared by the untraced functions, of which the accessors of one interface need hundreds. */
  private final JSFunctionData anonymousFunctionData;

  /**
   * The Java implementation of a function. If {@code callee} is null, its calls have no visible
   * frame.
   */
  record Definition(
      Realm realm,
      @Nullable FunctionDescriptor callee,
      @Nullable BuiltInCost cost,
      HostFunctionBody body) {}

  HostFunctionFactory(Realm realm) {
    this.realm = realm;
    callTargets =
        CALL_TARGETS_BY_CONTEXT.computeIfAbsent(
            realm.graalRealm.getContext(),
            context ->
                Arrays.stream(JSFunctionData.Target.values())
                    .map(
                        invocationType ->
                            (CallTarget)
                                new HostFunctionRootNode(context, invocationType).getCallTarget())
                    .toList());
    anonymousFunctionData = createFunctionData("", false);
  }

  static @Nullable Definition getDefinition(Object function) {
    return (Definition) GraalInternals.getHiddenProperty(function, DEFINITION_KEY);
  }

  static void decorateBody(Object function, UnaryOperator<HostFunctionBody> decorator) {
    Definition definition = getDefinition(function);
    if (definition != null) {
      JSObjectUtil.putHiddenProperty(
          (JSFunctionObject) function,
          DEFINITION_KEY,
          new Definition(
              definition.realm,
              definition.callee,
              definition.cost,
              decorator.apply(definition.body)));
    }
  }

  JSFunctionObject createFunction(
      String name,
      @Nullable FunctionDescriptor callee,
      boolean isConstructor,
      HostFunctionBody body) {
    JSFunctionData functionData =
        callee == null && name.isEmpty() && !isConstructor
            ? anonymousFunctionData
            : createFunctionData(name, isConstructor);
    JSFunctionObject function = JSFunction.create(realm.graalRealm, functionData);
    JSObjectUtil.putHiddenProperty(
        function, DEFINITION_KEY, new Definition(realm, callee, BuiltInCost.find(name), body));
    return function;
  }

  private JSFunctionData createFunctionData(String name, boolean isConstructor) {
    JSContext context = realm.graalRealm.getContext();
    JSFunctionData functionData =
        JSFunctionData.create(
            context, 0, Strings.fromJavaString(name), isConstructor, false, true, true);
    functionData.setCallTarget(callTargets.get(0));
    functionData.setConstructTarget(
        isConstructor ? callTargets.get(1) : context.getNotConstructibleCallTarget());
    functionData.setConstructNewTarget(
        isConstructor ? callTargets.get(2) : context.getNotConstructibleCallTarget());
    return functionData;
  }

  private static final class HostFunctionRootNode extends JavaScriptRootNode {
    private final JSFunctionData.Target invocationType;

    HostFunctionRootNode(JSContext context, JSFunctionData.Target invocationType) {
      super(context.getLanguage(), JSBuiltin.createSourceSection(), null);
      this.invocationType = invocationType;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Object[] frameArguments = frame.getArguments();
      Definition definition =
          requireNonNull(getDefinition(JSArguments.getFunctionObject(frameArguments)));
      Realm realm = definition.realm();
      FunctionDescriptor callee = definition.callee();
      if (callee == null) {
        return invokeBody(definition, frameArguments);
      }
      Object result = null;
      realm.tracer.enterBuiltIn(callee);
      try {
        result = invokeBody(definition, frameArguments);
        if (definition.cost() != null) {
          definition.cost().chargeCall(realm.getAgent().getClock(), frameArguments, result);
        }
        return result;
      } finally {
        realm.tracer.exitBuiltIn(result);
      }
    }

    private Object invokeBody(Definition definition, Object[] frameArguments) {
      Realm realm = definition.realm();
      if (invocationType == JSFunctionData.Target.Call) {
        var call =
            new HostCall(
                realm,
                JSArguments.getThisObject(frameArguments),
                JSArguments.extractUserArguments(frameArguments),
                Undefined.instance);
        return realm.toGraalValue(definition.body().run(call));
      }
      boolean hasExplicitNewTarget = invocationType == JSFunctionData.Target.ConstructNewTarget;
      Object newTarget =
          hasExplicitNewTarget
              ? JSArguments.getNewTarget(frameArguments)
              : JSArguments.getFunctionObject(frameArguments);
      JsValue prototype = realm.wrapGraalValue(newTarget).get("prototype");
      Object thisValue =
          (prototype.isObject()
                  ? realm.getValues().createObject(prototype)
                  : realm.getValues().createObject())
              .raw;
      var call =
          new HostCall(
              realm,
              thisValue,
              JSArguments.extractUserArguments(frameArguments, hasExplicitNewTarget ? 1 : 0),
              newTarget);
      Object result = realm.toGraalValue(definition.body().run(call));
      return JSRuntime.isObject(result) ? result : thisValue;
    }
  }
}
