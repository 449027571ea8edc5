/** The lesson menu, browser and bar, and presentation mode. */
@NullMarked
package dev.loopscope.ui.course;

import org.jspecify.annotations.NullMarked;
