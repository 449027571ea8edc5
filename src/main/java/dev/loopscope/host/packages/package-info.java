/** Finds the modules of npm packages for both hosts. */
@NullMarked
package dev.loopscope.host.packages;

import org.jspecify.annotations.NullMarked;
