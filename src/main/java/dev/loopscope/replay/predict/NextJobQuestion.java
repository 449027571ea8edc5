package dev.loopscope.replay.predict;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.replay.explain.OrderExplainer;
import dev.loopscope.replay.explain.OrderExplanation;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.replay.explore.ScheduleSearch;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * A quiz question about a step at which the event loop must select the next job.
 *
 * @param stepIndex the step to pause at, where the stack is empty and the selection is not yet
 *     visible
 * @param options the cards to choose from, in source order
 * @param correctJob the job that the event loop selects
 */
public record NextJobQuestion(
    Replay replay, int stepIndex, List<QueuedCard> options, JobExecution correctJob) {
  private static final int MAX_OPTIONS = 4;
  private static final int MAX_RECORDINGS = 16;

  /** Bounds the cost of finding a question among thousands of cards with the same display key. */
  private static final int MAX_CANDIDATES = 20;

  /**
   * The result of grading a choice.
   *
   * @param explanation why the job that ran preceded the chosen card or, for a correct choice, the
   *     most plausible other option
   */
  public record Grade(boolean isCorrect, OrderExplanation explanation) {}

  /** Returns the first question whose job is dequeued after {@code stepIndex}. */
  public static Optional<NextJobQuestion> findNextQuestion(Replay replay, int stepIndex) {
    List<JobExecution> jobs = replay.getJobExecutions();
    int firstJobIndex =
        Math.max(1, BinarySearch.findPrefix(jobs, JobExecution::stepIndex, stepIndex).size());
    var attemptCountsByKey = new HashMap<List<Object>, Integer>();
    for (int jobIndex = firstJobIndex; jobIndex < jobs.size(); jobIndex++) {
      JobExecution previousJob = jobs.get(jobIndex - 1);
      JobExecution job = jobs.get(jobIndex);
      // Asks only once about consecutive executions of one callback, and skips a callback that
      // repeatedly yields no question.
      List<Object> displayKey = getDisplayKey(job.card());
      boolean shouldSkip =
          displayKey.equals(getDisplayKey(previousJob.card()))
              || attemptCountsByKey.merge(displayKey, 1, Integer::sum) > MAX_CANDIDATES;
      Optional<NextJobQuestion> question =
          shouldSkip ? Optional.empty() : createQuestionForJob(replay, previousJob, job);
      if (question.isPresent()) {
        return question;
      }
    }
    return Optional.empty();
  }

  private static Optional<NextJobQuestion> createQuestionForJob(
      Replay replay, JobExecution previousJob, JobExecution job) {
    int previousEndIndex =
        previousJob.threadId() == job.threadId()
            ? replay.getEndStepIndex(previousJob)
            : job.stepIndex() - 1;
    return createQuestionAt(replay, Math.min(previousEndIndex, job.stepIndex() - 1), job)
        .or(() -> createQuestionAt(replay, job.stepIndex() - 1, job));
  }

  private static Optional<NextJobQuestion> createQuestionAt(
      Replay replay, int stepIndex, JobExecution job) {
    List<ThreadSnapshot> threads = replay.getSnapshot(stepIndex).threads();
    if (job.threadId() >= threads.size()) {
      return Optional.empty();
    }
    ThreadSnapshot thread = threads.get(job.threadId());
    Optional<QueuedCard> correctOption =
        Stream.of(job.card().id(), job.card().parentId())
            .flatMap(
                cardId ->
                    streamCards(thread, Long.MAX_VALUE)
                        .filter(queuedCard -> queuedCard.card().id() == cardId)
                        .limit(1))
            .findFirst();
    if (correctOption.isEmpty()) {
      return Optional.empty();
    }
    var seenDisplayKeys = new HashSet<>(Set.of(getDisplayKey(correctOption.get().card())));
    List<QueuedCard> distractors =
        streamCards(thread, MAX_CANDIDATES)
            .filter(queuedCard -> isPending(replay, queuedCard.card(), job.stepIndex()))
            .sorted(Comparator.comparingInt(queuedCard -> rankDistractor(queuedCard, thread)))
            .filter(queuedCard -> seenDisplayKeys.add(getDisplayKey(queuedCard.card())))
            .limit(MAX_OPTIONS - 1)
            .toList();
    List<QueuedCard> options =
        Stream.concat(correctOption.stream(), distractors.stream())
            .sorted(
                Comparator.<QueuedCard>comparingInt(
                        queuedCard -> queuedCard.card().callSite().start())
                    .thenComparingInt(queuedCard -> queuedCard.card().id()))
            .toList();
    return distractors.stream().anyMatch(NextJobQuestion::runsWithoutFurtherCode)
        ? Optional.of(new NextJobQuestion(replay, stepIndex, options, job))
        : Optional.empty();
  }

  private static Stream<QueuedCard> streamCards(ThreadSnapshot thread, long maxPerLocation) {
    return Stream.of(CardLocation.values())
        .flatMap(
            location -> {
              Iterator<QueuedCard> cardIterator = thread.getCards(location).iterator();
              return Stream.generate(cardIterator::next)
                  .limit(Math.min(maxPerLocation, thread.getCards(location).size()));
            });
  }

  /**
   * Returns whether {@code card} is not a listener and has not been removed by {@code stepIndex}.
   */
  private static boolean isPending(Replay replay, Card card, int stepIndex) {
    return card.kind() != Card.Kind.LISTENER
        && BinarySearch.findPrefix(
                    replay.getCardTransitions(card.id()), CardTransition::stepIndex, stepIndex)
                .getLast()
                .location()
            != null;
  }

  /**
   * Returns the sort rank of a distractor. Cards at the head of their location are the most
   * plausible and rank first.
   */
  private static int rankDistractor(QueuedCard queuedCard, ThreadSnapshot thread) {
    boolean isHead =
        thread.getCards(queuedCard.slot().location()).iterator().next().equals(queuedCard);
    return !runsWithoutFurtherCode(queuedCard) ? 2 : isHead ? 0 : 1;
  }

  /** Returns whether the card will run even if no further code executes. */
  private static boolean runsWithoutFurtherCode(QueuedCard queuedCard) {
    CardLocation location = queuedCard.slot().location();
    return location != CardLocation.WAITING
        && (location != CardLocation.APIS || queuedCard.countdown() != null);
  }

  private static List<Object> getDisplayKey(Card card) {
    return List.of(card.label(), card.origin(), card.getDisplaySpan().toLineLabel());
  }

  /** Returns whether {@code option} represents the job that the event loop selects. */
  public boolean isCorrectOption(Card option) {
    return representsJob(option, correctJob);
  }

  /** Grades {@code chosenCard}. A card that runs next when a race is flipped is also correct. */
  public CompletableFuture<Grade> gradeAnswer(Card chosenCard, ScheduleRecorder recorder) {
    return ScheduleSearch.startSearch(
            replay,
            recorder,
            MAX_RECORDINGS,
            otherReplay -> evaluateReplay(otherReplay, chosenCard))
        .mapResult(searchResult -> createGrade(chosenCard, searchResult));
  }

  /**
   * Evaluates whether {@code otherReplay} selects {@code chosenCard} or, if that is the correct
   * option, whether it selects a different card.
   */
  private ScheduleSearch.Evaluation evaluateReplay(Replay otherReplay, Card chosenCard) {
    List<JobExecution> jobs = otherReplay.getJobExecutions();
    return jobs.stream()
        .skip(BinarySearch.findPrefix(jobs, JobExecution::stepIndex, stepIndex).size())
        .filter(job -> job.threadId() == correctJob.threadId())
        .findFirst()
        .map(
            job ->
                new ScheduleSearch.Evaluation(
                    representsJob(chosenCard, job) != isCorrectOption(chosenCard),
                    0,
                    stepIndex + 1,
                    job.stepIndex()))
        .orElse(ScheduleSearch.Evaluation.UNREACHABLE);
  }

  private Grade createGrade(Card chosenCard, ScheduleSearch.SearchResult searchResult) {
    if (searchResult.evaluation().isMatch()) {
      return new Grade(
          true, OrderExplainer.explainRace(searchResult.findFirstFlippedRace().orElseThrow()));
    }
    Card competingCard =
        !isCorrectOption(chosenCard)
            ? chosenCard
            : options.stream()
                .filter(option -> !isCorrectOption(option.card()) && runsWithoutFurtherCode(option))
                .min(Comparator.comparing(option -> option.countdown() != null))
                .orElseThrow()
                .card();
    return new Grade(
        isCorrectOption(chosenCard),
        new OrderExplainer(replay)
            .explainSelection(correctJob, competingCard)
            .withSearchResult(searchResult));
  }

  private static boolean representsJob(Card option, JobExecution job) {
    return option.id() == job.card().id() || option.id() == job.card().parentId();
  }
}
