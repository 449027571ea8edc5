package dev.loopscope.replay.explain;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.trace.ReactionType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Computes the order that the jobs of one microtask checkpoint would have if some of them took
 * effect at once instead of being queued. A FIFO queue runs the tree of jobs, in which a job's
 * parent is the one that queues it, in breadth-first order.
 */
final class MicrotaskOrderModel {
  /** The code that ran before the checkpoint. */
  private final Node root = new Node(null, 0, 0, 0);

  private final CausalityIndex causalityIndex;
  private final CausalHistory history;
  private final int firstStepIndex;

  /** A job that is absent depends on code that has no card, so its order is unknown. */
  private final Map<Integer, Node> nodesByCardId = new HashMap<>();

  private final Map<Integer, Event> eventsByInlinedCardId = new HashMap<>();
  private final Map<Integer, Event> lastInputsByCombinatorId = new HashMap<>();

  /** A job. Its {@code enqueueIndex} and then its {@code runIndex} order it among its siblings. */
  private static final class Node {
    final @Nullable Node parent;
    final int depth;
    final int enqueueIndex;
    final int runIndex;

    Node(@Nullable Node parent, int depth, int enqueueIndex, int runIndex) {
      this.parent = parent;
      this.depth = depth;
      this.enqueueIndex = enqueueIndex;
      this.runIndex = runIndex;
    }
  }

  /** An instant during the job of {@code node}. */
  private record Event(Node node, int stepIndex) {}

  /** Models {@code jobs}, which are consecutive microtasks in execution order. */
  MicrotaskOrderModel(
      CausalityIndex causalityIndex, List<JobExecution> jobs, Predicate<JobExecution> isInlined) {
    this.causalityIndex = causalityIndex;
    history = CausalHistory.of(causalityIndex.replay);
    firstStepIndex = jobs.getFirst().stepIndex();
    for (JobExecution job : jobs) {
      Event enqueue = findEnqueueEvent(job);
      if (enqueue != null && isInlined.test(job)) {
        eventsByInlinedCardId.put(job.card().id(), enqueue);
        if (job.card().reactionType() == ReactionType.COMBINATOR) {
          lastInputsByCombinatorId.put(job.card().targetPromiseId(), enqueue);
        }
      } else if (enqueue != null) {
        nodesByCardId.put(
            job.card().id(),
            new Node(enqueue.node, enqueue.node.depth + 1, enqueue.stepIndex, job.stepIndex()));
      }
    }
  }

  /** Returns whether {@code job} is known to precede {@code otherJob} in the model. */
  boolean runsBefore(JobExecution job, JobExecution otherJob) {
    Node node = nodesByCardId.get(job.card().id());
    Node otherNode = nodesByCardId.get(otherJob.card().id());
    return node != null && otherNode != null && compareNodes(node, otherNode) < 0;
  }

  /** Returns the last of the events that {@code job} needs, or null if one is unknown. */
  private @Nullable Event findEnqueueEvent(JobExecution job) {
    CardHistory cardHistory = causalityIndex.getHistory(job.card());
    CardTransition enqueue = cardHistory.findEnqueueTransition().orElseThrow();
    var events = new ArrayList<@Nullable Event>();
    events.add(findEvent(enqueue));
    events.add(findEvent(cardHistory.getRegistration()));
    Reaction reaction = history.findReaction(job.card().id()).orElse(null);
    if (reaction != null && reaction.promiseId() != 0) {
      TracePoint settlement = history.getPromise(reaction.promiseId()).settlement();
      if (settlement != null && cardHistory.getRegistration().equals(enqueue)) {
        int stepIndex = Math.min(settlement.stepIndex(), enqueue.stepIndex());
        events.add(findEvent(settlement.jobCardId(), stepIndex));
      }
      events.add(
          lastInputsByCombinatorId.getOrDefault(reaction.targetPromiseId(), new Event(root, 0)));
    }
    Event lastEvent = new Event(root, 0);
    for (Event event : events) {
      if (event == null) {
        return null;
      }
      int order = compareNodes(event.node, lastEvent.node);
      if (order > 0 || (order == 0 && event.stepIndex > lastEvent.stepIndex)) {
        lastEvent = event;
      }
    }
    return lastEvent;
  }

  private @Nullable Event findEvent(CardTransition transition) {
    return findEvent(
        causalityIndex.findRunningJob(transition).map(job -> job.card().id()).orElse(0),
        transition.stepIndex());
  }

  private @Nullable Event findEvent(int jobCardId, int stepIndex) {
    Node node = stepIndex < firstStepIndex ? root : nodesByCardId.get(jobCardId);
    return node == null ? eventsByInlinedCardId.get(jobCardId) : new Event(node, stepIndex);
  }

  private static int compareNodes(Node firstNode, Node secondNode) {
    if (firstNode.depth != secondNode.depth) {
      return Integer.compare(firstNode.depth, secondNode.depth);
    }
    Node first = firstNode;
    Node second = secondNode;
    while (first.parent != null && second.parent != null && first.parent != second.parent) {
      first = first.parent;
      second = second.parent;
    }
    return first.enqueueIndex != second.enqueueIndex
        ? Integer.compare(first.enqueueIndex, second.enqueueIndex)
        : Integer.compare(first.runIndex, second.runIndex);
  }
}
