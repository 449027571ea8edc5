/** The tabs below the editor: console, variables and promises. */
@NullMarked
package dev.loopscope.ui.tabs;

import org.jspecify.annotations.NullMarked;
