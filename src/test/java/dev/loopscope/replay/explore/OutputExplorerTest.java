package dev.loopscope.replay.explore;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.Exploration.Status;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange.OutputPrinted;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutputExplorerTest {
  private static final SearchLimits LIMITS = new SearchLimits(500, Duration.ofDays(1));
  private static final String THREE_REQUESTS =
      """
      console.log('start');
      Promise.all(['a', 'b', 'c'].map((name) =>
        fetch('https://a.example/' + name).then(() => console.log(name)))).then(() => console.log('end'));
      """;

  private final List<RecordingRequest> requests = new ArrayList<>();

  private Exploration exploreOutputs(Replay replay, SearchLimits limits) {
    return OutputExplorer.exploreOutputs(
            replay,
            request -> {
              requests.add(request);
              return completedFuture(TestRecorder.recordRequest(request));
            },
            limits,
            progress -> {})
        .join();
  }

  private static List<String> formatOutputs(Exploration exploration) {
    return exploration.outputs().stream()
        .map(output -> String.join(" ", output.lines().stream().map(OutputPrinted::text).toList()))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void listsEveryArrivalOrderOnceWithItsDirectives(HostType host) {
    var request = RecordingRequest.of("a.js", THREE_REQUESTS, host);
    Exploration exploration = exploreOutputs(TestRecorder.recordRequest(request), LIMITS);

    assertThat(exploration.status()).isEqualTo(Status.COMPLETE);
    assertThat(formatOutputs(exploration))
        .startsWith("start a b c end")
        .hasSize(6)
        .doesNotHaveDuplicates();
    assertThat(requests)
        .hasSize(exploration.scheduleCount() - 1)
        .doesNotHaveDuplicates()
        .noneMatch(variant -> variant.hasVariablesAt(0));
    for (DistinctOutput output : exploration.outputs()) {
      String source =
          output.schedule().toDirectives().stream().reduce(THREE_REQUESTS, Directive::appendTo);
      assertThat(
              DistinctOutput.collectLines(
                  TestRecorder.recordRequest(request.withVariant(source, host))))
          .isEqualTo(output.lines());
    }
  }

  @Test
  void findsRaceThatOnlyFlipCreates() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            const log = (name) => fetch('/' + name).then(() => console.log(name));
            Promise.race(['a', 'b'].map((name) => fetch('/' + name).then(() => name)))
              .then((name) => name === 'b' ? setTimeout(() => { log('x'); log('y'); }, 5000) : console.log(name));
            """);
    assertThat(formatOutputs(exploreOutputs(replay, LIMITS)))
        .containsExactlyInAnyOrder("a", "x y", "y x");
  }

  @Test
  void findsSameSchedulesFromFlippedRun() {
    Exploration expected = exploreOutputs(TestRecorder.recordInBrowser(THREE_REQUESTS), LIMITS);
    Exploration actual =
        exploreOutputs(
            TestRecorder.recordInBrowser(
                "// loopscope: flip 1\n" + THREE_REQUESTS + "// loopscope: flip 2\n"),
            LIMITS);
    assertThat(actual.scheduleCount()).isEqualTo(expected.scheduleCount());
    assertThat(formatOutputs(actual)).containsExactlyInAnyOrderElementsOf(formatOutputs(expected));
  }

  @Test
  void reportsWhichLimitEndedSearch() {
    Replay replay = TestRecorder.recordInBrowser(THREE_REQUESTS);
    Exploration bounded = exploreOutputs(replay, new SearchLimits(3, LIMITS.maxDuration()));
    assertThat(bounded.scheduleCount()).isEqualTo(3);
    assertThat(bounded.status()).isEqualTo(Status.SCHEDULE_LIMIT);
    assertThat(exploreOutputs(replay, new SearchLimits(500, Duration.ZERO)).status())
        .isEqualTo(Status.TIME_LIMIT);
    assertThat(
            exploreOutputs(TestRecorder.recordInBrowser("setInterval(() => {}, 9);"), LIMITS)
                .status())
        .isEqualTo(Status.TRUNCATED_RUN);
  }

  @Test
  void reportsProgressAndStopsWhenCancelled() {
    var pendingRecording = new CompletableFuture<Replay>();
    var scheduleCounts = new ArrayList<Integer>();
    OutputExplorer.exploreOutputs(
            TestRecorder.recordInBrowser(THREE_REQUESTS),
            request -> {
              requests.add(request);
              return pendingRecording;
            },
            LIMITS,
            progress -> scheduleCounts.add(progress.scheduleCount()))
        .cancel(false);
    pendingRecording.complete(TestRecorder.recordRequest(requests.getFirst()));
    assertThat(requests).hasSize(1);
    assertThat(scheduleCounts).containsExactly(1, 2);
  }

  @Test
  void findsLinesThatKeepTheirOrder() {
    List<DistinctOutput> outputs =
        exploreOutputs(TestRecorder.recordInBrowser(THREE_REQUESTS), LIMITS).outputs();
    var lineOrder = new LineOrder(outputs);
    assertThat(lineOrder.formatChains())
        .containsExactly("start → a → end", "start → b → end", "start → c → end");
    assertThat(lineOrder.findVaryingIndices(outputs.getFirst())).containsExactly(1, 2, 3);
  }
}
