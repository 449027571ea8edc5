package dev.loopscope.ui.workbench;

import dev.loopscope.ui.model.WindowSession;
import javafx.css.PseudoClass;
import javafx.scene.Node;

/** Binds the {@code :stale} pseudo-class of the nodes that display a replay. */
public final class StaleStyleBinder {
  private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

  private StaleStyleBinder() {}

  /**
   * Dims {@code node} while the replay is stale, that is, recorded from an older version of the
   * source.
   */
  public static void bindStaleStyle(Node node, WindowSession session) {

    node.getStyleClass().add("replay-view");
    session
        .getRecording()
        .staleProperty()
        .subscribe(isStale -> node.pseudoClassStateChanged(STALE, isStale));
  }
}
