/** Records a snippet from the main process: controls the worker process and enforces its limits. */
@NullMarked
package dev.loopscope.recorder;

import org.jspecify.annotations.NullMarked;
