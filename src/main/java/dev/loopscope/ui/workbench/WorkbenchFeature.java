package dev.loopscope.ui.workbench;

/** A feature that installs itself into a workbench. {@code FeatureRegistry} lists all features. */
public interface WorkbenchFeature {
  /**
   * Installs the feature. Called once before the window is shown, so slow work must be deferred
   * until first use.
   */
  void installFeature(Workbench workbench);
}
