/** The views of the Predict, Why? and Compare modes. */
@NullMarked
package dev.loopscope.ui.teach;

import org.jspecify.annotations.NullMarked;
