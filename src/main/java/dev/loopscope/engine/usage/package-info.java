/** How a source uses a value or a function, as its syntax tree shows. */
@NullMarked
package dev.loopscope.engine.usage;

import org.jspecify.annotations.NullMarked;
