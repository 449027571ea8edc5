/**
 * The browser host's implementation of {@code fetch}, {@code XMLHttpRequest} and {@code WebSocket}.
 */
@NullMarked
package dev.loopscope.host.browser.network;

import org.jspecify.annotations.NullMarked;
