/** Events, event targets and abort signals, common to both hosts. */
@NullMarked
package dev.loopscope.host.events;

import org.jspecify.annotations.NullMarked;
