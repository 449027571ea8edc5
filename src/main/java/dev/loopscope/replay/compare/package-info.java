/** Finds and explains the first difference between two runs. */
@NullMarked
package dev.loopscope.replay.compare;

import org.jspecify.annotations.NullMarked;
