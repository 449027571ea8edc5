/** The worker process, which detects the host of each snippet, runs it and streams its trace. */
@NullMarked
package dev.loopscope.recorder.worker;

import org.jspecify.annotations.NullMarked;
