package dev.loopscope.ui.teach;

import dev.loopscope.replay.Replay;
import dev.loopscope.ui.workbench.Workbench;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Parent;
import javafx.util.Subscription;

/** The listeners and window changes of the active teaching mode, which last until it closes. */
final class ModeSubscriptions {
  private final Workbench workbench;
  private final Deque<Subscription> subscriptions = new ArrayDeque<>();

  ModeSubscriptions(Workbench workbench) {
    this.workbench = workbench;
  }

  /** Retains {@code subscription} and unsubscribes it when the active mode closes. */
  void addSubscription(Subscription subscription) {
    subscriptions.push(subscription);
  }

  /** Unsubscribes all retained subscriptions, in reverse order of addition. */
  void unsubscribeAll() {
    while (!subscriptions.isEmpty()) {
      subscriptions.pop().unsubscribe();
    }
  }

  /**
   * Sets the pseudo-class {@code pseudoClassName} on the scene root until the active mode closes.
   */
  void addRootPseudoClass(String pseudoClassName) {
    Parent root = workbench.getWindow().getScene().getRoot();
    var pseudoClass = PseudoClass.getPseudoClass(pseudoClassName);
    root.pseudoClassStateChanged(pseudoClass, true);
    addSubscription(() -> root.pseudoClassStateChanged(pseudoClass, false));
  }

  /**
   * Passes the document's current run, and each later one, to {@code callback} when its recording
   * completes.
   */
  void subscribeToRecordedRuns(Consumer<Replay> callback) {
    addSubscription(
        workbench
            .getSession()
            .getRecording()
            .busyProperty()
            .subscribe(
                busy -> {
                  Replay replay = workbench.getPlayback().replayProperty().getValue();
                  if (!busy && replay != null) {
                    callback.accept(replay);
                  }
                }));
  }

  /** Runs {@code redrawAction} on each language change until the active mode closes. */
  void subscribeToLanguage(Runnable redrawAction) {
    addSubscription(
        workbench
            .getSession()
            .getLocalizer()
            .currentProperty()
            .subscribe((oldValue, newValue) -> redrawAction.run()));
  }
}
