/**
 * The simulated page: HTML parsing, script and subresource loading, the DOM, forms, user input,
 * observers, transitions and paint recording.
 */
@NullMarked
package dev.loopscope.host.browser.dom;

import org.jspecify.annotations.NullMarked;
