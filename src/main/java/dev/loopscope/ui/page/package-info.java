/** The Page tab and the form that edits the simulated response to a request. */
@NullMarked
package dev.loopscope.ui.page;

import org.jspecify.annotations.NullMarked;
