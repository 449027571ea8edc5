package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.DistinctOutput;
import dev.loopscope.replay.explore.Exploration;
import dev.loopscope.replay.explore.LineOrder;
import dev.loopscope.replay.explore.OutputExplorer;
import dev.loopscope.replay.explore.Schedule;
import dev.loopscope.replay.explore.SearchLimits;
import dev.loopscope.snippet.FailureRule;
import dev.loopscope.text.ExploreText;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Searches the schedules of the displayed run, and plays the output that the user selects. */
final class ExploreMode {
  private static final int MAX_FAILURE_COUNT = 9_999;

  private final TeachingContext context;
  private final SidePanel panel;
  private final ExplorationView explorationView;
  private final Spinner<Integer> failureSpinner = new Spinner<>(0, MAX_FAILURE_COUNT, 0);
  private final HBox failureRow;
  private @Nullable Replay exploredReplay;

  /** The latest progress of the current search. Each search has its own reference. */
  private AtomicReference<@Nullable Exploration> latestProgress = new AtomicReference<>();

  /** The progress that the panel displays, or null if no search is running. */
  private @Nullable Exploration displayedProgress;

  private ExploreMode(TeachingContext context) {
    this.context = context;
    context.getModeManager().openMode(this);
    panel = new SidePanel(context, ExploreText.TITLE);
    explorationView = new ExplorationView(context, this::watchOutput, this::stopSearch);
    failureRow = createFailureRow();
    panel.setContent(List.of(explorationView));
    context.getSubscriptions().subscribeToLanguage(explorationView::redraw);
  }

  static void openMode(TeachingContext context) {
    context.getSubscriptions().subscribeToRecordedRuns(new ExploreMode(context)::loadReplay);
  }

  private HBox createFailureRow() {
    Label label =
        ControlFactory.createLabel(context.getSession().getLocalizer(), ExploreText.FAIL_FIRST);
    label.setLabelFor(failureSpinner);
    label.setWrapText(true);
    failureSpinner.setId("failure-count");
    failureSpinner.getStyleClass().add(StyleClasses.KEY_CAPTURE_STYLE_CLASS);
    failureSpinner.valueProperty().subscribe((oldCount, count) -> applyFailureCount(count));
    return TeachingNodeFactory.growHorizontally(
        TeachingNodeFactory.createRow(TeachingNodeFactory.growHorizontally(label), failureSpinner));
  }

  private FailureRule findFailureRule() {
    return FailureRule.findInSource(
        context.getSession().getDocument().textProperty().getValue(), FailureRule.ANY_URL);
  }

  private void applyFailureCount(int requestCount) {
    FailureRule rule = findFailureRule();
    if (rule.requestCount() != requestCount) {
      context.getSession().rewriteDirectives(rule.withRequestCount(requestCount)::applyTo);
    }
  }

  /** Starts a search, unless {@code replay} is only another schedule of the explored run. */
  private void loadReplay(Replay replay) {
    explorationView.markDisplayedOutput(DistinctOutput.collectLines(replay));
    if (exploredReplay != null && Schedule.isSameProgram(exploredReplay, replay)) {
      return;
    }
    exploredReplay = replay;
    failureSpinner.getValueFactory().setValue(findFailureRule().requestCount());
    boolean hasRequest =
        failureSpinner.getValue() > 0
            || replay.getJobExecutions().stream()
                .anyMatch(job -> !job.card().fetchDirective().isEmpty());
    if (hasRequest != (failureRow.getParent() != null)) {
      panel.setContent(
          List.of(explorationView), hasRequest ? new Node[] {failureRow} : new Node[0]);
    }
    var progress = new AtomicReference<@Nullable Exploration>();
    latestProgress = progress;
    displayedProgress = null;
    explorationView.clear();
    AnalysisRunner analysisRunner = context.getAnalysisRunner();
    analysisRunner.submitTask(
        () ->
            OutputExplorer.exploreOutputs(
                replay,
                analysisRunner.createRecorder(),
                SearchLimits.EXPLORATION,
                exploration -> publishProgress(progress, exploration)),
        this::finishSearch);
  }

  /** Called on the analysis thread. Coalesces the updates that the JavaFX thread has not taken. */
  private void publishProgress(
      AtomicReference<@Nullable Exploration> progress, Exploration exploration) {
    if (progress.getAndSet(exploration) == null) {
      Platform.runLater(
          () -> {
            if (progress.equals(latestProgress)) {
              displayedProgress = requireNonNull(progress.getAndSet(null));
              explorationView.showExploration(displayedProgress, null);
            }
          });
    }
  }

  private void stopSearch() {
    if (displayedProgress != null) {
      finishSearch(displayedProgress.withStatus(Exploration.Status.CANCELLED));
    }
  }

  /** Cancels the search if it still runs, and shows {@code exploration} with its line order. */
  private void finishSearch(Exploration exploration) {
    latestProgress = new AtomicReference<>();
    displayedProgress = null;
    context
        .getAnalysisRunner()
        .submitTask(
            () -> CompletableFuture.completedFuture(new LineOrder(exploration.outputs())),
            lineOrder -> explorationView.showExploration(exploration, lineOrder));
  }

  private void watchOutput(DistinctOutput output) {
    WindowSession session = context.getSession();
    String source = session.getDocument().textProperty().getValue();
    if (!output.schedule().applyTo(source).equals(source)) {
      session.rewriteDirectives(output.schedule()::applyTo);
    }
    session
        .getRecording()
        .runWhenUpToDate(
            () -> {
              context.getPlayback().seekToStep(0);
              context.getPlayback().play();
            });
  }
}
