/** The search over the schedules that a run's races allow, and the outputs that it finds. */
@NullMarked
package dev.loopscope.replay.explore;

import org.jspecify.annotations.NullMarked;
