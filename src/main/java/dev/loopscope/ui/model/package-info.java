/**
 * The window's models, which contain no controls. All classes are confined to the JavaFX
 * application thread.
 */
@NullMarked
package dev.loopscope.ui.model;

import org.jspecify.annotations.NullMarked;
