package dev.loopscope.view;

import javafx.scene.text.Text;

/** An invisible child node that exposes the inherited font size to its parent. */
public final class FontSizeProbe extends Text {
  public FontSizeProbe(Runnable onFontChanged) {
    setManaged(false);
    fontProperty().addListener(observable -> onFontChanged.run());
  }

  public double getFontSize() {
    return getFont().getSize();
  }
}
