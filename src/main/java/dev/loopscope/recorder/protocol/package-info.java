/** The messages between the main process and the worker process. */
@NullMarked
package dev.loopscope.recorder.protocol;

import org.jspecify.annotations.NullMarked;
