package dev.loopscope.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LatencySchedulerTest {
  private static final String LOAD_FUNCTION =
      "const load = (name) => fetch('http://example.test/' + name).then(() => console.log(name));\n";

  @ParameterizedTest
  @EnumSource(HostType.class)
  void flipsReachEveryOrderOfOverlappingRequests(HostType host) {
    String source = LOAD_FUNCTION + "load('a'); load('b'); load('c');";

    assertThat(recordSnippet(host, source).getRaces()).hasSize(2);
    assertThat(collectOutputs(host, source))
        .containsExactly("abc", "acb", "bac", "bca", "cab", "cba");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void oneFlipSwapsTwoRequests(HostType host) {
    String source = LOAD_FUNCTION + "load('a'); load('b'); // loopscope: flip 1";

    assertThat(TestRecorder.getConsoleLines(recordSnippet(host, source))).containsExactly("b", "a");
  }

  @Test
  void requestCanArriveAnywhereInChainOfRequests() {
    String source = LOAD_FUNCTION + "load('a').then(() => load('b')); load('c');";

    assertThat(collectOutputs(HostType.BROWSER, source)).containsExactly("abc", "acb", "cab");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void requestRacesWithTimersOnBothSides(HostType host) {
    String source =
        LOAD_FUNCTION
            + """
            load('a');
            setTimeout(() => console.log('1'), 50);
            setTimeout(() => console.log('2'), 300);
            """;

    assertThat(collectOutputs(host, source)).containsExactly("12a", "1a2", "a12");
  }

  @Test
  void sequentialRequestsAndStatedDelaysHaveNoRace() {
    String source =
        LOAD_FUNCTION
            + """
            // loopscope: fetch http://example.test/c 200 after 20ms
            // loopscope: fetch http://example.test/d 200 after 10ms
            setTimeout(() => {});
            setTimeout(() => {}, 5000);
            load('a').then(() => load('b')).then(() => Promise.all([load('c'), load('d')]));
            """;

    assertThat(TestRecorder.recordInBrowser(source).getRaces()).isEmpty();
  }

  private static Replay recordSnippet(HostType host, String source) {
    return host == HostType.NODE
        ? TestRecorder.recordInNode(source)
        : TestRecorder.recordInBrowser(source);
  }

  private static Set<String> collectOutputs(HostType host, String source) {
    var outputs = new TreeSet<String>();
    collectOutputs(host, source, 1, outputs);
    return outputs;
  }

  /** Adds the output of each combination of flips from {@code firstRaceNumber} on. */
  private static void collectOutputs(
      HostType host, String source, int firstRaceNumber, Set<String> outputs) {
    Replay replay = recordSnippet(host, source);
    outputs.add(String.join("", TestRecorder.getConsoleLines(replay)));
    for (int raceNumber = firstRaceNumber; raceNumber <= replay.getRaces().size(); raceNumber++) {
      collectOutputs(host, Directive.toggleFlip(source, raceNumber), raceNumber + 1, outputs);
    }
  }
}
