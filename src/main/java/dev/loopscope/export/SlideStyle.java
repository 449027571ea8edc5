package dev.loopscope.export;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.view.RunView;
import dev.loopscope.view.theme.Theme;

/** The view, theme, language and size with which slides are rendered. */
public record SlideStyle(RunView view, Theme theme, TextLocalizer localizer, ImageSize size) {}
