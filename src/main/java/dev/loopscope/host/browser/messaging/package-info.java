/** Dedicated workers, and messaging between windows, workers, ports and broadcast channels. */
@NullMarked
package dev.loopscope.host.browser.messaging;

import org.jspecify.annotations.NullMarked;
