/**
 * The immutable values that a recording produces. They are the only interface between the worker
 * process and the code that displays a run.
 */
@NullMarked
package dev.loopscope.trace;

import org.jspecify.annotations.NullMarked;
