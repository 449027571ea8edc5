package dev.loopscope.view;

import dev.loopscope.text.TextKey;
import dev.loopscope.text.WaterfallText;

/** The alternative views of a run, of which the window or a slide shows one. */
public enum RunView {
  LOOP,
  WATERFALL;

  public TextKey getNameKey() {
    return this == LOOP ? WaterfallText.LOOP : WaterfallText.NAME;
  }
}
