package dev.loopscope.view;

import dev.loopscope.view.theme.Theme;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The base class of tests that show a single view in a window. */
public abstract class ViewTestBase extends FxRobot {
  private Stage window;

  public <T extends Region> T showView(Supplier<T> viewFactory, double width, double height)
      throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    return callOnFxThread(
        () -> {
          T view = viewFactory.get();
          window = new Stage();
          window.setScene(new Scene(new StackPane(view), width, height));
          Theme.DARK.applyToScene(window.getScene());
          window.show();
          targetWindow(window);
          return view;
        });
  }

  @AfterEach
  void closeWindow() throws Throwable {
    interact(window::close);
    WaitForAsyncUtils.checkException();
  }

  /** Runs {@code action} on the JavaFX thread, then applies CSS and performs a layout pass. */
  public void runAndLayout(Runnable action) {
    callOnFxThread(
        () -> {
          action.run();
          window.getScene().getRoot().applyCss();
          window.getScene().getRoot().layout();
          return null;
        });
  }

  public <T> T callOnFxThread(Callable<T> callable) {
    return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(callable));
  }

  /** Returns the visible nodes that match {@code selector}, sorted by y and then by x. */
  public List<Node> findVisibleNodes(String selector) {
    return callOnFxThread(
        () ->
            window.getScene().getRoot().lookupAll(selector).stream()
                .filter(
                    node ->
                        Stream.iterate(node, Objects::nonNull, Node::getParent)
                            .allMatch(Node::isVisible))
                .sorted(
                    Comparator.comparingDouble((Node node) -> getSceneBounds(node).getMinY())
                        .thenComparingDouble(node -> getSceneBounds(node).getMinX()))
                .toList());
  }

  public List<String> getVisibleTexts(String selector) {
    return findVisibleNodes(selector).stream()
        .map(node -> node instanceof Labeled label ? label.getText() : node.getAccessibleText())
        .toList();
  }

  public static Bounds getSceneBounds(Node node) {
    return node.localToScene(node.getLayoutBounds());
  }
}
