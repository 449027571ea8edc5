/** The interface through which a feature extends the window, and the factories for its controls. */
@NullMarked
package dev.loopscope.ui.workbench;

import org.jspecify.annotations.NullMarked;
