package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.RunResult;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageTraceTest {
  private static final String TWO_LISTENERS_TEMPLATE =
      """
      <div id="frame"><button id="go">Go</button></div>
      <script>
        go.addEventListener('click', function inner() { queueMicrotask(function micro() {}); }, { once: true });
        frame.addEventListener('click', function outer() {});
        %s
      </script>
      """;

  private static String getTextContent(DomSnapshotNode node) {
    return node == null
        ? ""
        : (node.text()
                + node.children().stream().map(PageTraceTest::getTextContent).collect(joining()))
            .strip();
  }

  private static StepSnapshot getLastSnapshot(Replay replay) {
    return replay.getSnapshot(replay.getStepCount() - 1);
  }

  @Test
  void runsMicrotasksBetweenListenersOfUserClick() {
    assertThat(
            TestRecorder.formatPanesByStep(
                TestRecorder.recordInBrowser(
                    TWO_LISTENERS_TEMPLATE.formatted("// loopscope: click #go"))))
        .containsSubsequence(
            "apis[inner, outer]",
            "apis[inner, outer] task[inner]",
            "stack[inner, queueMicrotask] apis[outer] microtask[micro]",
            "stack[micro] apis[outer]",
            "stack[outer] apis[outer]");
  }

  @Test
  void runsListenersOfSyntheticClickSynchronously() {
    assertThat(
            TestRecorder.formatPanesByStep(
                TestRecorder.recordInBrowser(TWO_LISTENERS_TEMPLATE.formatted("go.click();"))))
        .containsSubsequence(
            "stack[script, click, inner] apis[outer]",
            "stack[script, click, outer] apis[outer] microtask[micro]",
            "stack[micro] apis[outer]");
  }

  @Test
  void deliversMutationRecordsInOneMicrotask() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            new MutationObserver(function seen() {}).observe(document.body, { childList: true });
            document.body.append('a');
            document.body.append('b');
            """);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsSubsequence(
            "stack[script, append] apis[seen] microtask[seen]", "stack[seen] apis[seen]")
        .noneMatch(panes -> panes.contains("microtask[seen, seen]"));
  }

  @Test
  void insertsOnlyPrecedingNodesBeforeRunningScript() {
    Replay replay =
        TestRecorder.recordInBrowser("<p>one</p><script>console.log(1)</script><p>two</p>");
    StepSnapshot snapshotAtLog =
        replay.getSnapshot(replay.getConsoleLines().getFirst().stepIndex());
    assertThat(getTextContent(snapshotAtLog.page())).isEqualTo("one");
    assertThat(snapshotAtLog.paintedPage()).isNull();
    assertThat(getTextContent(getLastSnapshot(replay).paintedPage())).isEqualTo("onetwo");
  }

  @Test
  void doesNotPaintElementHiddenAgainInSameTask() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            <p id="spinner" hidden>Loading</p>
            <script>
              setTimeout(() => {
                spinner.hidden = false;
                for (const end = Date.now() + 500; Date.now() < end; );
                spinner.hidden = true;
              }, 50);
            </script>
            """);
    List<StepSnapshot> snapshots =
        IntStream.range(0, replay.getStepCount()).mapToObj(replay::getSnapshot).toList();
    assertThat(snapshots)
        .anyMatch(snapshot -> getTextContent(snapshot.page()).equals("Loading"))
        .allMatch(snapshot -> getTextContent(snapshot.paintedPage()).isEmpty());
    assertThat(TestRecorder.getCaptions(replay))
        .anyMatch(caption -> caption.contains("looks just as it did"));
  }

  @Test
  void limitsStepCountForHundredThousandMutations() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "for (let i = 1; i <= 100000; i++)"
                + " document.body.appendChild(document.createElement('p')).textContent = i;");
    assertThat(replay.getStepCount()).isLessThan(60);
    assertThat(getTextContent(getLastSnapshot(replay).paintedPage()))
        .startsWith("123")
        .endsWith("99999100000");
    assertThat(getLastSnapshot(replay).paintedPage().children()).hasSizeLessThan(120);
  }

  @ParameterizedTest
  @ValueSource(strings = {"#save-btn", ".card.big", "#list li", "input[name=q]", "form > button"})
  void suggestsElementDirectiveThatFixesFailedLookup(String selector) {
    String script = "console.log(document.querySelector('" + selector + "') !== null);";
    for (String source : List.of(script, "<script>" + script + "</script>")) {
      Replay replayWithoutDirective = TestRecorder.recordInBrowser(source);
      assertThat(TestRecorder.getConsoleLines(replayWithoutDirective)).containsExactly("false");
      Replay replayWithDirective =
          TestRecorder.recordInBrowser(
              Directive.appendTo(
                  source,
                  replayWithoutDirective.getMissingResources().getFirst().change().directive()));
      assertThat(TestRecorder.getConsoleLines(replayWithDirective)).containsExactly("true");
      assertThat(replayWithDirective.getMissingResources()).isEmpty();
    }
  }

  @Test
  void reportsUnparsedElementWithoutSuggestingDirective() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "<script>document.getElementById('late')</script><p id=late></p>");
    assertThat(replay.getMissingResources()).isEmpty();
    assertThat(TestRecorder.getCaptions(replay))
        .anyMatch(caption -> caption.startsWith("#late is not in the DOM yet"));
  }

  @Test
  void preservesEarlierOutputWhenTimedClickIsAppended() {
    String source =
        """
        <button id=go onclick='console.log(Math.round(performance.now() / 100))'>Go</button>
        <!-- loopscope: click #go -->
        """;
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("3");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(Directive.appendTo(source, "click #go at 2s"))))
        .containsExactly("3", "20");
  }

  @Test
  void reordersAsyncScriptWhenRaceIsFlipped() {
    String source =
        "<!-- loopscope: file a.js \"console.log('async')\" -->\n"
            + "<script async src=a.js></script><script>console.log('inline')</script>";
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("inline", "async");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(Directive.toggleFlip(source, 1))))
        .containsExactly("async", "inline");
  }

  @Test
  void reportsSpanOfSyntaxErrorInHandlerAttribute() {
    String source = "<button onclick=\"});({\">Go</button>";
    assertThat(TestRecorder.recordInBrowser(source).getRunResult().span().start())
        .isEqualTo(source.indexOf('}'));
  }

  @Test
  void reportsSyntaxErrorAndRunsRemainingScripts() {
    String source = "<script>\nlet = = 1;\n</script>\n<script>console.log('next')</script>";
    Replay replay = TestRecorder.recordInBrowser(source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.SYNTAX_ERROR);
    assertThat(replay.getRunResult().span().start()).isEqualTo(source.indexOf("= 1"));
    assertThat(TestRecorder.getConsoleLines(replay)).endsWith("next");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "document.createElement('canvas').getContext('2d')|HTMLCanvasElement.getContext",
        "document.body.attachInternals()|HTMLElement.attachInternals",
        "document.body.animate({ opacity: 0 }, 99); getComputedStyle(document.body).opacity|opacity during an animation",
        "document.createElement('video').addEventListener('canplay', () => {})|canplay event",
        "document.createElement('input').selectionDirection|HTMLInputElement.selectionDirection",
        "document.querySelector('p:invalid')|:invalid",
        "document.body.innerHTML = '<style>@keyframes a { to { top: 0 } } p { animation: a 1s }</style><p>'; document.body.onanimationend = () => {}|animationend event",
        "document.body.appendChild(document.createElement('form')).requestSubmit()|another page"
      })
  void reportsUnsupportedFeatureByName(String source, String expectedName) {
    Replay replay =
        TestRecorder.recordInBrowser(
            "typeof document.body.animate; try { " + source + " } catch {}");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay)).contains(expectedName);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "click",
        "click #go at 5",
        "click ##",
        "type #q hello",
        "key Entr",
        "mouse jump",
        "scroll far",
        "resize 800",
        "element a:hover"
      })
  void reportsMalformedDirectiveWithExample(String directive) {
    Replay replay = TestRecorder.recordInBrowser("// loopscope: " + directive);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.SYNTAX_ERROR);
    assertThat(TestRecorder.getResultMessage(replay)).contains("Write it like this");
  }
}
