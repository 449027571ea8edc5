package dev.loopscope.view.diagram;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.DiagramText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.LabelText;
import dev.loopscope.view.diagram.DiagramModel.Marker;
import dev.loopscope.view.diagram.DiagramModel.MarkerKind;
import dev.loopscope.view.diagram.DiagramModel.PaneModel;
import dev.loopscope.view.diagram.DiagramModel.PositionedCard;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Builds a {@link DiagramModel} from a snapshot. It reads only the cards that fit in their panes.
 */
final class DiagramModelBuilder {
  /** The locations of a worker's cards, in approximate execution order. */
  private static final List<CardLocation> WORKER_LOCATIONS =
      List.of(
          CardLocation.NEXT_TICK,
          CardLocation.MICROTASK,
          CardLocation.TASK,
          CardLocation.TIMERS,
          CardLocation.PENDING,
          CardLocation.POLL,
          CardLocation.CHECK,
          CardLocation.CLOSE,
          CardLocation.POOL_QUEUE,
          CardLocation.APIS,
          CardLocation.WAITING);

  private static final double GROUP_MARGIN = 0.14;

  private final CardViewModelFactory viewModelFactory;
  private final TextLocalizer localizer;
  private final StepSnapshot snapshot;
  private final ThreadSnapshot mainThread;
  private final DiagramModel model = new DiagramModel();

  private DiagramModelBuilder(CardViewModelFactory viewModelFactory) {
    this.viewModelFactory = viewModelFactory;
    localizer = viewModelFactory.localizer();
    snapshot = viewModelFactory.snapshot();
    mainThread = snapshot.getMainThread();
  }

  static DiagramModel buildModel(CardViewModelFactory viewModelFactory, DiagramLayout layout) {
    var builder = new DiagramModelBuilder(viewModelFactory);
    layout.getBoundsByLocation().forEach(builder::addPane);
    layout.getKeepAliveBounds().ifPresent(builder::addKeepAlivePane);
    builder.addWorkers(layout.getWorkerBounds());
    return builder.model;
  }

  /** Builds a model whose panes contain no cards. */
  static DiagramModel buildEmptyModel(
      TextLocalizer localizer, HostType host, DiagramLayout layout) {
    var model = new DiagramModel();
    layout
        .getBoundsByLocation()
        .forEach(
            (location, paneBounds) ->
                model
                    .panes()
                    .add(
                        new PaneModel(
                            paneBounds,
                            location,
                            CardViewModelFactory.getPaneTitle(localizer, host, location),
                            "",
                            CardViewModelFactory.getPaneHint(localizer, host, location),
                            false,
                            false)));
    return model;
  }

  private void addPane(CardLocation location, PaneBounds paneBounds) {
    int cardCount =
        switch (location) {
          case STACK -> addStack(paneBounds);
          case POOL -> addThreadPool(paneBounds);
          default -> addQueue(location, paneBounds);
        };
    HostType host = viewModelFactory.replay().getHostType();
    String detail =
        location == CardLocation.POLL && mainThread.getPhase() == LoopPhase.POLL
            ? localizer.localizePlain(mainThread.phaseChange().detail())
            : "";
    String hint =
        detail.isEmpty() ? CardViewModelFactory.getPaneHint(localizer, host, location) : detail;
    boolean hintCovered =
        paneBounds.inlineTitle()
            && (cardCount > 0 || (location == CardLocation.POOL && isThreadPoolUsed()));
    model
        .panes()
        .add(
            new PaneModel(
                paneBounds,
                location,
                CardViewModelFactory.getPaneTitle(localizer, host, location),
                cardCount == 0 ? "" : UnitConversions.formatCount(cardCount),
                hintCovered ? "" : hint,
                !detail.isEmpty(),
                isPaneActive(location)));
  }

  private boolean isPaneActive(CardLocation location) {
    if (DiagramLayout.PHASE_LOCATIONS.contains(location)) {
      return mainThread.getPhase().getId().equals(location.getId());
    }
    return location == mainThread.runningJobQueue()
        && !mainThread.frames().isEmpty()
        && viewModelFactory
            .replay()
            .findCard(mainThread.jobCardId())
            .filter(job -> job.kind() != Card.Kind.SCRIPT)
            .isPresent();
  }

