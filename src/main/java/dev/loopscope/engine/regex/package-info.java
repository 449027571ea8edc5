/** Counts the steps that V8's backtracking matcher takes for a regular expression. */
@NullMarked
package dev.loopscope.engine.regex;

import org.jspecify.annotations.NullMarked;
