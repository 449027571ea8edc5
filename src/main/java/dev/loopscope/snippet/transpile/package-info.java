/**
 * Compiles TypeScript, JSX and {@code using} declarations to JavaScript that GraalJS parses. SWC
 * only parses: the output is the original text with edits, so that every position maps back
 * exactly.
 */
@NullMarked
package dev.loopscope.snippet.transpile;

import org.jspecify.annotations.NullMarked;
