/** Shows the waterfall in the window, as an alternative to the event loop's panes. */
@NullMarked
package dev.loopscope.ui.waterfall;

import org.jspecify.annotations.NullMarked;
