/** The text of a snippet: reading it, scanning it, normalizing a paste, and its directives. */
@NullMarked
package dev.loopscope.snippet;

import org.jspecify.annotations.NullMarked;
