/** The {@code fs} and {@code fs/promises} modules and file streams, on an in-memory file system. */
@NullMarked
package dev.loopscope.host.node.fs;

import org.jspecify.annotations.NullMarked;
