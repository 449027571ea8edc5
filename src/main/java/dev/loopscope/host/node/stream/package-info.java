/**
 * The {@code buffer}, {@code stream}, {@code string_decoder} and {@code readline} modules, {@code
 * process.stdin}, and the adapter through which Java code uses an {@code EventEmitter}.
 */
@NullMarked
package dev.loopscope.host.node.stream;

import org.jspecify.annotations.NullMarked;
