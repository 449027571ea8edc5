package dev.loopscope.replay.waterfall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WaterfallTest {
  private static final String PRELUDE =
      """
      const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
      async function load(id) { await sleep(id * 100); return id; }
      """;

  @Test
  void nestsSequentialAndParallelCallsUnderTheirCaller() {
    Waterfall waterfall =
        buildInBrowser(
            "async function main() { await load(1); await Promise.all([load(2), load(3)]); } main();");

    assertThat(formatRows(waterfall))
        .containsExactly(
            " main() 0-400 ✓ unawaited",
            "  load(1) 0-100 ✓ 1",
            "   setTimeout · 100 ms 0-100 ✓",
            "  load(2) 100-300 ✓ 2",
            "   setTimeout · 200 ms 100-300 ✓",
            "  load(3) 100-400 ✓ 3",
            "   setTimeout · 300 ms 100-400 ✓");
    assertThat(waterfall.instantaneous()).isFalse();
    WaterfallRow main = findRow(waterfall, "main()");
    assertThat(main.descendantCount()).isEqualTo(6);
    assertThat(formatRanges(main, Activity.RUNNING)).containsExactly("0-0", "100-100", "400-400");
    assertThat(formatRanges(main, Activity.PAUSED)).containsExactly("0-100", "100-400");
  }

  @Test
  void linksWaitToCombinatorInputsAndToTheLastOneToSettle() {
    Waterfall waterfall =
        buildInBrowser("async function main() { await Promise.all([load(3), load(2)]); } main();");

    WaterfallRow main = findRow(waterfall, "main()");
    PromiseWait wait = main.waits().getFirst();
    assertThat(wait.awaitedRows())
        .containsExactly(
            findRow(waterfall, "load(3)").index(), findRow(waterfall, "load(2)").index());
    assertThat(describeRow(waterfall, main, main.lifetime().end().stepIndex()))
        .isEqualTo(
            "main() started at 0 ms and ended at 300 ms. It waited 300 ms on Promise.all, and load(3) woke it. Nothing awaits it.");
    assertThat(describeRow(waterfall, main, waterfall.findStepIndex(UnitConversions.toNanos(250))))
        .isEqualTo("main() started at 0 ms. It waits on Promise.all. Nothing awaits it.");
    assertThat(describeRow(waterfall, main, 0)).isEqualTo("main() has not started yet.");
  }

  @Test
  void showsPromisePoolOfThreeAsThreeConcurrentCalls() {
    Waterfall waterfall =
        buildInBrowser(
            """
            const ids = [1, 2, 3, 4, 5];
            async function work() { while (ids.length) await load(ids.shift()); }
            await Promise.all([work(), work(), work()]);
            """);

    assertThat(formatRows(waterfall))
        .filteredOn(line -> !line.contains("setTimeout"))
        .containsExactly(
            " work() 0-500 ✓",
            "  load(1) 0-100 ✓ 1",
            "  load(4) 100-500 ✓ 4",
            " work() 0-700 ✓",
            "  load(2) 0-200 ✓ 2",
            "  load(5) 200-700 ✓ 5",
            " work() 0-300 ✓",
            "  load(3) 0-300 ✓ 3");
    assertThat(formatRanges(waterfall.rows().getFirst(), Activity.PAUSED)).containsExactly("0-700");
  }

  @Test
  void showsFifthPoolJobQueuedUntilThreadIsFree() {
    Waterfall waterfall =
        Waterfall.of(
            TestRecorder.recordInNode(
                "for (let i = 0; i < 5; i++) require('crypto').pbkdf2('a', 'b', 1e5, 64, 'sha512', () => {});"));

    WaterfallRow firstJob = waterfall.rows().get(1);
    WaterfallRow fifthJob = waterfall.rows().get(5);
    assertThat(firstJob.getRanges(Activity.HOST).getFirst().start())
        .isEqualTo(firstJob.lifetime().start());
    assertThat(fifthJob.getRanges(Activity.QUEUED).getFirst().end().nanos())
        .isEqualTo(firstJob.getRanges(Activity.HOST).getFirst().end().nanos());
  }

  @Test
  void reportsRejectedCancelledSkippedAndPendingRows() {
    Waterfall waterfall =
        buildInBrowser(
            """
            async function fail() { throw new Error('no'); }
            async function hang() { await new Promise(() => {}); }
            fail().catch(() => 1);
            Promise.resolve().catch(() => 2);
            hang();
            clearTimeout(setTimeout(() => {}, 50));
            setTimeout(() => { throw new Error('late'); }, 20);
            """);

    assertThat(formatRows(waterfall))
        .containsExactly(
            " fail() 0-0 ✕ Error: no",
            " catch 0-0 ✓ 1",
            " catch 0-0 not called",
            " hang() 0-20 still waiting unawaited",
            " setTimeout · 50 ms 0-0 cancelled",
            " setTimeout · 20 ms 0-20 ✕ Uncaught Error: late");
  }

  @Test
  void keepsInvocationsOfIntervalInOneRow() {
    Waterfall waterfall =
        buildInBrowser(
            "let n = 0; const id = setInterval(() => ++n === 3 && clearInterval(id), 10);");

    assertThat(waterfall.rows()).hasSize(2);
    assertThat(formatRanges(waterfall.rows().get(1), Activity.RUNNING))
        .containsExactly("10-10", "20-20", "30-30");
  }

  @Test
  void marksRunWithOnlyMicrotasksAsInstantaneous() {
    Waterfall waterfall =
        buildInBrowser("Promise.resolve().then(() => console.log('a')); queueMicrotask(() => {});");

    assertThat(waterfall.instantaneous()).isTrue();
    assertThat(formatRows(waterfall))
        .containsExactly(" then 0-0 ✓ prints a", " queueMicrotask 0-0 ✓");
  }

  @Test
  void attributesPrintedLineToInnermostAsyncCall() {
    Waterfall waterfall =
        buildInBrowser(
            "async function inner() { console.log('a'); } async function outer() { await inner(); console.log('b'); } await outer();");

    assertThat(formatRows(waterfall))
        .containsExactly(" outer() 0-0 ✓ prints b", "  inner() 0-0 ✓ prints a");
    assertThat(waterfall.rows().getFirst().outcome().value()).isEmpty();
  }

  @Test
  void nestsRecursiveTimersWithoutRecursion() {
    Waterfall waterfall =
        buildInBrowser("let n = 0; (function tick() { if (n++ < 3000) setTimeout(tick); })();");

    assertThat(waterfall.maxDepth()).isEqualTo(waterfall.rows().size() - 1).isGreaterThan(100);
  }

  @Test
  void hasNoRowsForSyntaxError() {
    assertThat(buildInBrowser("}").rows()).isEmpty();
  }

  static List<Path> listLessons() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("samples"))) {
      return files.filter(file -> file.toString().endsWith(".js")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("listLessons")
  void keepsRangesOrderedAndWithinTheirRow(Path lesson) throws IOException {
    String source = Files.readString(lesson);
    boolean needsNode =
        source.contains("require(") || source.contains("process.") || source.contains("host node");
    Waterfall waterfall =
        Waterfall.of(
            needsNode ? TestRecorder.recordInNode(source) : TestRecorder.recordInBrowser(source));

    assertThat(waterfall.rows()).isNotEmpty();
    for (WaterfallRow row : waterfall.rows()) {
      if (row.parentIndex() != WaterfallRow.NONE) {
        WaterfallRow parent = waterfall.rows().get(row.parentIndex());
        assertThat(row.index() - parent.index()).isBetween(1, parent.descendantCount());
        assertThat(parent.hasStartedAt(row.lifetime().start().stepIndex())).isTrue();
      }
      for (List<RunRange> ranges : row.ranges().values()) {
        assertThat(
                Stream.concat(
                        ranges.stream().flatMap(range -> Stream.of(range.start(), range.end())),
                        Stream.of(row.lifetime().end()))
                    .map(RunPoint::stepIndex)
                    .toList())
            .as("ranges of %s", row.label())
            .isSorted();
      }
    }
  }

  private static Waterfall buildInBrowser(String source) {
    return Waterfall.of(TestRecorder.recordInBrowser(PRELUDE + source));
  }

  private static WaterfallRow findRow(Waterfall waterfall, String label) {
    return waterfall.rows().stream()
        .filter(row -> TextLocalizer.ENGLISH.localizePlain(row.label()).equals(label))
        .findFirst()
        .orElseThrow();
  }

  private static String describeRow(Waterfall waterfall, WaterfallRow row, int stepIndex) {
    return String.join(
        " ",
        RowDescriber.describeRow(waterfall, row, stepIndex).stream()
            .map(TextLocalizer.ENGLISH::localizePlain)
            .toList());
  }

  /** Formats each row after the script's, indented by its depth. */
  private static List<String> formatRows(Waterfall waterfall) {
    return waterfall.rows().stream()
        .skip(1)
        .map(
            row ->
                "%s%s %s %s%s"
                    .formatted(
                        " ".repeat(row.depth()),
                        TextLocalizer.ENGLISH.localizePlain(row.label()),
                        formatRange(row.lifetime()),
                        row.outcome().format(TextLocalizer.ENGLISH),
                        row.unawaited() ? " unawaited" : ""))
        .toList();
  }

  private static List<String> formatRanges(WaterfallRow row, Activity activity) {
    return row.getRanges(activity).stream().map(WaterfallTest::formatRange).toList();
  }

  private static String formatRange(RunRange range) {
    return (long) UnitConversions.toMillis(range.start().nanos())
        + "-"
        + (long) UnitConversions.toMillis(range.end().nanos());
  }
}
