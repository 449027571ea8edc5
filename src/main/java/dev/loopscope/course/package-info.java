/** Reads snippets as the lessons of a course, and searches them. */
@NullMarked
package dev.loopscope.course;

import org.jspecify.annotations.NullMarked;
