package dev.loopscope.ui.teach;

import dev.loopscope.ui.workbench.Workbench;
import java.util.Optional;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Tracks the single active teaching mode of a window. */
final class TeachingModeManager {
  private final Workbench workbench;
  private final ModeSubscriptions subscriptions;
  private final AnalysisRunner analysisRunner;
  private @Nullable Object activeMode;

  TeachingModeManager(
      Workbench workbench, ModeSubscriptions subscriptions, AnalysisRunner analysisRunner) {
    this.workbench = workbench;
    this.subscriptions = subscriptions;
    this.analysisRunner = analysisRunner;
  }

  /**
   * Closes the active mode and activates {@code mode}. Escape closes it and restores the previous
   * focus owner.
   */
  void openMode(Object mode) {
    closeMode();
    activeMode = mode;
    Node previousFocusOwner = workbench.getWindow().getScene().getFocusOwner();
    subscriptions.addSubscription(
        () -> Optional.ofNullable(previousFocusOwner).ifPresent(Node::requestFocus));
    subscriptions.addSubscription(workbench.addEscapeHandler(this::closeMode));
  }

  boolean isActive(Object mode) {
    return mode.equals(activeMode);
  }

  /** Returns whether the active mode is an instance of {@code modeType}. */
  boolean isModeTypeActive(Class<?> modeType) {
    return modeType.isInstance(activeMode);
  }

  /** Cancels the active mode's pending analysis and reverts its changes to the window. */
  void closeMode() {
    activeMode = null;
    analysisRunner.cancelPendingResult();
    subscriptions.unsubscribeAll();
  }
}
