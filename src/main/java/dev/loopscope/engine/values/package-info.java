/**
 * Operations on guest values that the hosts need: type checks, deep equality and structured
 * cloning.
 */
@NullMarked
package dev.loopscope.engine.values;

import org.jspecify.annotations.NullMarked;
