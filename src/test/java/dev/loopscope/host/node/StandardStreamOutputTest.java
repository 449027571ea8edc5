package dev.loopscope.host.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import org.junit.jupiter.api.Test;

/** Output that a case cannot record, because it bypasses {@code write} or fails inside it. */
class StandardStreamOutputTest {
  @Test
  void reportsUnsettledTopLevelAwaitAsNotice() {
    Replay replay = TestRecorder.recordInNode("await null;\nawait new Promise(() => {});");

    assertThat(replay.getMissingResources())
        .singleElement()
        .extracting(notice -> TextLocalizer.ENGLISH.localizePlain(notice.change().description()))
        .asString()
        .contains("Warning: Detected unsettled top-level await at file:///app/")
        .endsWith(":2");
  }

  @Test
  void dropsConsoleOutputUntilEndedStdoutCloses() {
    String output =
        TestRecorder.formatOutput(
            TestRecorder.recordInNode(
                """
                process.stdout.end('b\\n');
                console.log('c');
                console.error('d');
                setTimeout(() => console.log('e'), 5);
                """));

    assertThat(output).isEqualTo("b\nd\ne\n");
  }
}
