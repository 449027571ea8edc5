package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Redirects GraalJS's promise jobs to the Java event loop and keeps one card per reaction from
 * registration to completion.
 */
final class PromiseJobInterceptor {
  private final Realm realm;
  private final Agent agent;
  private final PromiseTracker promiseTracker;
  private final ReactionClassifier classifier;
  private final ReactionLinker linker;

  /**
   * Maps the fulfill and the reject record of a reaction to the same entry. The job that runs a
   * reaction references the same record instance.
   */
  private final IdentityHashMap<PromiseReactionRecord, PendingReaction> pendingReactions =
      new IdentityHashMap<>();

  /** Marks a handler as host-defined. If {@code label} is null, its job has no card. */
  record HostHandlerMarker(@Nullable LocalizableText label) {}

  private final class PendingReaction {
    final PromiseTracker.TrackedPromise trackedPromise;
    final List<PromiseReactionRecord> reactionPair;
    final String apiName = classifier.getCurrentApiName();
    final ReactionDescriptor descriptor;
    final Job job;
    @Nullable JSFunctionObject jobFunction;

    PendingReaction(
        PromiseTracker.TrackedPromise trackedPromise,
        PromiseReactionRecord onFulfilled,
        PromiseReactionRecord onRejected) {
      this.trackedPromise = trackedPromise;
      reactionPair = List.of(onFulfilled, onRejected);
      PromiseReactionRecord reaction = onFulfilled.getHandler() == null ? onRejected : onFulfilled;
      descriptor = classifier.classifyReaction(reaction, apiName);
      int promiseId =
          descriptor.isUntraced()
              ? trackedPromise.promiseId
              : promiseTracker.tracePromise(
                  trackedPromise.promise, PromiseKind.HOST, apiName, agent.getCurrentSpan());
      job =
          createJob(
              descriptor,
              reaction,
              onRejected.getHandler() != null,
              apiName,
              promiseId,
              () -> runReaction(requireNonNull(jobFunction)));
    }
  }

  PromiseJobInterceptor(Realm realm, Agent agent, PromiseTracker promiseTracker) {
    this.realm = realm;
    this.agent = agent;
    this.promiseTracker = promiseTracker;
    classifier = new ReactionClassifier(realm);
    linker = new ReactionLinker(realm);
    GraalInternals.JOB_QUEUE.set(
        realm.graalRealm.getAgent(),
        new ArrayDeque<JSFunctionObject>() {
          @Override
          public void push(JSFunctionObject jobFunction) {
            enqueuePromiseJob(jobFunction);
          }
        });
  }

  void onReactionAdded(
      PromiseTracker.TrackedPromise trackedPromise,
      PromiseReactionRecord onFulfilled,
      PromiseReactionRecord onRejected) {
    var pending = new PendingReaction(trackedPromise, onFulfilled, onRejected);
    pending.reactionPair.forEach(reaction -> pendingReactions.put(reaction, pending));
    if (!pending.descriptor.isUntraced()) {
      int promiseId = trackedPromise.promiseId;
      pending.job.moveTo(CardSlot.ofPromiseReaction(promiseId, pending.job.getId()));
      recordReactionStep(
          pending.job, pending.descriptor, getWaitingCaption(pending.descriptor.kind()), promiseId);
    }
  }

  /** Maps the card of each waiting reaction, oldest first, to the creation span of its promise. */
  Map<Card, SourceSpan> getPromiseSitesOfWaitingCards() {
    var sitesByCard = new TreeMap<Card, SourceSpan>(Comparator.comparingInt(Card::id));
    for (PendingReaction pending : pendingReactions.values()) {
      if (!pending.job.isUntraced()) {
        sitesByCard.put(pending.job.getCard(), pending.trackedPromise.creationSpan);
      }
    }
    return sitesByCard;
  }

  private void enqueuePromiseJob(JSFunctionObject jobFunction) {
    if (!(GraalInternals.getHiddenProperty(jobFunction, GraalInternals.REACTION_KEY)
        instanceof PromiseReactionRecord reaction)) {
      enqueueResolveThenableJob(jobFunction);
      return;
    }
    if (reaction.isReject()) {
      realm
          .getErrorHandler()
          .examineRejectionReason(
              requireNonNull(
                  GraalInternals.getHiddenProperty(jobFunction, GraalInternals.ARGUMENT_KEY)));
    }
    PendingReaction pending = pendingReactions.get(reaction);
    if (pending != null) {
      pending.reactionPair.forEach(pendingReactions::remove);
      pending.jobFunction = jobFunction;
      enqueuePendingReaction(pending, reaction, jobFunction);
    } else {
      String apiName = classifier.getCurrentApiName();
      ReactionDescriptor descriptor = classifier.classifyReaction(reaction, apiName);
      Job queuedJob =
          createJob(
              descriptor,
              reaction,
              reaction.isReject() && reaction.getHandler() != null,
              apiName,
              ReactionLinker.getSettledPromiseId(reaction),
              () -> runReaction(jobFunction));
      agent.getMicrotaskQueue().add(queuedJob);
      TextKey captionKey =
          reaction.getHandler() != null
              ? getQueuedCaption(descriptor.kind())
              : reaction.isFulfill() ? CoreText.HIDDEN_SKIPPED_CATCH : CoreText.HIDDEN_SKIPPED_THEN;
      recordReactionStep(queuedJob, descriptor, captionKey, 0);
    }
  }

