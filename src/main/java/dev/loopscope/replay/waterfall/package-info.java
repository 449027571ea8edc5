/** Arranges the async calls, callbacks and host operations of a run as a tree of timed rows. */
@NullMarked
package dev.loopscope.replay.waterfall;

import org.jspecify.annotations.NullMarked;
