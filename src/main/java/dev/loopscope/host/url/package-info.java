/**
 * URLs and query strings as the URL Standard defines them, their JavaScript bindings, and the
 * resolution of {@code blob:} and {@code data:} URLs.
 */
@NullMarked
package dev.loopscope.host.url;

import org.jspecify.annotations.NullMarked;
