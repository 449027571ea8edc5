/** The main window, which assembles the views and installs the features. */
@NullMarked
package dev.loopscope.ui;

import org.jspecify.annotations.NullMarked;
