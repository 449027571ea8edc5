/** Renders a snapshot of the simulated DOM. */
@NullMarked
package dev.loopscope.view.page;

import org.jspecify.annotations.NullMarked;
