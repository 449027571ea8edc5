package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.profiles.InlinedBranchProfile;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.PromiseHook;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import com.oracle.truffle.js.runtime.util.SimpleArrayList;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the state of each promise. A promise gets an id and is displayed only once the snippet can
 * observe it; {@code await} and built-in modules create many unobservable promises.
 */
final class PromiseTracker {
  static final String CONSTRUCTOR_NAME = "new Promise";
  private static final String WITH_RESOLVERS_NAME = "Promise.withResolvers";
  private static final Map<String, PromiseKind> KINDS_BY_API_NAME =
      Map.ofEntries(
          Map.entry(CONSTRUCTOR_NAME, PromiseKind.CONSTRUCTOR),
          Map.entry(WITH_RESOLVERS_NAME, PromiseKind.CONSTRUCTOR),
          Map.entry("then", PromiseKind.THEN),
          Map.entry("catch", PromiseKind.CATCH),
          Map.entry("finally", PromiseKind.FINALLY),
          Map.entry("Promise.all", PromiseKind.COMBINATOR),
          Map.entry("Promise.allSettled", PromiseKind.COMBINATOR),
          Map.entry("Promise.any", PromiseKind.COMBINATOR),
          Map.entry("Promise.race", PromiseKind.COMBINATOR),
          Map.entry("Promise.resolve", PromiseKind.RESOLVED),
          Map.entry("Promise.reject", PromiseKind.RESOLVED));
  private static final HiddenKey TRACKED_PROMISE_KEY = new HiddenKey("tracked promise");

  final UnhandledRejectionTracker rejectionTracker;
  final RejectionSourceTracker rejectionSources = new RejectionSourceTracker();
  private final Realm realm;
  private final Agent agent;
  final PromiseJobInterceptor jobInterceptor;
  private final BitSet settledPromiseIds = new BitSet();

  /** Promises that are being resolved. The resolve hook runs before their state changes. */
  private final List<TrackedPromise> resolvingPromises = new ArrayList<>();

  private @Nullable JSPromiseObject lastCreatedPromise;

  /**
   * The recorded state of one promise. It also serves as the promise's list of reject reactions, to
   * intercept each added reaction.
   */
  final class TrackedPromise extends SimpleArrayList<PromiseReactionRecord> {
    final JSPromiseObject promise;
    final Map<Object, Object> asyncContext = agent.getAsyncContext().getStores();
    int promiseId;
    boolean hasExecutor;

    /** The id of the promise whose {@code then} or {@code await} created this one, or 0. */
    int parentId;

    /** The label of the async call whose result this is, if that label shows arguments. */
    @Nullable String callLabel;

    SourceSpan creationSpan = SourceSpan.NONE;
    SourceSpan settlementSpan = SourceSpan.NONE;
    int settlingCardId;

    PromiseState recordedState = PromiseState.PENDING;

    TrackedPromise(JSPromiseObject promise) {
      super(1);
      this.promise = promise;
    }

    /**
     * Intercepts {@code onRejected}. GraalJS calls this only while the promise is pending,
     * immediately after adding the matching fulfill reaction.
     */
    @Override
    public void add(PromiseReactionRecord onRejected, Node node, InlinedBranchProfile profile) {
      super.add(onRejected, node, profile);
      jobInterceptor.onReactionAdded(
          this, promise.getPromiseFulfillReactions().get(size() - 1), onRejected);
    }
  }

  PromiseTracker(Realm realm, Agent agent) {
    this.realm = realm;
    this.agent = agent;
    rejectionTracker = new UnhandledRejectionTracker(realm);
    jobInterceptor = new PromiseJobInterceptor(realm, agent, this);
    realm
        .graalRealm
        .getContext()
        .setPromiseRejectionTracker(realm.graalRealm.getAgent(), rejectionTracker);
  }

  /** Installs the promise hook, which all realms of {@code context} share. */
  static void installHook(JSContext context) {
    context.setPromiseHook(
        (hookType, promise, parent) -> {
          if (hookType == PromiseHook.TYPE_INIT) {
            Realm.getCurrent().promiseTracker.onPromiseCreated((JSPromiseObject) promise, parent);
          } else if (hookType == PromiseHook.TYPE_RESOLVE) {
            Realm.getCurrent().promiseTracker.onPromiseResolving(getTrackedPromise(promise));
          }
        });
  }

