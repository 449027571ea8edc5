/**
 * The entry point of the Node 22 host, which assembles the event loop of {@code core} and the
 * built-in modules of the other subpackages.
 */
@NullMarked
package dev.loopscope.host.node;

import org.jspecify.annotations.NullMarked;
