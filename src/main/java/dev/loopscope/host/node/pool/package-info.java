/** The model of libuv's thread pool. */
@NullMarked
package dev.loopscope.host.node.pool;

import org.jspecify.annotations.NullMarked;
