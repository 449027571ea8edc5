package dev.loopscope.replay.explain;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.CauseText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows a message from the job that receives it back to the code that posted it. */
final class MessageExplainer {
  private static final int MAX_LISTED_MESSAGES = 4;

  private final CausalityIndex causalityIndex;
  private final Replay replay;

  private record Post(StepChange.MessagePosted change, int stepIndex, int threadId) {}

  /** The posts of a run, by the card of the job that received each. */
  private static final class PostIndex {
    final Map<Integer, Post> postsByCardId = new HashMap<>();
    private final Map<Integer, Post> postsByMessageId = new HashMap<>();
    private final List<StepChange.MessageReceived> receipts = new ArrayList<>();
    private int stepIndex;

    PostIndex(Replay replay) {
      replay.forEachStep(this::addStep);
      receipts.stream()
          .filter(receipt -> postsByMessageId.containsKey(receipt.messageId()))
          .forEach(
              receipt ->
                  postsByCardId.putIfAbsent(
                      receipt.jobCardId(), postsByMessageId.get(receipt.messageId())));
    }

    private void addStep(TraceStep step) {
      for (StepChange change : step.changes()) {
        if (change instanceof StepChange.MessagePosted posted) {
          postsByMessageId.put(posted.messageId(), new Post(posted, stepIndex, step.threadId()));
        } else if (change instanceof StepChange.MessageReceived receipt) {
          receipts.add(receipt);
        }
      }
      stepIndex++;
    }
  }

  MessageExplainer(CausalityIndex causalityIndex) {
    this.causalityIndex = causalityIndex;
    replay = causalityIndex.replay;
  }

  /** Returns the entry for the post of the message that {@code card} receives, if any. */
  Optional<ExplanationEntry> explainPost(Card card) {
    return findPost(card).map(this::createEntry);
  }

  /**
   * Explains lines of two threads, if {@code laterLine} is caused by a message that the thread of
   * {@code earlierLine} posted after printing it.
   */
  Optional<OrderExplanation> explainOrder(ConsoleLine earlierLine, ConsoleLine laterLine) {
    var posts = new ArrayList<Post>();
    Optional<JobExecution> job =
        causalityIndex.findRunningJob(laterLine.stepIndex(), laterLine.threadId());
    while (job.isPresent() && job.get().stepIndex() > earlierLine.stepIndex()) {
      Post post = findPost(job.get().card()).orElse(null);
      if (post == null) {
        job = causalityIndex.streamCausingJobs(job.get(), 0).findFirst();
        continue;
      }
      posts.add(post);
      if (post.threadId() == earlierLine.threadId() && post.stepIndex() > earlierLine.stepIndex()) {
        OrderExplanation explanation =
            OrderExplanation.of(
                SchedulingRule.MESSAGE_ORDER,
                0,
                0,
                laterLine.stepIndex(),
                CardLocation.STACK,
                ExplanationEntry.quoteLine(earlierLine),
                ExplanationEntry.quoteLine(laterLine));
        for (Post listedPost :
            posts.subList(Math.max(0, posts.size() - MAX_LISTED_MESSAGES), posts.size())) {
          explanation = explanation.withLeadingEntry(createEntry(listedPost));
        }
        return Optional.of(explanation);
      }
      int receiptIndex = job.get().stepIndex();
      job = findSender(post).filter(sender -> sender.stepIndex() < receiptIndex);
    }
    return Optional.empty();
  }

  private Optional<Post> findPost(Card card) {
    Card task = card.kind() == Card.Kind.LISTENER ? findDispatchingTask(card).orElse(card) : card;
    return task.kind() == Card.Kind.MESSAGE || task.kind() == Card.Kind.MODULE
        ? Optional.ofNullable(
            replay
                .getOrCreateAnalysis(PostIndex.class, PostIndex::new)
                .postsByCardId
                .get(task.id()))
        : Optional.empty();
  }

  /** Returns the task that calls {@code listener}, which is a job of its own but has no queue. */
  private Optional<Card> findDispatchingTask(Card listener) {
    CardTransition call = causalityIndex.getHistory(listener).transitions().getLast();
    if (call.location() != CardLocation.STACK) {
      return Optional.empty();
    }
    StepChange.PhaseChanged phaseChange = causalityIndex.getPhaseChangeAt(call.stepIndex());
    return causalityIndex
        .streamJobsBackward(call.stepIndex(), call.threadId())
        .filter(
            job ->
                CardHistory.isQueue(job.sourceQueue())
                    && !job.sourceQueue().isDrainedAfterCallback())
        .findFirst()
        .filter(
            job ->
                job.phase() == phaseChange.phase()
                    && causalityIndex.getPhaseChangeAt(job.stepIndex()).iteration()
                        == phaseChange.iteration())
        .map(JobExecution::card);
  }

  private Optional<JobExecution> findSender(Post post) {
    return causalityIndex.findRunningJob(post.stepIndex(), post.threadId());
  }

  private ExplanationEntry createEntry(Post post) {
    LocalizableText thread =
        post.threadId() == 0
            ? CauseText.MAIN_THREAD.toText()
            : CauseText.WORKER_THREAD.withArguments(
                replay.getSnapshot(post.stepIndex()).getActiveThread().name());
    StepChange.MessagePosted change = post.change();
    CauseText key =
        change.isOutput()
            ? CauseText.OUTPUT_POSTED
            : change.span().exists() ? CauseText.POSTED : CauseText.POSTED_WITHOUT_LINE;
    return new ExplanationEntry(
        key.withArguments(thread, change.preview(), change.span().toLineText()),
        post.stepIndex(),
        CardLocation.STACK,
        causalityIndex.getExplainableCardId(
            findSender(post).map(job -> job.card().id()).orElse(0)));
  }
}
