/** Syntax tokens and the read-only code listing. */
@NullMarked
package dev.loopscope.view.code;

import org.jspecify.annotations.NullMarked;
