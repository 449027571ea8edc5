package dev.loopscope.engine;

import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.objects.AsyncGeneratorRequest;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import org.jspecify.annotations.Nullable;

/** Links the card of a new reaction to the promise that it waits on and the one that it settles. */
final class ReactionLinker {
  private final Realm realm;

  ReactionLinker(Realm realm) {
    this.realm = realm;
  }

  /** Returns the promise of the async call or generator request that {@code handler} resumes. */
  static @Nullable Object findAwaitTarget(Object handler) {
    Object owner = GraalInternals.getHiddenProperty(handler, GraalInternals.ASYNC_OWNER_KEY);
    if (owner instanceof JSAsyncGeneratorObject generator) {
      AsyncGeneratorRequest request = generator.getAsyncGeneratorQueue().peekFirst();
      return request == null ? null : request.getPromiseCapability().getPromise();
    }
    return owner instanceof PromiseCapabilityRecord capability ? capability.getPromise() : null;
  }

  /** Returns the id of the settled promise to which {@code reaction} has just been added, or 0. */
  static int getSettledPromiseId(PromiseReactionRecord reaction) {
    PromiseTracker.TrackedPromise derivedPromise =
        PromiseTracker.getTrackedPromise(getDerivedPromise(reaction));
    return derivedPromise == null ? 0 : derivedPromise.parentId;
  }

  /**
   * Creates the card of {@code reaction}, which is being added to {@code promiseId}, and starts
   * tracing the promise that it settles if the snippet can observe that.
   */
  Card createCard(
      ReactionDescriptor descriptor,
      PromiseReactionRecord reaction,
      boolean hasRejectHandler,
      String apiName,
      int promiseId) {
    CallFrame frame = realm.tracer.getTopFrame();
    ReactionType methodType =
        switch (apiName) {
          case "then" -> hasRejectHandler ? ReactionType.THEN_CATCH : ReactionType.THEN;
          case "catch" -> ReactionType.CATCH;
          case "finally" -> ReactionType.FINALLY;
          default -> null;
        };
    boolean isCalledBySnippet =
        frame != null && frame.parent != null && frame.parent.locals != null;
    PromiseTracker tracker = realm.promiseTracker;
    if (methodType != null && (isCalledBySnippet || descriptor.kind() == Card.Kind.REACTION)) {
      return descriptor.createCard(
          realm.getAgent(),
          methodType,
          promiseId,
          tracker.tracePromise(getDerivedPromise(reaction), apiName));
    }
    Object handler = reaction.getHandler() == null ? reaction : reaction.getHandler().callback();
    SourceSpan span = realm.getAgent().getCurrentSpan();
    int targetPromiseId =
        switch (descriptor.type()) {
          case AWAIT ->
              GraalInternals.getHiddenProperty(handler, GraalInternals.ASYNC_OWNER_KEY)
                      instanceof JSAsyncGeneratorObject
                  ? tracker.tracePromise(
                      findAwaitTarget(handler), PromiseKind.HOST, "next", findRequestSpan(frame))
                  : PromiseTracker.getPromiseId(findAwaitTarget(handler));
          case INTERNAL -> PromiseTracker.getPromiseId(findAwaitTarget(handler));
          case COMBINATOR ->
              tracker.tracePromise(frame == null ? null : frame.createdPromise, apiName);
          case ADOPTION ->
              PromiseTracker.getPromiseId(
                  GraalInternals.getHiddenProperty(handler, GraalInternals.PROMISE_KEY));
          case FINALLY ->
              tracker.tracePromise(
                  getDerivedPromise(reaction), PromiseKind.FINALLY, "promise", span);
          case THEN, THEN_CATCH, CATCH ->
              tracker.tracePromise(getDerivedPromise(reaction), apiName);
        };
    ReactionType type =
        descriptor.type() == ReactionType.THEN && hasRejectHandler
            ? ReactionType.THEN_CATCH
            : descriptor.type();
    return descriptor.createCard(realm.getAgent(), type, promiseId, targetPromiseId);
  }

  private static SourceSpan findRequestSpan(@Nullable CallFrame generatorFrame) {
    return generatorFrame == null ? SourceSpan.NONE : generatorFrame.callSite;
  }

  private static @Nullable Object getDerivedPromise(PromiseReactionRecord reaction) {
    return reaction.getCapability() == null ? null : reaction.getCapability().getPromise();
  }
}
