package dev.loopscope.loop;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the pending changes of one agent, and writes them to the trace as steps. */
public final class StepRecorder {
  private final Agent agent;
  private final List<StepChange> pendingChanges = new ArrayList<>();
  private @Nullable LocalizableText captionOverride;
  private @Nullable Supplier<StepChange> deferredChange;
  private long deferredAtNanos;

  StepRecorder(Agent agent) {
    this.agent = agent;
  }

  /** Adds {@code change} to the next step. */
  public void addChange(StepChange change) {
    pendingChanges.add(change);
  }

  /**
   * Prepends an expensive change to the next step, and calls {@code changeSupplier} only then. A
   * deferred change does not prevent folding, and a later call replaces it.
   */
  public void deferChange(Supplier<StepChange> changeSupplier) {
    deferredChange = changeSupplier;
    deferredAtNanos = agent.getClock().getNanos();
  }

  public boolean hasPendingChanges() {
    return !pendingChanges.isEmpty() || !agent.getTraceBuffer().pendingPromiseCreations.isEmpty();
  }

  int getPendingChangeCount() {
    return pendingChanges.size();
  }

  /** Replaces the caption of the next step with {@code caption}. */
  void overrideNextCaption(LocalizableText caption) {
    captionOverride = caption;
  }

  /**
   * Marks the next step as a race, where the real host has two possible orders. Returns true if a
   * {@code flip} directive selects the alternative order.
   */
  public boolean recordRace(LocalizableText reason) {
    StepChange.RaceDetected race = agent.getTraceBuffer().registerRace(reason);
    addChange(race);
    return race.flipped();
  }

  /** Adds the post of a message to the next step, and returns its id. */
  public int recordMessagePost(String preview, boolean isOutput) {
    int messageId = agent.getTraceBuffer().allocateMessageId();
    addChange(new StepChange.MessagePosted(messageId, preview, agent.getCurrentSpan(), isOutput));
    return messageId;
  }

  /** Adds to the next step that the running job receives {@code messageId}. */
  public void recordMessageReceipt(int messageId) {
    Job job = agent.getJobRunner().getRunningJob();
    if (job != null) {
      addChange(new StepChange.MessageReceived(messageId, job.getId()));
    }
  }

  public void recordStep(LocalizableText caption) {
    recordStep(caption, 0, agent.getCurrentSpan());
  }

  public void recordAnnotatedStep(LocalizableText caption, @Nullable StepAnnotation annotation) {
    SourceSpan span = agent.getCurrentSpan();
    recordStep(caption, 0, span, span, annotation);
  }

  /** Records a step about {@code job}, which {@code caption} can refer to as {@code {card}}. */
  public void recordStep(LocalizableText caption, Job job) {
    if (!job.isUntraced()) {
      recordStep(caption, job.getId(), agent.getCurrentSpan());
    }
  }

  public void recordStep(LocalizableText caption, int cardId, SourceSpan span) {
    recordStep(caption, cardId, span, span, null);
  }

  /**
   * Records a step at the call site of {@code job}, whose frame is already popped. The top frame
   * keeps its span.
   */
  public void recordSuspendStep(LocalizableText caption, Job job) {
    recordStep(caption, job.getId(), job.getCard().callSite(), SourceSpan.NONE, null);
  }

  /** Records a step with the call stack's changes and all pending changes. */
  void recordStep(
      LocalizableText caption,
      int cardId,
      SourceSpan span,
      SourceSpan topFrameSpan,
      @Nullable StepAnnotation annotation) {
    CallStack callStack = agent.getCallStack();
    List<StepChange> createdPromises = agent.getTraceBuffer().pendingPromiseCreations;
    callStack.flushPendingSteps();
    var changes = new ArrayList<StepChange>(pendingChanges.size() + 2);
    callStack.collectChanges(changes);
    changes.addAll(createdPromises);
    changes.addAll(pendingChanges);
    createdPromises.clear();
    pendingChanges.clear();
    appendStep(
        agent.getClock().getNanos(),
        requireNonNullElse(captionOverride, caption),
        cardId,
        span,
        topFrameSpan,
        annotation,
        changes);
    captionOverride = null;
    agent.budgetEnforcer.checkStepLimit();
  }

  /** Appends a step that was buffered at {@code timeNanos}. The pending changes stay pending. */
  public void appendStep(
      long timeNanos,
      LocalizableText caption,
      int cardId,
      SourceSpan span,
      SourceSpan topFrameSpan,
      @Nullable StepAnnotation annotation,
      List<StepChange> changes) {
    List<StepChange> allChanges = changes;
    if (deferredChange != null && timeNanos >= deferredAtNanos) {
      allChanges = Stream.concat(Stream.of(deferredChange.get()), changes.stream()).toList();
      deferredChange = null;
    }
    agent
        .getTraceBuffer()
        .addStep(
            timeNanos, agent.getId(), caption, cardId, span, topFrameSpan, annotation, allChanges);
  }
}
