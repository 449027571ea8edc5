/**
 * The entry point of the browser host, which assembles the event loop and Web APIs of its
 * subpackages into a window or a worker.
 */
@NullMarked
package dev.loopscope.host.browser;

import org.jspecify.annotations.NullMarked;
