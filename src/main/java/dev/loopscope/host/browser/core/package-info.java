/**
 * The browser's event loop (task queues, rendering and idle periods), and the services that Web
 * APIs share: the global scope, origin, error reporting, module resolution and Web IDL support.
 */
@NullMarked
package dev.loopscope.host.browser.core;

import org.jspecify.annotations.NullMarked;
