/**
 * Runs hot numeric loops and functions as Java code, with the results and the virtual time of the
 * interpreter.
 *
 * <p>Compiled code has no side effects: it computes on copies of the variables that it uses, and
 * the results are written back afterwards. Any construct outside the subset is compiled to a
 * <em>bailout</em>, which discards the current iteration or call so that the interpreter repeats
 * it. Start at {@link dev.loopscope.engine.numeric.NumericOptimizer}.
 */
@NullMarked
package dev.loopscope.engine.numeric;

import org.jspecify.annotations.NullMarked;
