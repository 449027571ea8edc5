/** Emulates each host's V8 on GraalJS: its globals, built-ins and error messages. */
@NullMarked
package dev.loopscope.engine.v8;

import org.jspecify.annotations.NullMarked;
