/**
 * The {@code crypto} and {@code zlib} modules. They compute real results, with durations in virtual
 * time.
 */
@NullMarked
package dev.loopscope.host.node.crypto;

import org.jspecify.annotations.NullMarked;