  static @Nullable TrackedPromise getTrackedPromise(@Nullable Object promise) {
    return promise == null
        ? null
        : (TrackedPromise) GraalInternals.getHiddenProperty(promise, TRACKED_PROMISE_KEY);
  }

  /** Returns the id of {@code promise}, or 0 if it is not a traced promise. */
  static int getPromiseId(@Nullable Object promise) {
    TrackedPromise trackedPromise = getTrackedPromise(promise);
    return trackedPromise == null ? 0 : trackedPromise.promiseId;
  }

  /** Returns the kind of the promise that the built-in {@code apiName} returns. */
  static PromiseKind getPromiseKind(String apiName) {
    return KINDS_BY_API_NAME.getOrDefault(apiName, PromiseKind.HOST);
  }

  private void onPromiseCreated(JSPromiseObject promise, Object parent) {
    var trackedPromise = new TrackedPromise(promise);
    trackedPromise.parentId = parent instanceof JSPromiseObject ? getPromiseId(parent) : 0;
    JSObjectUtil.putHiddenProperty(promise, TRACKED_PROMISE_KEY, trackedPromise);
    GraalInternals.REJECT_REACTIONS.set(promise, trackedPromise);
    lastCreatedPromise = promise;
    CallFrame frame = realm.tracer.getTopFrame();
    if (frame != null && frame.locals == null && frame.createdPromise == null) {
      frame.createdPromise = promise;
      // This built-in returns its promise inside an object, where onPromiseReturned cannot see it.
      if (frame.callee != null
          && frame.callee.name().equals(WITH_RESOLVERS_NAME)
          && frame.parent != null
          && frame.parent.locals != null) {
        tracePromise(promise, WITH_RESOLVERS_NAME);
      }
    }
  }

  private void onPromiseResolving(@Nullable TrackedPromise trackedPromise) {
    if (trackedPromise == null) {
      return;
    }
    Job runningJob = agent.getJobRunner().getRunningJob();
    trackedPromise.settlingCardId = runningJob == null ? 0 : runningJob.getId();
    // A promise that adopts another keeps the span at which it was resolved with it.
    if (!trackedPromise.settlementSpan.exists()) {
      trackedPromise.settlementSpan =
          realm.tracer.settlementLocator.findSettlementSpan(
              trackedPromise.promiseId, realm.tracer.getTopFrame());
    }
    if (trackedPromise.promiseId > 0) {
      resolvingPromises.add(trackedPromise);
    }
  }

  /** Starts tracing {@code promise}, unless it is already traced, and returns its id. */
  int tracePromise(@Nullable Object promise, String label) {
    return tracePromise(promise, getPromiseKind(label), label, agent.getCurrentSpan());
  }

  int tracePromise(@Nullable Object promise, PromiseKind kind, String label, SourceSpan callSite) {
    TrackedPromise trackedPromise = getTrackedPromise(promise);
    if (trackedPromise != null && trackedPromise.promiseId == 0) {
      CallFrame frame = realm.tracer.getTopFrame();
      trackedPromise.creationSpan = callSite;
      trackedPromise.promiseId =
          agent
              .getTraceBuffer()
              .registerPromise(kind, label, callSite, frame == null ? 0 : frame.asyncCallId);
      if (!JSPromise.isPending(trackedPromise.promise)) {
        resolvingPromises.add(trackedPromise);
      }
    }
    return trackedPromise == null ? 0 : trackedPromise.promiseId;
  }

