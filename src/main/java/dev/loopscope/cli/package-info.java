/** The command-line commands and the entry point. */
@NullMarked
package dev.loopscope.cli;

import org.jspecify.annotations.NullMarked;
