/** The timeline of tasks, microtasks and frames. */
@NullMarked
package dev.loopscope.view.timeline;

import org.jspecify.annotations.NullMarked;