  /**
   * Traces the promise of an executor or async function, which is created immediately before the
   * body of the function in {@code frame} starts.
   */
  void onFunctionEntered(CallFrame frame) {
    if (lastCreatedPromise == null) {
      return;
    }
    CallFrame caller = frame.parent;
    if (caller != null && caller.callee != null && caller.callee.name().equals(CONSTRUCTOR_NAME)) {
      // An async executor has a promise of its own, which was created last.
      Object promise = frame.isAsyncCall() ? caller.createdPromise : lastCreatedPromise;
      tracePromise(promise, PromiseKind.CONSTRUCTOR, CONSTRUCTOR_NAME, caller.currentSpan);
      requireNonNull(getTrackedPromise(promise)).hasExecutor = true;
    }
    if (frame.isAsyncCall()) {
      traceAsyncCall(frame, requireNonNull(getTrackedPromise(lastCreatedPromise)));
    }
    lastCreatedPromise = null;
  }

  private void traceAsyncCall(CallFrame frame, TrackedPromise result) {
    String label = CallLabelFormatter.formatCall(frame);
    FunctionDescriptor function = requireNonNull(frame.callee);
    result.callLabel = label.equals(function.name() + "()") ? null : label;
    frame.resultPromiseId =
        tracePromise(
            result.promise,
            PromiseKind.ASYNC_CALL,
            label,
            frame.jobCard == null ? frame.callSite : frame.jobCard.callSite());
    frame.asyncCallId = frame.resultPromiseId;
    PromiseSiteRecorder.onAsyncCallStarted(frame);
    CallFrame parent = frame.jobCard == null ? frame.parent : null;
    FunctionDescriptor caller =
        parent == null ? null : parent.callee == null ? parent.hiddenCallee : parent.callee;
    agent
        .getTraceBuffer()
        .registerAsyncCall(
            new StepChange.AsyncCallStarted(
                frame.asyncCallId,
                function.sourceSpan(),
                caller == null || caller.isTraced() ? "" : caller.getApiName(),
                frame.jobCard != null,
                agent.getClock().getNanos()));
  }

  /**
   * Traces a {@code promise} that a built-in returns to the snippet. The constructor is excluded
   * because the engine also calls it internally.
   */
  void onPromiseReturned(JSPromiseObject promise, String builtInName) {
    if (!builtInName.equals(CONSTRUCTOR_NAME)) {
      tracePromise(promise, builtInName);
      recordSettlementStep(false);
    }
  }

  /**
   * Returns the label of a job that calls {@code callback}. A resolving function is named after the
   * call that wraps its promise, such as {@code sleep(200)}, or else after the promise's id.
   */
  LocalizableText getCallbackLabel(Object callback, FunctionDescriptor callee) {
    if (callee.kind() != Card.Kind.BUILT_IN) {
      return callee.getLabel();
    }
    Object promise = GraalInternals.getHiddenProperty(callback, GraalInternals.PROMISE_KEY);
    int promiseId = getPromiseId(promise);
    if (promiseId == 0) {
      return callee.getLabel();
    }
    CallFrame wrapperFrame = callee.name().equals("resolve") ? findWrapperFrame(promiseId) : null;
    return LocalizableText.ofLiteral(
        wrapperFrame == null
            ? callee.name() + " #" + promiseId
            : CallLabelFormatter.formatCall(wrapperFrame));
  }

  /**
   * Returns the named, synchronous function whose {@code new Promise} is creating {@code
   * promiseId}.
   */
  private @Nullable CallFrame findWrapperFrame(int promiseId) {
    CallFrame frame = realm.tracer.getTopFrame();
    while (frame != null && getPromiseId(frame.createdPromise) != promiseId) {
      frame = frame.parent;
    }
    CallFrame caller = frame == null ? null : frame.parent;
    return caller != null
            && caller.locals != null
            && requireNonNull(caller.callee).kind() == Card.Kind.FUNCTION
            && !caller.getFunctionData().isAsync()
            && !CallLabelFormatter.isAnonymous(caller)
        ? caller
        : null;
  }

  boolean isSettled(int promiseId) {
    return promiseId != 0 && settledPromiseIds.get(promiseId);
  }

  void recordAdoption(TrackedPromise trackedPromise, String adoptedLabel) {
    addStateChange(trackedPromise, PromiseState.FOLLOWING, adoptedLabel);
  }

