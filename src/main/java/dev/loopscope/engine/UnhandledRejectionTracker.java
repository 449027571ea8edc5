package dev.loopscope.engine;

import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import dev.loopscope.engine.syntax.PromiseSyntax;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The rejected promises that have no handler. The host decides when to report them. */
public final class UnhandledRejectionTracker implements PromiseRejectionTracker {
  private final Realm realm;
  private final List<JSPromiseObject> unreportedPromises = new ArrayList<>();
  private final Set<JSDynamicObject> reportedPromises =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<SourceSpan, Boolean> isInTryBySpan = new HashMap<>();
  private Consumer<Rejection> rejectionHandledListener = unused -> {};

  /** A promise that was rejected with no handler. */
  public record Rejection(JsValue promise, JsValue reason) {
    /** Returns the async context in which the promise was created. */
    public Map<Object, Object> getAsyncContext() {
      PromiseTracker.TrackedPromise trackedPromise = PromiseTracker.getTrackedPromise(promise.raw);
      return trackedPromise == null ? Map.of() : trackedPromise.asyncContext;
    }

    public boolean isHandled() {
      return ((JSPromiseObject) promise.raw).isHandled();
    }
  }

  UnhandledRejectionTracker(Realm realm) {
    this.realm = realm;
  }

  /**
   * Returns the promises rejected since the previous call that still have no handler, oldest first.
   */
  public List<Rejection> drainUnhandled() {
    if (unreportedPromises.isEmpty()) {
      return List.of();
    }
    List<Rejection> rejections =
        unreportedPromises.stream()
            .filter(promise -> !promise.isHandled())
            .map(this::toRejection)
            .toList();
    unreportedPromises.clear();
    return rejections;
  }

  public void markReported(Rejection rejection) {
    reportedPromises.add((JSDynamicObject) rejection.promise().raw);
    int promiseId = realm.promiseTracker.tracePromise(rejection.promise().raw, "promise");
    if (promiseId != 0) {
      realm.getAgent().getStepRecorder().addChange(new StepChange.RejectionUnhandled(promiseId));
      recordCrossedTryBlocks(rejection);
    }
  }

  private void recordCrossedTryBlocks(Rejection rejection) {
    realm
        .promiseTracker
        .rejectionSources
        .getCreationSpans(rejection.reason().raw)
        .forEach(
            (promiseId, span) -> {
              if (isInTryBySpan.computeIfAbsent(
                  span,
                  unused ->
                      realm
                          .getProgramParser()
                          .loadedSources
                          .testSyntax(span, PromiseSyntax::isInTryBlock))) {
                realm
                    .getAgent()
                    .getStepRecorder()
                    .addChange(new StepChange.RejectionCrossedTry(promiseId));
              }
            });
  }

  /**
   * Sets the {@code listener} to call when a handler is added to a promise that was already
   * reported.
   */
  public void setRejectionHandledListener(Consumer<Rejection> listener) {
    rejectionHandledListener = listener;
  }

  private Rejection toRejection(JSPromiseObject promise) {
    return new Rejection(
        realm.wrapGraalValue(promise), realm.wrapGraalValue(promise.getPromiseResult()));
  }

  @Override
  public void promiseRejected(JSDynamicObject promise, Object reason) {
    realm.getErrorHandler().examineRejectionReason(reason);
    unreportedPromises.add((JSPromiseObject) promise);
  }

  @Override
  public void promiseRejectionHandled(JSDynamicObject promise) {
    if (reportedPromises.remove(promise)) {
      rejectionHandledListener.accept(toRejection((JSPromiseObject) promise));
    }
  }

  @Override
  public void promiseRejectedAfterResolved(JSDynamicObject promise, Object reason) {
    realm.promiseTracker.onAlreadyResolved(promise);
  }

  @Override
  public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {
    realm.promiseTracker.onAlreadyResolved(promise);
  }
}
