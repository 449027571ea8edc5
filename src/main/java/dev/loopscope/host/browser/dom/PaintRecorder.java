package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** Records DOM snapshots and paints in the trace. */
final class PaintRecorder {
  /** MODEL: approximately the time that Chromium takes for a small DOM mutation. */
  private static final long MUTATION_COST_NANOS = UnitConversions.NANOS_PER_MICROSECOND;

  /**
   * The maximum number of mutation steps for one source span in one job. Further mutations record
   * no step, so that loops can be folded.
   */
  private static final int MAX_STEPS_PER_SPAN = 3;

  /**
   * MODEL: after this many snapshot nodes in total, a large page gets a snapshot only periodically
   * and at each paint.
   */
  private static final long SNAPSHOT_NODE_BUDGET = 300_000;

  private final DocumentContext dom;
  private final Agent agent;
  private final Map<SourceSpan, Integer> mutationCountsBySpan = new HashMap<>();
  private @Nullable Job currentJob;
  private @Nullable DomSnapshotNode latestSnapshot;
  private @Nullable DomSnapshotNode paintedSnapshot;
  private long totalSnapshotNodeCount;
  private long changesUntilSnapshot;
  private boolean snapshotStale;
  private boolean needsPaint;
  private long unpaintedMutationCount;

  PaintRecorder(DocumentContext dom) {
    this.dom = dom;
    agent = dom.agent;
    dom.loop.getRenderingScheduler().addHook(RenderingScheduler.Stage.PAINT, this::recordPaint);
  }

  /**
   * Records that the snippet mutated {@code node}. A disconnected node does not invalidate the
   * page.
   */
  void recordMutation(Node node, Supplier<LocalizableText> captionSupplier) {
    if (dom.isConnected(node)) {
      requestRepaint();
      unpaintedMutationCount++;
      if (!Objects.equals(currentJob, agent.getJobRunner().getRunningJob())) {
        currentJob = agent.getJobRunner().getRunningJob();
        mutationCountsBySpan.clear();
      }
      if (mutationCountsBySpan.merge(agent.getCurrentSpan(), 1, Integer::sum)
          <= MAX_STEPS_PER_SPAN) {
        agent.getStepRecorder().recordStep(captionSupplier.get());
      }
    }
    dom.mutationObservers.queueMicrotask();
    agent.getClock().advanceBy(MUTATION_COST_NANOS);
  }

  /** Invalidates the page after a pointer move if a style sheet uses {@code :hover}. */
  void invalidateHoverStyles() {
    if (dom.styleElements.stream()
        .anyMatch(
            styleElement ->
                dom.page.getSubresourceLoader().getStyleText(styleElement).contains(":hover"))) {
      invalidatePage();
    }
  }

  /** Adds a DOM snapshot to the next step. */
  void scheduleSnapshot() {
    agent.getStepRecorder().deferChange(this::takeSnapshot);
  }

  /** Discards all computed styles, after a change to state that selectors match, and repaints. */
  void invalidatePage() {
    dom.invalidateCaches();
    requestRepaint();
  }

  /**
   * Marks the page as changed and schedules a snapshot for the next step, subject to {@code
   * SNAPSHOT_NODE_BUDGET}.
   */
  void requestRepaint() {
    needsPaint = true;
    snapshotStale = true;
    dom.loop.getRenderingScheduler().requestPaint();
    if (--changesUntilSnapshot <= 0 || totalSnapshotNodeCount < SNAPSHOT_NODE_BUDGET) {
      scheduleSnapshot();
    }
  }

  private StepChange takeSnapshot() {
    var snapshotBuilder = new DomSnapshotBuilder(dom);
    DomSnapshotNode body = snapshotBuilder.buildBodySnapshot();
    latestSnapshot = body;
    snapshotStale = false;
    changesUntilSnapshot = snapshotBuilder.getNodeCount();
    totalSnapshotNodeCount += changesUntilSnapshot;
    return new StepChange.PageChanged(body);
  }

  private void recordPaint() {
    if (!needsPaint) {
      return;
    }
    if (snapshotStale) {
      StepChange snapshotChange = takeSnapshot();
      agent.getStepRecorder().deferChange(() -> snapshotChange);
    }
    TextKey captionKeySuffix =
        paintedSnapshot == null
            ? PageText.PAINT_FIRST
            : paintedSnapshot.equals(latestSnapshot)
                    && totalSnapshotNodeCount < SNAPSHOT_NODE_BUDGET
                ? PageText.PAINT_UNCHANGED
                : unpaintedMutationCount > 1 ? PageText.PAINT_MANY : PageText.PAINT_ONE;
    paintedSnapshot = latestSnapshot;
    agent.getStepRecorder().addChange(new StepChange.PagePainted());
    agent
        .getStepRecorder()
        .recordStep(
            captionKeySuffix.withArguments(UnitConversions.formatCount(unpaintedMutationCount)));
    needsPaint = false;
    unpaintedMutationCount = 0;
  }
}
