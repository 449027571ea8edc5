/**
 * The components shared by all event loops: the virtual clock, jobs, job queues and the trace
 * buffer.
 */
@NullMarked
package dev.loopscope.loop;

import org.jspecify.annotations.NullMarked;
