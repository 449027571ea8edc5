/**
 * The Web APIs that need no DOM: timers, animation frames, the scheduler, dialogs, history,
 * geolocation, {@code FileReader} and the properties of the global object.
 */
@NullMarked
package dev.loopscope.host.browser.api;

import org.jspecify.annotations.NullMarked;
