/**
 * The {@code worker_threads} module: workers with separate event loops, their ports, and shared
 * memory.
 */
@NullMarked
package dev.loopscope.host.node.worker;

import org.jspecify.annotations.NullMarked;
