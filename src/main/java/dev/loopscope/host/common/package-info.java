/**
 * The APIs that both hosts expose, such as the console, encoding, blobs and performance, and the
 * snippet and message channel types that both hosts use.
 */
@NullMarked
package dev.loopscope.host.common;

import org.jspecify.annotations.NullMarked;
