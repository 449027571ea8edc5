/** The JavaFX nodes and utilities that the window and the exports share. */
@NullMarked
package dev.loopscope.view;

import org.jspecify.annotations.NullMarked;
