/** Exports a run as a Markdown table, images or PDF slides. */
@NullMarked
package dev.loopscope.export;

import org.jspecify.annotations.NullMarked;
