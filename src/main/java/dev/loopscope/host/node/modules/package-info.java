/**
 * Node's built-in modules that use no file, socket or pool thread, such as {@code process} (with
 * its standard streams), {@code timers}, {@code events}, {@code util} and {@code assert}.
 */
@NullMarked
package dev.loopscope.host.node.modules;

import org.jspecify.annotations.NullMarked;
