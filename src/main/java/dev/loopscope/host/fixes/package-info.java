/** Suggests what a snippet from a tutorial lacks: stubs, calls and realistic responses. */
@NullMarked
package dev.loopscope.host.fixes;

import org.jspecify.annotations.NullMarked;
