/**
 * Node's event loop, timers, ticks, module loaders, process state and per-thread environment, and
 * the binding utilities that the built-in modules share. It depends on no built-in module's
 * package.
 */
@NullMarked
package dev.loopscope.host.node.core;

import org.jspecify.annotations.NullMarked;
