/** Draws the waterfall of a run. */
@NullMarked
package dev.loopscope.view.waterfall;

import org.jspecify.annotations.NullMarked;
