/**
 * Formats guest values as Node 22's {@code util.inspect} does, without invoking getters or proxy
 * traps.
 */
@NullMarked
package dev.loopscope.engine.inspect;

import org.jspecify.annotations.NullMarked;
