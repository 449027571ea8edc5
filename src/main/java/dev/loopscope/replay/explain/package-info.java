/**
 * Analyzes a trace to explain what caused a console line or a card, and why one preceded another.
 */
@NullMarked
package dev.loopscope.replay.explain;

import org.jspecify.annotations.NullMarked;