  private void addStateChange(TrackedPromise trackedPromise, PromiseState state, String value) {
    trackedPromise.recordedState = state;
    settledPromiseIds.set(trackedPromise.promiseId, state != PromiseState.FOLLOWING);
    int sourceId =
        state == PromiseState.REJECTED ? rejectionSources.registerRejection(trackedPromise) : 0;
    agent
        .getStepRecorder()
        .addChange(
            new StepChange.PromiseStateChanged(
                trackedPromise.promiseId,
                state,
                value,
                trackedPromise.settlementSpan,
                trackedPromise.settlingCardId,
                sourceId));
  }

  /**
   * Adds to the next step the state changes of the promises that settled since the previous step.
   */
  void recordStateChanges() {
    if (!resolvingPromises.isEmpty()) {
      resolvingPromises.forEach(this::recordStateChange);
      resolvingPromises.removeIf(
          trackedPromise -> trackedPromise.recordedState != PromiseState.PENDING);
    }
  }

  private void recordStateChange(TrackedPromise trackedPromise) {
    PromiseState state =
        JSPromise.isFulfilled(trackedPromise.promise)
            ? PromiseState.FULFILLED
            : PromiseState.REJECTED;
    if (!JSPromise.isPending(trackedPromise.promise) && trackedPromise.recordedState != state) {
      addStateChange(
          trackedPromise,
          state,
          ValueInspector.formatPreview(trackedPromise.promise.getPromiseResult()));
    }
  }

  /**
   * Records a step for a promise that settled with no reactions, which no other step would report.
   */
  void recordSettlementStep(boolean isRejectionOnly) {
    if (resolvingPromises.isEmpty()) {
      return;
    }
    TrackedPromise trackedPromise = resolvingPromises.getLast();
    boolean isRejected = JSPromise.isRejected(trackedPromise.promise);
    if (isRejected || (!isRejectionOnly && JSPromise.isFulfilled(trackedPromise.promise))) {
      LocalizableText caption =
          (isRejected ? CoreText.PROMISE_REJECTED : CoreText.PROMISE_FULFILLED)
              .withArguments(
                  trackedPromise.promiseId,
                  ValueInspector.formatPreview(trackedPromise.promise.getPromiseResult()));
      recordWithResolverFrame(trackedPromise, () -> agent.getStepRecorder().recordStep(caption));
    }
  }

  /**
   * Runs {@code stepAction} with a frame for the {@code resolve} or {@code reject} function, if the
   * snippet called it.
   */
  void recordWithResolverFrame(TrackedPromise trackedPromise, Runnable stepAction) {
    boolean isCalledBySnippet =
        trackedPromise.hasExecutor
            && agent.getCurrentSpan().exists()
            && realm.tracer.isRunningSnippetCode()
            && trackedPromise.recordedState == PromiseState.PENDING;
    if (isCalledBySnippet) {
      realm.tracer.enterBuiltIn(
          FunctionDescriptor.ofBuiltIn(
              JSPromise.isRejected(trackedPromise.promise) ? "reject" : "resolve"));
    }
    stepAction.run();
    if (isCalledBySnippet) {
      realm.tracer.exitBuiltIn(null);
    }
  }

  void onAlreadyResolved(JSDynamicObject promise) {
    TrackedPromise trackedPromise = getTrackedPromise(promise);
    if (trackedPromise != null
        && trackedPromise.hasExecutor
        && realm.tracer.isRunningSnippetCode()) {
      agent
          .getStepRecorder()
          .recordStep(CoreText.PROMISE_ALREADY_SETTLED.withArguments(trackedPromise.promiseId));
    }
  }

  void addHostReactions(
      JsValue promise,
      @Nullable LocalizableText label,
      Consumer<JsValue> onFulfilled,
      Consumer<JsValue> onRejected) {
    Function<Consumer<JsValue>, JsValue> handlerFactory =
        action ->
            realm
                .getValues()
                .createUntracedFunction(
                    HostFunctionBody.ofVoid(call -> action.accept(call.getArgument(0))))
                .withPeer(new PromiseJobInterceptor.HostHandlerMarker(label));
    realm.runUntraced(
        () ->
            realm
                .getIntrinsic("Promise.prototype.then")
                .call(
                    promise, handlerFactory.apply(onFulfilled), handlerFactory.apply(onRejected)));
  }
}
