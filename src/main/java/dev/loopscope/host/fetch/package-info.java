/** The Fetch standard's classes, and a simulated network, for both hosts. */
@NullMarked
package dev.loopscope.host.fetch;

import org.jspecify.annotations.NullMarked;
