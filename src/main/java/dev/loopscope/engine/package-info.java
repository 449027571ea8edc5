/**
 * A facade over GraalJS: {@link Realm} and {@link JsValue} for hosts, and the hooks that convert
 * execution into steps.
 */
@NullMarked
package dev.loopscope.engine;

import org.jspecify.annotations.NullMarked;
