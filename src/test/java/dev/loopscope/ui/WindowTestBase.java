package dev.loopscope.ui;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.text.Language;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Opens a new window for each test: first lesson, English, animations disabled and an empty data
 * directory. All tests share one worker process.
 */
public abstract class WindowTestBase extends FxRobot {

  /** The directory that stores the window's settings and drafts. */
  @TempDir protected Path dataDirectoryPath;

  protected Workbench workbench;
  protected WindowSession session;
  private DataDirectory dataDirectory;

  @BeforeEach
  protected void openWindow() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    dataDirectory = new DataDirectory(dataDirectoryPath);
    interact(
        () -> {
          session = new WindowSession(dataDirectory, TestRecorder.getSharedRecorder());
          session.getPreferences().languageProperty().setValue(Language.ENGLISH);
          session.getPreferences().reducedMotionProperty().setValue(true);
          session.openInitialDocument(null);
          workbench = MainWindow.createAndShow(new Stage(), session);
        });
    targetWindow(workbench.getWindow());
    waitForRecording();
  }

  @AfterEach
  protected void closeWindow() throws Throwable {
    interact(() -> workbench.getWindow().close());
    dataDirectory.close();
    WaitForAsyncUtils.checkException();
  }

  /** Opens {@code source} as a snippet and waits for its recording to finish. */
  protected void openSnippet(String name, String source) {
    interact(() -> session.getDocument().openSnippet(name, source, null));
    waitForRecording();
  }

  /**
   * Replaces the editor's text with {@code source} using the paste shortcut, and waits for the
   * recording to finish.
   */
  protected void pasteSource(String source) {
    interact(
        () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, source)));
    push(KeyCode.SHORTCUT, KeyCode.E)
        .push(KeyCode.SHORTCUT, KeyCode.A)
        .push(KeyCode.SHORTCUT, KeyCode.V);
    push(KeyCode.ESCAPE);
    waitForRecording();
  }

  protected void waitForRecording() {
    waitUntil(() -> !session.getRecording().busyProperty().get());
  }

  /**
   * Waits until {@code condition}, evaluated on the JavaFX application thread, is true, then runs a
   * layout pass.
   */
  protected void waitUntil(Callable<Boolean> condition) {
    try {
      WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> callOnFxThread(condition));
    } catch (TimeoutException e) {
      throw new AssertionError("condition was not met within 60 seconds", e);
    }
    applyCssAndLayout();
  }

  /** Calls {@code callable} on the JavaFX application thread and returns its result. */
  protected <T> T callOnFxThread(Callable<T> callable) {
    return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(callable));
  }

  protected Replay getReplay() {
    return callOnFxThread(() -> session.getPlayback().replayProperty().getValue());
  }

  protected int getStepIndex() {
    return callOnFxThread(() -> session.getPlayback().getStepIndex());
  }

  protected void seekToStep(int stepIndex) {
    interact(() -> session.getPlayback().seekToStep(stepIndex));
  }

  /**
   * Returns the accessible text of each visible node that matches {@code selector}, from top to
   * bottom.
   */
  protected List<String> getVisibleTexts(String selector) {
    applyCssAndLayout();
    return callOnFxThread(
        () ->
            workbench.getWindow().getScene().getRoot().lookupAll(selector).stream()
                .filter(
                    node ->
                        Stream.iterate(node, Objects::nonNull, Node::getParent)
                            .allMatch(Node::isVisible))
                .sorted(Comparator.comparingDouble(node -> node.localToScene(0, 0).getY()))
                .map(node -> (String) node.queryAccessibleAttribute(AccessibleAttribute.TEXT))
                .toList());
  }

  /** Returns the text of the visible console lines. */
  protected List<String> getVisibleConsoleLines() {
    return getVisibleTexts("#console .console-text");
  }

  private void applyCssAndLayout() {
    interact(
        () -> {
          workbench.getWindow().getScene().getRoot().applyCss();
          workbench.getWindow().getScene().getRoot().layout();
        });
  }
}
