/** Indexes what started, awaited and settled each async call, promise and host operation. */
@NullMarked
package dev.loopscope.replay.causality;

import org.jspecify.annotations.NullMarked;