  private void enqueuePendingReaction(
      PendingReaction pending, PromiseReactionRecord reaction, JSFunctionObject jobFunction) {
    ReactionDescriptor descriptor = classifier.classifyReaction(reaction, pending.apiName);
    TextKey captionKey =
        reaction.isFulfill()
            ? CoreText.REACTION_QUEUED_FULFILLED
            : CoreText.REACTION_QUEUED_REJECTED;
    Job job = pending.job;
    if (!descriptor.label().equals(pending.descriptor.label())
        || !descriptor.sourceSpan().equals(pending.descriptor.sourceSpan())) {
      job.removeCard();
      job =
          job.createSuccessor(
              descriptor.kind(),
              descriptor.label(),
              descriptor.origin(),
              descriptor.sourceSpan(),
              () -> runReaction(jobFunction));
      if (reaction.getHandler() == null) {
        captionKey =
            reaction.isFulfill()
                ? CoreText.REACTION_SKIPPED_FULFILLED
                : CoreText.REACTION_SKIPPED_REJECTED;
      }
    }
    agent.getMicrotaskQueue().add(job);
    Job queuedJob = job;
    LocalizableText caption =
        captionKey.withArguments(
            pending.trackedPromise.promiseId,
            ValueInspector.formatPreview(pending.trackedPromise.promise.getPromiseResult()),
            pending.job.getId());
    promiseTracker.recordWithResolverFrame(
        pending.trackedPromise, () -> agent.getStepRecorder().recordStep(caption, queuedJob));
  }

  // https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob
  private void enqueueResolveThenableJob(JSFunctionObject jobFunction) {
    Object promise = GraalInternals.getHiddenProperty(jobFunction, GraalInternals.PROMISE_KEY);
    int promiseId = promiseTracker.tracePromise(promise, classifier.getCurrentApiName());
    Object thenable =
        requireNonNull(GraalInternals.getHiddenProperty(jobFunction, GraalInternals.THENABLE_KEY));
    int thenableId = promiseTracker.tracePromise(thenable, "promise");
    LocalizableText label =
        thenableId == 0
            ? CoreText.CARD_ADOPT_THENABLE.toText()
            : CoreText.CARD_ADOPT.withArguments(thenableId);
    Job adoptionJob =
        agent.createJob(
            ReactionDescriptor.ofHidden(label).createCard(agent, null, 0, promiseId),
            () -> runJobFunction(jobFunction));
    agent.getMicrotaskQueue().add(adoptionJob);
    PromiseTracker.TrackedPromise trackedPromise = PromiseTracker.getTrackedPromise(promise);
    if (trackedPromise != null) {
      promiseTracker.recordAdoption(
          trackedPromise,
          thenableId == 0 ? ValueInspector.formatPreview(thenable) : "#" + thenableId);
    }
    agent
        .getStepRecorder()
        .recordStep(
            (thenableId == 0 ? CoreText.ADOPT_THENABLE : CoreText.ADOPT)
                .withArguments(promiseId, thenableId),
            adoptionJob);
  }

  private Job createJob(
      ReactionDescriptor descriptor,
      PromiseReactionRecord reaction,
      boolean hasRejectHandler,
      String apiName,
      int promiseId,
      Runnable action) {
    if (!descriptor.isUntraced()) {
      return agent.createJob(
          linker.createCard(descriptor, reaction, hasRejectHandler, apiName, promiseId), action);
    }
    if (promiseId != 0) {
      agent.getStepRecorder().addChange(new StepChange.PromiseHandled(promiseId));
    }
    return agent.createUntracedJob(action);
  }

  private void runReaction(JSFunctionObject jobFunction) {
    Job job = agent.getJobRunner().getRunningJob();
    if (job != null) {
      promiseTracker.rejectionSources.onReactionStarted(
          job.getCard(),
          GraalInternals.getHiddenProperty(jobFunction, GraalInternals.ARGUMENT_KEY));
    }
    runJobFunction(jobFunction);
  }

  private void recordReactionStep(
      Job job, ReactionDescriptor descriptor, TextKey captionKey, int promiseId) {
    if (descriptor.kind() == Card.Kind.AWAIT) {
      realm.tracer.setSuspendAction(
          job.getId(),
          () ->
              agent
                  .getStepRecorder()
                  .recordSuspendStep(
                      captionKey.withArguments(descriptor.functionName(), promiseId), job));
    } else {
      agent.getStepRecorder().recordStep(captionKey.withArguments(promiseId), job);
    }
  }

  private static void runJobFunction(JSFunctionObject jobFunction) {
    JSFunction.call(jobFunction, Undefined.instance, JSArguments.EMPTY_ARGUMENTS_ARRAY);
  }

  private static TextKey getQueuedCaption(Card.Kind kind) {
    return switch (kind) {
      case AWAIT -> CoreText.AWAIT_QUEUED;
      case REACTION -> CoreText.THEN_QUEUED;
      default -> CoreText.HIDDEN_QUEUED;
    };
  }

  private static TextKey getWaitingCaption(Card.Kind kind) {
    return switch (kind) {
      case AWAIT -> CoreText.AWAIT_WAITS;
      case REACTION -> CoreText.THEN_WAITS;
      default -> CoreText.HIDDEN_WAITS;
    };
  }
}
