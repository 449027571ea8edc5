package dev.loopscope.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.view.RunView;
import dev.loopscope.view.theme.Theme;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportJobTest {
  private static final ImageSize SMALL_SIZE = new ImageSize(960, 540);
  private static final Replay QUIZ_REPLAY =
      TestRecorder.recordInBrowser(
          """
          setTimeout(function ring() { console.log('timer') }, 100);
          Promise.resolve().then(function soon() { console.log('promise') });
          console.log('first');
          """);

  @TempDir Path directory;

  @BeforeAll
  static void startJavaFx() throws ExportException {
    HeadlessToolkit.start();
  }

  @Test
  void writesPdfPagePerStepWithCaptionCodeAndConsole() throws Exception {
    List<String> pageTexts =
        ExportedFiles.readPageTexts(
            exportReplay(QUIZ_REPLAY, ExportFormat.PDF, "quiz.pdf", StepRange.ALL));

    assertThat(pageTexts).hasSize(QUIZ_REPLAY.getStepCount());
    for (int stepIndex = 0; stepIndex < QUIZ_REPLAY.getStepCount(); stepIndex++) {
      assertThat(pageTexts.get(stepIndex))
          .contains(
              TestRecorder.getCaption(QUIZ_REPLAY, stepIndex),
              "console.log('first');",
              "Call stack")
          .contains("Step " + (stepIndex + 1) + " of " + QUIZ_REPLAY.getStepCount());
    }
    assertThat(pageTexts.getFirst()).doesNotContain("soon · line 2");
    assertThat(pageTexts.getLast())
        .containsSubsequence("first script", "promise soon", "timer ring");
  }

  @Test
  void writesWaterfallPagesThatRevealResultsOnlyOncePlayed() throws Exception {
    List<String> pageTexts =
        ExportedFiles.readPageTexts(exportWaterfall(ExportFormat.PDF, StepRange.ALL));

    assertThat(pageTexts.getFirst())
        .contains("setTimeout · 100 ms")
        .doesNotContain("prints timer", "Call stack");
    assertThat(pageTexts.getLast()).contains("prints timer");
  }

  @Test
  void writesWaterfallTableAsOfLastSelectedStep() throws Exception {
    assertThat(Files.readAllLines(exportWaterfall(ExportFormat.MARKDOWN, StepRange.ALL)))
        .hasSize(5)
        .contains(
            "| &emsp;`setTimeout · 100 ms` ring | 1 | 0 ms | 100 ms | 100 ms |  | ✓ prints timer |");

    int firstPrintStep = QUIZ_REPLAY.getConsoleLines().getFirst().stepIndex() + 1;
    assertThat(
            Files.readAllLines(
                exportWaterfall(ExportFormat.MARKDOWN, new StepRange(1, firstPrintStep))))
        .contains("| &emsp;`setTimeout · 100 ms` ring | 1 | 0 ms |  |  |  |  |");
  }

  @Test
  void showsFileOfEachStep() throws Exception {
    Replay replay =
        TestRecorder.recordInBrowser(
            "import './api.js';\nconsole.log('main');\n// loopscope: file api.js \"console.log('api');\"\n");
    List<String> pageTexts =
        ExportedFiles.readPageTexts(
            exportReplay(replay, ExportFormat.PDF, "files.pdf", StepRange.ALL));
    assertThat(pageTexts.get(replay.getConsoleLines().getFirst().stepIndex()))
        .contains("api.js · ", "console.log('api');")
        .doesNotContain("console.log('main');");
    assertThat(pageTexts.get(replay.getConsoleLines().getLast().stepIndex()))
        .contains("console.log('main');")
        .doesNotContain("loopscope: file");
  }

  @Test
  void rendersSameImageInEveryFormat() throws Exception {
    var stepRange = new StepRange(1, 4);
    List<ExportedFiles.GifFrame> frames =
        ExportedFiles.readGifFrames(
            exportReplay(QUIZ_REPLAY, ExportFormat.GIF, "quiz.gif", stepRange));
    List<ExportedFiles.GifFrame> stepFrames =
        frames.stream().filter(frame -> frame.delayCentiseconds() > 100).toList();
    Path pdfFile = exportReplay(QUIZ_REPLAY, ExportFormat.PDF, "quiz.pdf", stepRange);

    assertThat(stepFrames).hasSize(4);
    assertThat(frames)
        .as("frames including intermediate animation frames")
        .hasSizeGreaterThan(stepFrames.size());
    for (int stepNumber = 1; stepNumber <= 4; stepNumber++) {
      BufferedImage pngImage =
          readImage(
              exportReplay(
                  QUIZ_REPLAY, ExportFormat.PNG, "one.png", StepRange.ofSingleStep(stepNumber)));
      assertThat(
              ExportedFiles.countDifferingPixels(pngImage, stepFrames.get(stepNumber - 1).image()))
          .isLessThan(100);
      assertThat(
              ExportedFiles.countDifferingPixels(
                  pngImage, ExportedFiles.renderPage(pdfFile, stepNumber - 1, 960)))
          .isLessThan(100);
      assertThat(
              ExportedFiles.countDifferingPixels(pngImage, stepFrames.get(stepNumber % 4).image()))
          .isGreaterThan(1_000);
    }
  }

  @Test
  void writesPngPerStepAndPreservesOtherFilesInDirectory() throws Exception {
    Files.writeString(
        Files.createDirectory(directory.resolve("steps")).resolve("notes.txt"), "mine");
    Path outputDirectory =
        exportReplay(QUIZ_REPLAY, ExportFormat.PNG, "steps", new StepRange(9, 10));

    assertThat(ExportedFiles.listFileNames(outputDirectory))
        .containsExactly("notes.txt", "step-09.png", "step-10.png");
    assertThat(readImage(outputDirectory.resolve("step-09.png")).getWidth())
        .isEqualTo(SMALL_SIZE.width());
  }

  @Test
  void preservesUnicodeAndSpecialCharactersInPdfText() throws Exception {
    String text = "한글 ) Tj (\\\\ <b>&amp; `x` {0} %s 😀";
    Replay replay = TestRecorder.recordInBrowser("console.log('" + text + "')");
    Path pdfFile =
        exportReplay(
            replay, ExportFormat.PDF, "text.pdf", StepRange.ofSingleStep(replay.getStepCount()));
    assertThat(ExportedFiles.readPageTexts(pdfFile).getFirst())
        .contains(replay.getConsoleLines().getFirst().text());
  }

  @Test
  void scrollsLongCodeToCurrentStepAndConsoleToEnd() throws Exception {
    Replay replay =
        TestRecorder.recordInBrowser(
            IntStream.rangeClosed(1, 60)
                .mapToObj(lineNumber -> "console.log('n" + lineNumber + "');")
                .collect(joining("\n")));
    int stepNumber = replay.getConsoleLines().get(49).stepIndex() + 1;
    assertThat(
            ExportedFiles.readPageTexts(
                    exportReplay(
                        replay, ExportFormat.PDF, "long.pdf", StepRange.ofSingleStep(stepNumber)))
                .getFirst())
        .contains("console.log('n50');", "console.log('n51');", "n50 script", "earlier not shown")
        .doesNotContain("console.log('n1');", "n51 script");
  }

  @Test
  void showsResultMessageOnLastSlideOfUnfinishedRun() throws Exception {
    Replay replay = TestRecorder.recordInNode("console.log(1); require('express')");
    var lastTwoSteps = new StepRange(replay.getStepCount() - 1, replay.getStepCount());
    List<String> pageTexts =
        ExportedFiles.readPageTexts(
            exportReplay(replay, ExportFormat.PDF, "cut.pdf", lastTwoSteps));
    assertThat(pageTexts.getFirst()).doesNotContain(TestRecorder.getResultMessage(replay));
    assertThat(pageTexts.getLast()).contains(TestRecorder.getResultMessage(replay));
  }

  @Test
  void showsLastPaintedStateOfPage() throws Exception {
    String html =
        "<p id=p>OLD</p><script>setTimeout(() => { p.textContent = 'new'.toUpperCase();"
            + " console.log(1) }, 100)</script>";
    Replay replay = TestRecorder.recordRequest(RecordingRequest.of("page.html", html, null));
    var stepRange =
        new StepRange(replay.getConsoleLines().getFirst().stepIndex() + 1, replay.getStepCount());
    List<String> pageTexts =
        ExportedFiles.readPageTexts(exportReplay(replay, ExportFormat.PDF, "page.pdf", stepRange));
    assertThat(pageTexts.getFirst())
        .containsSubsequence("last painted", "OLD")
        .doesNotContain("NEW");
    assertThat(pageTexts.getLast()).containsSubsequence("last painted", "NEW");
  }

  @Test
  void omitsLessonMetadataCommentFromSlide() throws Exception {
    Replay replay =
        TestRecorder.recordInBrowser("console.log(1);\n\n/* lesson\ntakeaway: The answer.\n*/\n");
    assertThat(
            ExportedFiles.readPageTexts(
                    exportReplay(replay, ExportFormat.PDF, "lesson.pdf", StepRange.ofSingleStep(1)))
                .getFirst())
        .contains("console.log(1);")
        .doesNotContain("takeaway");
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void leavesFilesUnchangedWhenCancelled(ExportFormat format) throws IOException {
    String outputName = format == ExportFormat.PNG ? "new-directory" : "old";
    Path existingFile = Files.writeString(directory.resolve("old"), "old");
    var jobReference = new AtomicReference<ExportJob>();
    var reportedCounts = new ArrayList<Integer>();
    ExportJob.ProgressListener cancelAfterTwoSteps =
        (completedCount, totalCount) -> {
          reportedCounts.add(completedCount);
          if (completedCount == 2) {
            jobReference.get().cancel();
          }
        };
    jobReference.set(
        new ExportJob(
            QUIZ_REPLAY, createOptions(format, outputName, StepRange.ALL), cancelAfterTwoSteps));

    assertThatThrownBy(jobReference.get()::write).isInstanceOf(CancellationException.class);
    assertThat(reportedCounts).startsWith(1).endsWith(2);
    assertThat(existingFile).hasContent("old");
    assertThat(ExportedFiles.listFileNames(directory)).containsExactly("old");
  }

  @Test
  void leavesEarlierImagesUnchangedOnWriteFailure() throws IOException {
    Path existingFile = Files.writeString(directory.resolve("step-01.png"), "old");
    Files.createDirectory(directory.resolve("step-02.png"));

    assertThatThrownBy(() -> exportReplay(QUIZ_REPLAY, ExportFormat.PNG, ".", StepRange.ALL))
        .hasMessageContaining("not an ordinary file");
    assertThat(existingFile).hasContent("old");
    assertThat(ExportedFiles.listFileNames(directory))
        .containsExactly("step-01.png", "step-02.png");
  }

  @Test
  void requiresStepRangeWhenImageLimitIsExceeded() throws Exception {
    Replay replay =
        TestRecorder.recordInBrowser("for (let i = 0; i < 4000; i++) queueMicrotask(() => {})");
    assertThatThrownBy(() -> exportReplay(replay, ExportFormat.GIF, "all.gif", StepRange.ALL))
        .hasMessageContaining("too many");
    assertThat(
            ExportedFiles.readPageTexts(
                exportReplay(replay, ExportFormat.PDF, "part.pdf", new StepRange(9000, 9001))))
        .hasSize(2);
  }

  private ExportOptions createOptions(ExportFormat format, String outputName, StepRange stepRange) {
    var style = new SlideStyle(RunView.LOOP, Theme.LIGHT, TextLocalizer.ENGLISH, SMALL_SIZE);
    return new ExportOptions(format, directory.resolve(outputName), stepRange, false, style);
  }

  private Path exportReplay(
      Replay replay, ExportFormat format, String outputName, StepRange stepRange)
      throws ExportException {
    new ExportJob(
            replay,
            createOptions(format, outputName, stepRange),
            (completedCount, totalCount) -> {})
        .write();
    return directory.resolve(outputName);
  }

  private Path exportWaterfall(ExportFormat format, StepRange stepRange) throws ExportException {
    var style = new SlideStyle(RunView.WATERFALL, Theme.LIGHT, TextLocalizer.ENGLISH, SMALL_SIZE);
    Path output = directory.resolve("waterfall." + format.getExtension());
    new ExportJob(
            QUIZ_REPLAY,
            new ExportOptions(format, output, stepRange, false, style),
            (completedCount, totalCount) -> {})
        .write();
    return output;
  }

  private static BufferedImage readImage(Path pngFile) throws IOException {
    return ImageIO.read(pngFile.toFile());
  }

  @Test
  void deletesImagesOfEarlierExport() throws Exception {
    exportReplay(QUIZ_REPLAY, ExportFormat.PNG, "steps", new StepRange(8, 10));
    Path outputDirectory =
        exportReplay(QUIZ_REPLAY, ExportFormat.PNG, "steps", new StepRange(9, 9));

    assertThat(ExportedFiles.listFileNames(outputDirectory)).containsExactly("step-09.png");
  }
}
