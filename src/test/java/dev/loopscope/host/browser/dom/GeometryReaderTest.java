package dev.loopscope.host.browser.dom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.PageText;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeometryReaderTest {
  @ParameterizedTest
  @CsvSource({"offsetHeight, 1", "offsetWidth, 0"})
  void reportsEstimateOncePerSourceSpan(String property, long expectedStepCount) {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
        const box = document.body.appendChild(document.createElement('div'));
        box.textContent = 'text';
        for (let i = 0; i < 3; i++) console.log(box.%s);
        """
                .formatted(property));
    assertThat(
            IntStream.range(0, replay.getStepCount())
                .mapToObj(index -> replay.getStep(index).caption())
                .filter(PageText.GEOMETRY_ESTIMATED.withArguments(property)::equals)
                .count())
        .isEqualTo(expectedStepCount);
  }
}
