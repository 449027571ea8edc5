/** Finds asynchronous bugs in a finished run. Each rule is one class. */
@NullMarked
package dev.loopscope.replay.findings;

import org.jspecify.annotations.NullMarked;
