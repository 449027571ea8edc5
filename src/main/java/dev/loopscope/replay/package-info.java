/**
 * Reads a trace: provides the snapshot and the localized caption of any step. Does not depend on
 * JavaFX.
 */
@NullMarked
package dev.loopscope.replay;

import org.jspecify.annotations.NullMarked;
