package dev.loopscope.engine;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.ReactionType;
import java.util.HashMap;
import java.util.Map;

/** Determines the purpose of a promise reaction from its handler. */
final class ReactionClassifier {

  private final Realm realm;
  private final Map<CallbackKey, ReactionDescriptor> callbackDescriptors = new HashMap<>();

  private record CallbackKey(FunctionDescriptor callee, String apiName) {}

  ReactionClassifier(Realm realm) {
    this.realm = realm;
  }

  /** Returns the name of the API through which a reaction is currently being added. */
  String getCurrentApiName() {
    FunctionDescriptor builtIn = realm.tracer.getCurrentBuiltIn();
    return builtIn == null ? "promise" : builtIn.getApiName();
  }

  ReactionDescriptor classifyReaction(PromiseReactionRecord reaction, String apiName) {
    if (reaction.getHandler() == null) {
      return ReactionDescriptor.ofHidden(
          (reaction.isFulfill() ? CoreText.CARD_PASS_VALUE : CoreText.CARD_PASS_REJECTION)
              .toText());
    }
    Object handler = reaction.getHandler().callback();
    if (realm.wrapGraalValue(handler).getPeer(PromiseJobInterceptor.HostHandlerMarker.class)
        instanceof PromiseJobInterceptor.HostHandlerMarker(var label)) {
      return label == null ? ReactionDescriptor.UNTRACED : ReactionDescriptor.ofHidden(label);
    }
    FunctionDescriptor callee = realm.functionDescriptors.getDescriptor(handler);
    boolean isInternal =
        handler instanceof JSFunctionObject function
            && !JSFunction.isBoundFunction(function)
            && (callee.name().isEmpty()
                || GraalInternals.getHiddenProperty(handler, GraalInternals.PROMISE_KEY) != null);
    return isInternal
        ? classifyInternalHandler((JSFunctionObject) handler, apiName)
        : classifyCallback(callee, apiName);
  }

  /**
   * Returns a cached descriptor, because a long promise chain adds the same {@code callee}
   * repeatedly.
   */
  private ReactionDescriptor classifyCallback(FunctionDescriptor callee, String apiName) {
    return callbackDescriptors.computeIfAbsent(
        new CallbackKey(callee, apiName), key -> createDescriptor(callee, apiName));
  }

  private static ReactionDescriptor createDescriptor(FunctionDescriptor callee, String apiName) {
    boolean isModule = callee.kind() == Card.Kind.MODULE && !callee.isPackageCode();
    return new ReactionDescriptor(
        isModule ? callee.kind() : Card.Kind.REACTION,
        callee.getLabel(),
        LocalizableText.ofLiteral(apiName),
        callee.sourceSpan(),
        callee.name(),
        isModule
            ? ReactionType.INTERNAL
            : apiName.equals("finally") ? ReactionType.FINALLY : ReactionType.THEN);
  }

  private ReactionDescriptor classifyInternalHandler(JSFunctionObject handler, String apiName) {
    if (GraalInternals.getHiddenProperty(handler, GraalInternals.ASYNC_FRAME_KEY)
        instanceof Frame frame) {
      FunctionDescriptor function =
          realm.functionDescriptors.getDescriptor(JSFrameUtil.getFunctionObjectNoCast(frame));
      realm.moduleLinker.onAwait(JSFrameUtil.getFunctionObject(frame).getFunctionData());
      PromiseTracker.TrackedPromise result =
          PromiseTracker.getTrackedPromise(ReactionLinker.findAwaitTarget(handler));
      return new ReactionDescriptor(
          function.isTraced() ? Card.Kind.AWAIT : Card.Kind.MODULE,
          CoreText.CARD_RESUME.withArguments(
              result == null || result.callLabel == null ? function.name() : result.callLabel),
          LocalizableText.ofLiteral("await"),
          function.sourceSpan(),
          function.name(),
          function.isTraced() ? ReactionType.AWAIT : ReactionType.INTERNAL);
    }
    Object onFinally = GraalInternals.getHiddenProperty(handler, JSPromise.PROMISE_ON_FINALLY);
    if (onFinally != null) {
      return classifyCallback(realm.functionDescriptors.getDescriptor(onFinally), apiName);
    }
    if (PromiseTracker.getPromiseKind(apiName) == PromiseKind.COMBINATOR) {
      return ReactionDescriptor.ofHidden(
          CoreText.CARD_COMBINE.withArguments(apiName), ReactionType.COMBINATOR);
    }
    Object targetPromise = GraalInternals.getHiddenProperty(handler, GraalInternals.PROMISE_KEY);
    if (targetPromise != null) {
      return ReactionDescriptor.ofHidden(
          CoreText.CARD_SETTLE.withArguments(
              realm.promiseTracker.tracePromise(
                  targetPromise, PromiseKind.HOST, apiName, realm.getAgent().getCurrentSpan())),
          ReactionType.ADOPTION);
    }
    String rootNodeName = GraalInternals.getRootNodeName(handler);
    if (rootNodeName.contains("Module") || rootNodeName.contains("TopLevelAwait")) {
      return ReactionDescriptor.UNTRACED;
    }
    if (rootNodeName.contains("Async") || rootNodeName.contains("Iterator")) {
      return ReactionDescriptor.ofHidden(CoreText.CARD_ITERATE.withArguments(apiName));
    }
    return apiName.equals("then")
        ? ReactionDescriptor.ofHidden(
            CoreText.CARD_FINALLY.withArguments(apiName), ReactionType.FINALLY)
        : ReactionDescriptor.ofHidden(CoreText.CARD_INTERNAL.withArguments(apiName));
  }
}