  /**
   * Adds the stack frames and returns the stack depth. On overflow, adds the top frames, an
   * overflow marker and the bottom frame.
   */
  private int addStack(PaneBounds paneBounds) {
    List<FrameSnapshot> frames = mainThread.frames();
    int depth = frames.size();
    int peakDepth = Math.max(depth, paneBounds.peakCardCount());
    CardGrid grid =
        AsyncCallerRows.addRows(
            viewModelFactory,
            CardGrid.createSingleColumn(paneBounds.getContentBounds(), peakDepth),
            peakDepth,
            model.markers());
    int cellCount = Math.min(depth, grid.getCapacity());
    int topFrameCount = depth == cellCount ? depth : Math.max(0, cellCount - 2);
    for (int i = 0; i < topFrameCount; i++) {
      addCard(
          viewModelFactory.createForFrame(frames.get(i), mainThread, i == 0),
          grid.getCellBoundsFromBottom(cellCount - 1 - i));
    }
    if (topFrameCount < depth) {
      addMarker(
          MarkerKind.OVERFLOW,
          grid.getCellBoundsFromBottom(1),
          localizer.getText(
              DiagramText.MORE_FRAMES, UnitConversions.formatCount(depth - topFrameCount - 1)));
      addCard(
          viewModelFactory.createForFrame(frames.get(depth - 1), mainThread, false),
          grid.getCellBoundsFromBottom(0));
    }
    return depth;
  }

  private int addQueue(CardLocation location, PaneBounds paneBounds) {
    Collection<QueuedCard> cards = mainThread.getCards(location);
    CardGrid grid = paneBounds.createGrid(cards.size());
    List<QueuedCard> visibleCards =
        cards.stream().limit(grid.getVisibleCount(cards.size())).toList();
    for (int i = 0; i < visibleCards.size(); i++) {
      addCard(
          viewModelFactory.createForQueuedCard(
              visibleCards.get(i), mainThread, i == 0 && !isHeadDequeuedOutOfOrder(visibleCards)),
          grid.getCellBounds(i));
    }
    addOverflowMarker(grid.getCellBounds(visibleCards.size()), cards.size() - visibleCards.size());
    if (location == CardLocation.WAITING) {
      addGroupMarkers(visibleCards, grid);
    }
    return cards.size();
  }

  /**
   * Returns whether another task in {@code queue} runs before its head. The browser prioritizes
   * task sources, so the oldest task is not always the next.
   */
  private boolean isHeadDequeuedOutOfOrder(List<QueuedCard> queue) {
    int headDequeueStepIndex = getDequeueStepIndex(queue.getFirst());
    return queue.getFirst().slot().location() == CardLocation.TASK
        && queue.stream()
            .anyMatch(otherCard -> getDequeueStepIndex(otherCard) < headDequeueStepIndex);
  }

  private int getDequeueStepIndex(QueuedCard queuedCard) {
    CardTransition lastTransition =
        viewModelFactory.replay().getCardTransitions(queuedCard.card().id()).getLast();
    return lastTransition.location() == CardLocation.STACK
        ? lastTransition.stepIndex()
        : Integer.MAX_VALUE;
  }

  /**
   * Adds a group marker behind each card and its left or upper neighbor, if both wait on the same
   * promise.
   */
  private void addGroupMarkers(List<QueuedCard> cards, CardGrid grid) {
    for (int i = 1; i < cards.size(); i++) {
      int neighborIndex = i % grid.columnCount() == 0 ? i - grid.columnCount() : i - 1;
      if (cards.get(neighborIndex).slot().decodePromiseId()
          == cards.get(i).slot().decodePromiseId()) {
        addMarker(
            MarkerKind.GROUP,
            grid.getCellBounds(neighborIndex)
                .extendTo(grid.getCellBounds(i))
                .withMargin(GROUP_MARGIN),
            "");
      }
    }
  }

  private boolean isThreadPoolUsed() {
    return viewModelFactory.replay().getUsedLocations().contains(CardLocation.POOL);
  }

  /**
   * Adds the thread pool jobs of all threads, because the pool is shared by the process. Returns
   * the job count.
   */
  private int addThreadPool(PaneBounds paneBounds) {
    var jobsByThreadIndex = new TreeMap<Long, CardViewModel>();
    for (ThreadSnapshot thread : snapshot.threads()) {
      thread
          .getCards(CardLocation.POOL)
          .forEach(
              job ->
                  jobsByThreadIndex.put(
                      job.slot().order(),
                      viewModelFactory.createForQueuedCard(job, thread, false)));
    }
    int threadCount = isThreadPoolUsed() ? snapshot.poolThreadCount() : 0;
    CardGrid grid = paneBounds.createGrid(threadCount);
    int visibleCount = grid.getVisibleCount(threadCount);
    for (int threadIndex = 0; threadIndex < visibleCount; threadIndex++) {
      CardViewModel job = jobsByThreadIndex.get((long) threadIndex);
      if (job == null) {
        addMarker(
            MarkerKind.IDLE_THREAD,
            grid.getCellBounds(threadIndex),
            localizer.getText(DiagramText.POOL_IDLE, threadIndex + 1));
      } else {
        addCard(job, grid.getCellBounds(threadIndex));
      }
    }
    if (visibleCount < threadCount) {
      addMarker(
          MarkerKind.OVERFLOW,
          grid.getCellBounds(visibleCount),
          localizer.getText(
              DiagramText.POOL_MORE,
              threadCount - visibleCount,
              jobsByThreadIndex.tailMap((long) visibleCount).size()));
    }
    return jobsByThreadIndex.size();
  }

