/**
 * The Streams Standard for both hosts. The algorithms run on {@code StreamPromise}, so they take
 * the real hosts' microtasks, and only a microtask that can call the snippet has a card.
 */
@NullMarked
package dev.loopscope.host.streams;

import org.jspecify.annotations.NullMarked;
