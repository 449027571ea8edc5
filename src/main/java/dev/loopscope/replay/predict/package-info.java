/** Generates quiz questions from a trace and grades a learner's answers. */
@NullMarked
package dev.loopscope.replay.predict;

import org.jspecify.annotations.NullMarked;