  private void addKeepAlivePane(PaneBounds paneBounds) {
    String reasons =
        LabelText.joinWithDots(
            mainThread.keepAliveReasons().stream()
                .map(localizer::localizePlain)
                .toArray(String[]::new));
    String fallbackHint =
        localizer.getText(
            mainThread.frames().isEmpty() ? DiagramText.ALIVE_NOTHING : DiagramText.ALIVE_RUNNING);
    model
        .panes()
        .add(
            new PaneModel(
                paneBounds,
                CardLocation.WAITING,
                localizer.getText(DiagramText.TITLE_ALIVE),
                "",
                reasons.isEmpty() ? fallbackHint : reasons,
                !reasons.isEmpty(),
                false));
  }

  /**
   * Adds a pane for each element of {@code workerBounds}. If there are more workers than panes, the
   * last pane displays whichever remaining worker executes the current step.
   */
  private void addWorkers(List<PaneBounds> workerBounds) {
    List<ThreadSnapshot> threads = snapshot.threads();
    for (int threadId = 1; threadId <= workerBounds.size(); threadId++) {
      PaneBounds paneBounds = workerBounds.get(threadId - 1);
      if (threadId >= threads.size()) {
        String title = localizer.getText(DiagramText.WORKER_NAME, threadId);
        model
            .panes()
            .add(
                new PaneModel(
                    paneBounds,
                    CardLocation.WAITING,
                    title,
                    "",
                    localizer.getText(DiagramText.WORKER_NOT_STARTED),
                    false,
                    false));
      } else if (threadId < workerBounds.size()) {
        addWorker(threads.get(threadId), paneBounds, 0);
      } else {
        addWorker(
            threads.get(Math.max(threadId, snapshot.step().threadId())),
            paneBounds,
            threads.size() - 1 - threadId);
      }
    }
  }

  private void addWorker(ThreadSnapshot worker, PaneBounds paneBounds, int hiddenWorkerCount) {
    boolean busy = !worker.frames().isEmpty();
    int cardCount =
        (busy ? 1 : 0)
            + WORKER_LOCATIONS.stream()
                .mapToInt(location -> worker.getCards(location).size())
                .sum();
    CardGrid grid = paneBounds.createGrid(cardCount);
    int visibleCount = grid.getVisibleCount(cardCount);
    List<CardViewModel> cards =
        Stream.concat(
                findTopUserFrame(worker).stream()
                    .map(frame -> viewModelFactory.createForFrame(frame, worker, true)),
                WORKER_LOCATIONS.stream()
                    .flatMap(location -> worker.getCards(location).stream().limit(visibleCount))
                    .map(
                        queuedCard ->
                            viewModelFactory.createForQueuedCard(queuedCard, worker, false)))
            .limit(visibleCount)
            .toList();
    for (int i = 0; i < visibleCount; i++) {
      addCard(cards.get(i), grid.getCellBounds(i));
    }
    addOverflowMarker(grid.getCellBounds(visibleCount), cardCount - visibleCount);
    String name = viewModelFactory.getWorkerName(worker);
    String title =
        hiddenWorkerCount == 0
            ? name
            : localizer.getText(DiagramText.WORKER_OTHERS, name, hiddenWorkerCount);
    String statusText =
        localizer.getText(
            worker.hasEnded()
                ? DiagramText.WORKER_ENDED
                : busy ? DiagramText.WORKER_BUSY : DiagramText.WORKER_IDLE);
    model
        .panes()
        .add(
            new PaneModel(
                paneBounds,
                CardLocation.STACK,
                title + "\n" + statusText,
                "",
                cardCount == 0 ? worker.name() : "",
                false,
                busy));
  }

  /**
   * Returns the topmost frame of {@code worker} that is not a built-in, or else its top frame. A
   * worker's pane fits only one frame.
   */
  private static Optional<FrameSnapshot> findTopUserFrame(ThreadSnapshot worker) {
    return worker.frames().stream()
        .filter(frame -> frame.card().kind() != Card.Kind.BUILT_IN)
        .findFirst()
        .or(() -> worker.frames().stream().findFirst());
  }

  private void addOverflowMarker(EmRect cellBounds, int hiddenCount) {
    if (hiddenCount > 0) {
      addMarker(
          MarkerKind.OVERFLOW,
          cellBounds,
          localizer.getText(DiagramText.MORE, UnitConversions.formatCount(hiddenCount)));
    }
  }

  private void addCard(CardViewModel viewModel, EmRect bounds) {
    model.cards().add(new PositionedCard(viewModel, bounds));
  }

  private void addMarker(MarkerKind kind, EmRect bounds, String text) {
    model.markers().add(new Marker(kind, bounds, text));
  }
}
