package dev.loopscope.host.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FinalStepTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "BROWSER|console.log(1)|The snippet is finished.",
        "BROWSER|addEventListener('load', () => {})|The snippet is finished.",
        "BROWSER|new Promise(() => {}).then(() => {})|stuck. The code on line 1 waits",
        "BROWSER|Promise.race([new Promise(() => {}), 1])|no other code needs them",
        "BROWSER|document.body.onclick = () => {}|waits for a click on body",
        "BROWSER|document.body.onclick = () => {}; document.body.onclick = null|is finished.",
        "BROWSER|addEventListener('keydown', () => {})|waits for keydown on window",
        "NODE|console.log(1)|Nothing keeps the process alive",
        "NODE|new Promise(() => {}).then(() => {}).then(() => {})|is stuck. 2 callbacks",
        "NODE|await new Promise(() => {})|code 13, but the snippet is stuck"
      })
  void describesHowRunEnded(HostType host, String source, String expectedText) {
    Replay replay = TestRecorder.recordRequest(RecordingRequest.of("snippet.js", source, host));

    assertThat(TestRecorder.getCaptions(replay).getLast()).contains(expectedText);
  }
}
