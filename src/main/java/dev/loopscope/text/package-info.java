/** Typed keys of the resource bundles, and the utilities for text that users see. */
@NullMarked
package dev.loopscope.text;

import org.jspecify.annotations.NullMarked;
