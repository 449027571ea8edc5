package dev.loopscope.ui.teach;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.Workbench;

/** Gives the teaching modes of one window access to its state and to the services they share. */
final class TeachingContext {
  private final Workbench workbench;
  private final ModeSubscriptions subscriptions;
  private final AnalysisRunner analysisRunner;
  private final TeachingModeManager modeManager;

  TeachingContext(Workbench workbench) {
    this.workbench = workbench;
    subscriptions = new ModeSubscriptions(workbench);
    analysisRunner = new AnalysisRunner(workbench.getSession());
    modeManager = new TeachingModeManager(workbench, subscriptions, analysisRunner);
  }

  TeachingModeManager getModeManager() {
    return modeManager;
  }

  ModeSubscriptions getSubscriptions() {
    return subscriptions;
  }

  AnalysisRunner getAnalysisRunner() {
    return analysisRunner;
  }

  Workbench getWorkbench() {
    return workbench;
  }

  WindowSession getSession() {
    return workbench.getSession();
  }

  PlaybackController getPlayback() {
    return workbench.getPlayback();
  }

  TextLocalizer getLocalizer() {
    return getSession().getLocalizer().getCurrent();
  }

  /**
   * Returns whether {@code replay} has the source that is in the editor and the host that the
   * window displays.
   */
  boolean isReplayDisplayed(Replay replay) {
    Replay currentReplay = getPlayback().replayProperty().getValue();
    return currentReplay != null
        && !getSession().getRecording().staleProperty().get()
        && currentReplay.getHostType() == replay.getHostType()
        && currentReplay.getRequest().source().equals(replay.getRequest().source());
  }
}
