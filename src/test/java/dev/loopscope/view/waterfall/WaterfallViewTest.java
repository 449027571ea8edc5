package dev.loopscope.view.waterfall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.ViewTestBase;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class WaterfallViewTest extends ViewTestBase {
  private static final String SEQUENTIAL_LOADS =
      """
      async function load(id) { await new Promise(resolve => setTimeout(resolve, id * 100)); return id; }
      async function main() { await load(1); await load(2); }
      main();
      """;

  private WaterfallView view;
  private Replay replay;
  private int stepIndex;

  @Test
  void drawsBarsOnLinearTimeAxis() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);

    List<Bounds> bars = getHostBars();
    assertThat(bars).hasSize(2);
    assertThat(bars.get(1).getMinX()).isCloseTo(bars.get(0).getMaxX(), within(1.5));
    assertThat(bars.get(1).getWidth()).isCloseTo(2 * bars.get(0).getWidth(), within(3.0));
    assertThat(getTexts(".tick-label")).contains("0 ms", "100 ms", "300 ms");
  }

  @Test
  void dimsUnplayedRowsAndHidesTheirResults() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);
    assertThat(getTexts(".row-outcome")).contains("✓ 1", "✓ 2");

    runAndLayout(() -> seekToStep(0));

    assertThat(getTexts(".row-outcome")).isEmpty();
    assertThat(findVisibleNodes(".bar.host")).isNotEmpty().allMatch(bar -> bar.getOpacity() < 0.5);
  }

  @Test
  void clickOnNameSeeksToEndAndShowsWaker() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);

    clickOn(findName("load(1)"));

    assertThat(replay.getStep(stepIndex).timeNanos() / UnitConversions.NANOS_PER_MILLISECOND)
        .isEqualTo(100);
    assertThat(getTexts(".row-outcome")).contains("✓ 1").doesNotContain("✓ 2");
    assertThat(getVisibleTexts(".row-description"))
        .singleElement()
        .asString()
        .contains("setTimeout · 100 ms woke it");
    assertThat(findVisibleNodes(".wake-link")).hasSize(1);
    assertThat(findVisibleNodes(".awaited-row")).hasSize(1);
  }

  @Test
  void clickOnTrackSeeksToLastStepBeforeThatTime() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);

    clickOn(findVisibleNodes(".bar.host").get(1));

    assertThat(UnitConversions.toMillis(replay.getStep(stepIndex).timeNanos())).isLessThan(200);
    assertThat(UnitConversions.toMillis(replay.getStep(stepIndex + 1).timeNanos()))
        .isGreaterThan(200);
  }

  @Test
  void keysSelectCollapseAndSeek() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);
    runAndLayout(() -> seekToStep(0));
    runAndLayout(view::requestFocus);

    type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.X, KeyCode.ENTER);

    assertThat(getTexts(".row-name")).hasSize(2).endsWith("main()");
    assertThat(getTexts(".row-detail")).containsExactly("+4");
    assertThat(callOnFxThread(view::getAccessibleText))
        .startsWith("main() started at 0 ms and ended at 300 ms.")
        .endsWith("Collapsed. Row 2 of 6, level 2.");
  }

  @Test
  void zoomsPansAndFits() throws TimeoutException {
    showLastStep(SEQUENTIAL_LOADS);
    List<Bounds> initialBars = getHostBars();

    runAndLayout(() -> view.zoom(4));
    assertThat(getTexts(".tick-label")).contains("300 ms").doesNotContain("0 ms");
    runAndLayout(() -> view.pan(-1e6));
    assertThat(getTexts(".tick-label")).contains("0 ms").doesNotContain("300 ms");
    runAndLayout(view::resetAxis);
    assertThat(getHostBars()).isEqualTo(initialBars);
  }

  @Test
  void usesStepAxisForRunWithNoVirtualTime() throws TimeoutException {
    showLastStep("queueMicrotask(() => {}); queueMicrotask(() => {});");

    assertThat(getTexts(".tick-label")).startsWith("step 1");
    assertThat(findVisibleNodes(".bar.running").stream().map(bar -> getSceneBounds(bar).getMinX()))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }

  @Test
  void createsNodesOnlyForVisibleRowsAndFollowsPlayhead() throws TimeoutException {
    showLastStep("for (let i = 1; i <= 2000; i++) setTimeout(() => {}, i);");

    assertThat(getTexts(".row-name")).endsWith("setTimeout · 2000 ms");
    runAndLayout(() -> view.scrollBy(-1000));
    assertThat(getTexts(".row-name")).endsWith("setTimeout · 1000 ms");
    assertThat(callOnFxThread(() -> view.lookupAll("*").size())).isLessThan(400);
  }

  @Test
  void mergesRangesThatShareAPixel() throws TimeoutException {
    showLastStep("async function poll() { for (let i = 0; i < 3000; i++) await null; } poll();");

    assertThat(findVisibleNodes(".bar")).hasSizeBetween(2, 10);
  }

  private void showLastStep(String source) throws TimeoutException {
    replay = TestRecorder.recordInBrowser(source);
    view = showView(() -> new WaterfallView(TextLocalizer.ENGLISH), 800, 480);
    runAndLayout(
        () -> {
          view.setWaterfall(Waterfall.of(replay));
          view.setOnSeek(this::seekToStep);
          seekToStep(replay.getStepCount() - 1);
        });
  }

  private void seekToStep(int newStepIndex) {
    stepIndex = newStepIndex;
    view.showStep(replay.getSnapshot(stepIndex));
  }

  private List<Bounds> getHostBars() {
    return findVisibleNodes(".bar.host").stream().map(ViewTestBase::getSceneBounds).toList();
  }

  private Node findName(String name) {
    return findVisibleNodes(".row-name").get(getTexts(".row-name").indexOf(name));
  }

  private List<String> getTexts(String selector) {
    runAndLayout(() -> {});
    return findVisibleNodes(selector).stream().map(node -> ((Text) node).getText()).toList();
  }
}
