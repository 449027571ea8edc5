/** The Findings tab. */
@NullMarked
package dev.loopscope.ui.findings;

import org.jspecify.annotations.NullMarked;
