package dev.loopscope.view.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.Card.Kind;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange.*;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.TestTraceBuilder;
import dev.loopscope.view.ViewTestBase;
import dev.loopscope.view.theme.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.util.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagramViewTest extends ViewTestBase {
  private DiagramView diagramView;

  /** Shows the diagram at the size that it has in a 1280x720 window. */
  @BeforeEach
  void showDiagramView() throws TimeoutException {
    diagramView = showView(() -> new DiagramView(TextLocalizer.ENGLISH), 820, 480);
  }

  @Test
  void describesCardsOfEveryBrowserPane() {
    showLastStep(TestTraceBuilder.createPopulatedBrowserTrace());
    assertThat(getVisibleTexts(".job-card"))
        .containsExactlyInAnyOrder(
            "Call stack: queueMicrotask(…) · built-in · line 1",
            "Call stack: script · task · line 1",
            "Web APIs: ring · setTimeout · 1000 ms · 750 ms left · line 1",
            "Waiting on a promise: show · then · on #1 load(7) · line 1",
            "Waiting on a promise: save · then · on #1 load(7) · line 1",
            "Waiting on a promise: finish · then · on #2 then(show) · line 1",
            "Microtask queue: resume load · next · await · line 1",
            "Microtask queue: () => console.log('tidy') · queueMicrotask · line 1",
            "Task queue: () => console.log('soon') · setTimeout · 10 ms · timer · due · line 1",
            "Task queue: click on #save · click · input · line 1",
            "Animation frames: draw · next · requestAnimationFrame · line 1",
            "Idle callbacks: tidy · next · requestIdleCallback · line 1");
    assertThat(findVisibleNodes(".marker:group")).hasSize(1);
    assertThat(getVisibleTexts(".segment-label:active")).containsExactly("one task");
  }

  @Test
  void showsAsyncCallersBeneathFrames() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
        async function load(id) { await 0; console.log(id); }
        async function main() { await load(7); }
        main();
        """);
    showStep(replay, replay.getConsoleLines().getFirst().stepIndex(), Duration.ZERO);

    assertThat(getVisibleTexts(".marker:async-caller")).containsExactly("main() · line 2");
    double headingTop =
        findVisibleNodes(".marker:async-heading").getFirst().getBoundsInParent().getMinY();
    assertThat(findVisibleNodes(".job-card"))
        .allSatisfy(
            card -> assertThat(card.getBoundsInParent().getMaxY()).isLessThanOrEqualTo(headingTop));
  }

  @Test
  void showsNodePhasesThreadPoolAndWorkers() {
    showLastStep(TestTraceBuilder.createPopulatedNodeTrace());
    assertThat(getVisibleTexts(".segment-label:active")).containsExactly("poll");
    assertThat(getVisibleTexts(".diagram-pane:active"))
        .containsExactly("Poll · waits 60 ms for the pool", "Worker 1\nbusy");
    assertThat(getVisibleTexts(".diagram-pane"))
        .contains("Kept alive by · 3 pool jobs · 1 worker", "Thread pool · 3");
    assertThat(getVisibleTexts(".marker:idle-thread")).containsExactly("thread 3 is free");
    assertThat(getVisibleTexts(".job-card"))
        .contains(
            "nextTick queue: in nextTick · next · origin · line 1",
            "Waiting for a thread: origin · next · when done: in poolQueue · line 1",
            "Worker 1 · Call stack: work · script · line 1",
            "Worker 1 · Poll: onMessage · message · line 1");
  }

  @ParameterizedTest
  @CsvSource({
    "BROWSER, en, 1",
    "NODE, en, 1",
    "BROWSER, ko, 1",
    "NODE, ko, 1",
    "BROWSER, en, 2",
    "NODE, en, 2"
  })
  void laysOutEachCardInOnePaneWithoutOverlap(HostType host, String language, double zoom) {
    runAndLayout(
        () -> {
          diagramView.setLocalizer(new TextLocalizer(Locale.of(language)));
          Theme.applyZoom(diagramView.getScene(), zoom);
        });
    showLastStep(
        host == HostType.NODE
            ? TestTraceBuilder.createPopulatedNodeTrace()
            : TestTraceBuilder.createPopulatedBrowserTrace());
    List<Bounds> allPaneBounds =
        findVisibleNodes(".diagram-pane").stream().map(ViewTestBase::getSceneBounds).toList();
    List<Bounds> allCardBounds =
        findVisibleNodes(".job-card").stream().map(ViewTestBase::getSceneBounds).toList();
    assertThat(allPaneBounds).allMatch(new BoundingBox(0, 0, 821, 481)::contains);
    assertThat(allCardBounds)
        .isNotEmpty()
        .allSatisfy(
            cardBounds ->
                assertThat(allPaneBounds)
                    .filteredOn(paneBounds -> paneBounds.contains(cardBounds))
                    .hasSize(1));
    for (List<Bounds> boundsList : List.of(allPaneBounds, allCardBounds)) {
      assertThat(boundsList)
          .allSatisfy(
              bounds ->
                  assertThat(boundsList)
                      .filteredOn(otherBounds -> otherBounds.intersects(bounds))
                      .hasSize(1));
    }
    assertThat(findVisibleNodes(".name"))
        .allMatch(nameLabel -> ((Label) nameLabel).getFont().getSize() >= 12);
  }

  @Test
  void enlargesCardsOnZoomWhenSpaceAllows() {
    showLastStep(new TestTraceBuilder(HostType.BROWSER));
    double initialHeight = getSceneBounds(findCardNode("script")).getHeight();
    runAndLayout(() -> Theme.applyZoom(diagramView.getScene(), 1.15));
    assertThat(getSceneBounds(findCardNode("script")).getHeight())
        .isGreaterThan(initialHeight * 1.1);
  }

  @Test
  void showsHeadAndOverflowCountOfLongQueue() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    IntStream.range(0, 10_000)
        .forEach(
            i ->
                trace.addStep(
                    trace.addCard(
                        trace.createCard(Kind.MICROTASK, "job" + i, ""), CardLocation.MICROTASK)));
    showLastStep(trace);
    List<String> cardNames = getVisibleTexts(".job-card.color-scheme-microtask > .name");
    assertThat(cardNames).hasSizeBetween(5, 18).startsWith("job0", "job1", "job2");
    assertThat(getVisibleTexts(".marker:overflow"))
        .containsExactly("+" + UnitConversions.formatCount(10_000 - cardNames.size()) + " more");
  }

  @Test
  void showsTopBottomAndOverflowCountOfDeepStack() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    IntStream.rangeClosed(1, 5_000)
        .forEach(i -> trace.addStep(new FramePushed(trace.createCard(Kind.FUNCTION, "f" + i, ""))));
    showLastStep(trace);
    List<String> cardNames = getVisibleTexts(".job-card > .name");
    assertThat(cardNames).startsWith("f5000", "f4999").endsWith("script");
    assertThat(getVisibleTexts(".marker:overflow"))
        .containsExactly(UnitConversions.formatCount(5_001 - cardNames.size()) + " more frames");
  }

  @Test
  void hidesUnusedPanesWhenRequested() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    showLastStep(
        trace.addStep(
            trace.addCard(trace.createCard(Kind.MICROTASK, "job", ""), CardLocation.MICROTASK)));
    assertThat(getVisibleTexts(".heading"))
        .contains("Web APIs", "Waiting on a promise")
        .doesNotContain("Animation frames");
    runAndLayout(() -> diagramView.setHideUnused(true));
    assertThat(getVisibleTexts(".heading"))
        .contains("Microtask queue")
        .doesNotContain("Web APIs", "Waiting on a promise");
  }

  @Test
  void animatesAwaitFromFrameAndReusesNodeOnResume() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    Card awaitCard = trace.createCard(Kind.AWAIT, "resume load", "await");
    Replay replay =
        trace
            .addStep(new FramePushed(trace.createCard(Kind.FUNCTION, "load", "")))
            .addStep(new FramesPopped(1), trace.addCard(awaitCard, CardLocation.MICROTASK))
            .addStep(new FramesPopped(1), trace.dequeueCard(awaitCard))
            .buildReplay();
    showStep(replay, 1, Duration.ZERO);
    Bounds frameBounds = getSceneBounds(findCardNode(": load"));
    showStep(replay, 2, Duration.hours(1));
    Node cardNode = findCardNode("resume load");
    assertThat(getSceneBounds(cardNode)).isEqualTo(frameBounds);
    assertThat(findVisibleNodes(".motion-path")).hasSize(1);
    showStep(replay, 3, Duration.ZERO);
    assertThat(findCardNode("Call stack: resume load")).isSameAs(cardNode);
  }

  @Test
  void reachesSameStateAfterInterruptedAnimations() {
    Replay replay = TestTraceBuilder.createPopulatedBrowserTrace().buildReplay();
    showStep(replay, 5, Duration.ZERO);
    List<String> expectedState = captureCardLayerState();
    IntStream.range(0, replay.getStepCount())
        .forEach(stepIndex -> showStep(replay, stepIndex, Duration.hours(1)));
    showStep(replay, 5, Duration.ZERO);
    assertThat(captureCardLayerState()).isEqualTo(expectedState);
  }

  @Test
  void showsSourceTooltipOnCardHover() {
    var receivedEvents = new ArrayList<String>();
    runAndLayout(
        () ->
            diagramView.setOnCardHovered(
                card ->
                    receivedEvents.add(
                        card == null
                            ? "none"
                            : TextLocalizer.ENGLISH.localizePlain(card.label()))));
    moveTo(diagramView.localToScreen(5, 5));
    showLastStep(TestTraceBuilder.createPopulatedBrowserTrace());
    moveTo(findCardNode("ring"), org.testfx.robot.Motion.HORIZONTAL_FIRST);
    assertThat(getVisibleTexts(".card-tooltip > .mono"))
        .containsExactly("function ring() {\n  console.log('<b>');\n}");
    runAndLayout(diagramView::clear);
    assertThat(receivedEvents).containsExactly("ring", "none");
    assertThat(findVisibleNodes(".card-tooltip")).isEmpty();
  }

  @Test
  void activatesCardOnClickAndEnterButNotOnActionButton() {
    var receivedEvents = new ArrayList<String>();
    runAndLayout(
        () -> {
          diagramView.setOnCardActivated(
              card -> receivedEvents.add(TextLocalizer.ENGLISH.localizePlain(card.label())));
          diagramView.setCardActionProvider(
              card ->
                  Optional.of(new CardAction("Edit", button -> receivedEvents.add("edit")))
                      .filter(action -> card.kind() == Kind.INPUT));
        });
    showLastStep(TestTraceBuilder.createPopulatedBrowserTrace());
    clickOn(findCardNode("ring")).clickOn(".card-action");
    runAndLayout(findCardNode("draw")::requestFocus);
    push(KeyCode.ENTER);
    assertThat(receivedEvents).containsExactly("ring", "edit", "draw");
  }

  @Test
  void rendersWithoutWindow() {
    Replay replay = TestTraceBuilder.createPopulatedNodeTrace().buildReplay();
    Set<Node> cardNodes =
        callOnFxThread(
            () -> {
              var view = new DiagramView(TextLocalizer.ENGLISH);
              var scene = new Scene(view, 820, 480);
              Theme.LIGHT.applyToScene(scene);
              view.showStep(replay, replay.getSnapshot(2), Duration.ZERO);
              scene.snapshot(null);
              return view.lookupAll(".job-card");
            });
    assertThat(cardNodes)
        .hasSize(2)
        .allMatch(cardNode -> cardNode.getLayoutBounds().getWidth() > 100);
  }

  private void showLastStep(TestTraceBuilder trace) {
    Replay replay = trace.buildReplay();
    showStep(replay, replay.getStepCount() - 1, Duration.ZERO);
  }

  private void showStep(Replay replay, int stepIndex, Duration animationDuration) {
    runAndLayout(
        () -> diagramView.showStep(replay, replay.getSnapshot(stepIndex), animationDuration));
  }

  private Node findCardNode(String accessibleTextFragment) {
    return findVisibleNodes(".job-card").stream()
        .filter(
            cardNode ->
                cardNode.getAccessibleText().contains(accessibleTextFragment)
                    && !cardNode.isMouseTransparent())
        .findFirst()
        .orElseThrow();
  }

  private List<String> captureCardLayerState() {
    var cardLayerNodes = findVisibleNodes(".card-layer > *");
    assertThat(cardLayerNodes).isNotEmpty();
    return cardLayerNodes.stream()
        .map(node -> node.getAccessibleText() + getSceneBounds(node) + node.getOpacity())
        .toList();
  }
}
