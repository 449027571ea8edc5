/**
 * The {@code net} and {@code dns} modules, with sockets that connect to each other within the
 * simulation.
 */
@NullMarked
package dev.loopscope.host.node.net;

import org.jspecify.annotations.NullMarked;
