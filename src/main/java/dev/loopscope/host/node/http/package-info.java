/**
 * The {@code http} module, the client API of {@code https}, and Node's {@code fetch}, on simulated
 * sockets.
 */
@NullMarked
package dev.loopscope.host.node.http;

import org.jspecify.annotations.NullMarked;
