package dev.loopscope.host.browser.dom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.DomSnapshotNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The cards and page snapshots of custom elements, shadow trees and animations. */
class ComponentTraceTest {
  private static final String SHADOW_PAGE =
      """
      <div id="host"><b>light</b><i slot="absent">unassigned</i></div>
      <script>
        const root = host.attachShadow({ mode: 'open' });
        root.innerHTML = '<p>before<slot>fallback</slot></p><button>after</button>';
        root.lastChild.onclick = () => console.log('clicked');
      </script>
      """;

  private static Stream<DomSnapshotNode> streamNodes(DomSnapshotNode node) {
    return Stream.concat(
        Stream.of(node), node.children().stream().flatMap(ComponentTraceTest::streamNodes));
  }

  private static Stream<DomSnapshotNode> streamFinalNodes(String source) {
    Replay replay = TestRecorder.recordInBrowser(source);
    return streamNodes(replay.getSnapshot(replay.getStepCount() - 1).paintedPage());
  }

  @Test
  void drawsShadowTreeWithSlotsFilled() {
    assertThat(
            streamFinalNodes(SHADOW_PAGE)
                .map(DomSnapshotNode::text)
                .filter(text -> !text.isBlank()))
        .containsExactly("before", "light", "after");
  }

  @Test
  void clicksShadowElementThroughItsSnapshotSelector() {
    String selector =
        streamFinalNodes(SHADOW_PAGE)
            .filter(node -> node.tag().equals("button"))
            .findAny()
            .orElseThrow()
            .selector();
    assertThat(
            TestRecorder.formatOutput(
                TestRecorder.recordInBrowser(
                    SHADOW_PAGE + "<!-- loopscope: click " + selector + " -->")))
        .isEqualTo("clicked\n");
  }

  @Test
  void runsLifecycleCallbackInsideDomCall() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            customElements.define('x-a', class extends HTMLElement { connectedCallback() {} });
            document.body.append(document.createElement('x-a'));
            """);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .anyMatch(panes -> panes.matches("stack\\[script, append, \\S*connectedCallback].*"));
  }

  @Test
  void showsAnimationCardUntilItFinishes() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "document.body.animate({ opacity: 0 }, { id: 'fade', duration: 500 }).finished.then(function done() {});");
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsSubsequence("stack[script, animate] apis[fade]", "microtask[done]", "stack[done]");
  }
}
