package dev.loopscope.engine;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.loopscope.engine.syntax.PromiseSiteAnalyzer;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.loop.TraceBuffer;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records what the code does with the new promises that its calls produce. A call site is analyzed
 * when it first produces one, and most sites then record nothing.
 */
final class PromiseSiteRecorder {
  /** MODEL: later promises of a site are not recorded, so findings count at most this many. */
  private static final int MAX_PROMISES_PER_SITE = 1000;

  /** The recording state of one call site. */
  static final class Site {
    /** The number of traced promises when the call last started. */
    int promiseCountAtEntry;

    /** 0 until the site is analyzed. */
    private int id;

    private int remainingCount = MAX_PROMISES_PER_SITE;

    /** The state for the results of the call's async callbacks, once it has had any. */
    private @Nullable Site callbackSite;

    private Site getOrCreateCallbackSite() {
      if (callbackSite == null) {
        callbackSite = new Site();
      }
      return callbackSite;
    }
  }

  private final Realm realm;
  private final TraceBuffer traceBuffer;
  private final Map<Source, Optional<PromiseSiteAnalyzer>> analyzersBySource = new HashMap<>();

  PromiseSiteRecorder(Realm realm, TraceBuffer traceBuffer) {
    this.realm = realm;
    this.traceBuffer = traceBuffer;
  }

  /** Keeps the result of the async call in {@code frame} if a built-in made it for the snippet. */
  static void onAsyncCallStarted(CallFrame frame) {
    CallFrame builtIn = frame.jobCard == null ? frame.parent : null;
    CallFrame caller = builtIn == null || builtIn.locals != null ? null : builtIn.parent;
    if (caller != null && caller.locals != null) {
      if (caller.callbackPromiseIds == null) {
        caller.callbackPromiseIds = new ArrayList<>();
      }
      caller.callbackPromiseIds.add(frame.resultPromiseId);
    }
  }

  void onCallEntered(NodeMetadata call) {
    call.promiseSite.promiseCountAtEntry = traceBuffer.getPromiseCount();
  }

  /** Records {@code promise} unless it is older than {@code call} or has members of its own. */
  void onPromiseReturned(NodeMetadata call, CallFrame frame, JSPromiseObject promise) {
    if (call.promiseSite.remainingCount > 0) {
      int promiseId = PromiseTracker.getPromiseId(promise);
      if (promiseId > call.promiseSite.promiseCountAtEntry && isPlainPromise(promise)) {
        recordPromise(call, frame, promiseId, false);
      }
    }
  }

  /** Records the promises that {@code call} or its async callbacks returned. */
  void onCallExited(NodeMetadata call, CallFrame frame, @Nullable Object result) {
    List<Integer> callbackPromiseIds = frame.callbackPromiseIds;
    frame.callbackPromiseIds = null;
    if (callbackPromiseIds != null && !isResultOf(callbackPromiseIds, result)) {
      callbackPromiseIds.forEach(promiseId -> recordPromise(call, frame, promiseId, true));
    } else if (result instanceof JSPromiseObject promise) {
      onPromiseReturned(call, frame, promise);
    }
  }

  /** Returns whether {@code result} is the only callback's promise, as with {@code call}. */
  private static boolean isResultOf(List<Integer> promiseIds, @Nullable Object result) {
    return promiseIds.size() == 1
        && result instanceof JSPromiseObject
        && PromiseTracker.getPromiseId(result) == promiseIds.getFirst();
  }

  private boolean isPlainPromise(JSPromiseObject promise) {
    return promise.getPrototypeOf() == realm.graalRealm.getPromisePrototype()
        && JSObject.ownPropertyKeys(promise).isEmpty();
  }

  private void recordPromise(
      NodeMetadata call, CallFrame frame, int promiseId, boolean isCallbackResult) {
    Site site = isCallbackResult ? call.promiseSite.getOrCreateCallbackSite() : call.promiseSite;
    if (site.id == 0) {
      analyzeSite(site, call, isCallbackResult);
    }
    if (site.remainingCount > 0) {
      site.remainingCount--;
      traceBuffer.addSourceFact(
          new StepChange.PromiseReceived(
              site.id, promiseId, frame.asyncCallId, realm.getAgent().getClock().getNanos()));
    }
  }

  private void analyzeSite(Site site, NodeMetadata call, boolean isCallbackResult) {
    site.id = traceBuffer.allocateSiteId();
    SourceSection section = call.node.getSourceSection();
    Optional<StepChange> description =
        call.span.exists()
            ? analyzersBySource
                .computeIfAbsent(section.getSource(), this::createAnalyzer)
                .map(
                    analyzer ->
                        analyzer.describeCall(site.id, section.getCharEndIndex(), isCallbackResult))
            : Optional.empty();
    description.ifPresentOrElse(traceBuffer::addSourceFact, () -> site.remainingCount = 0);
  }

  private Optional<PromiseSiteAnalyzer> createAnalyzer(Source source) {
    return Optional.ofNullable(SyntaxTree.of(source))
        .filter(tree -> !tree.hasDynamicScope())
        .map(
            tree ->
                new PromiseSiteAnalyzer(
                    tree,
                    (start, end) ->
                        realm.getProgramParser().toSpan(source.createSection(start, end - start))));
  }
}
