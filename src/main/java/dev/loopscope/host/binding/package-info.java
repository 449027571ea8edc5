/**
 * Support for binding Java implementations to JavaScript APIs: argument conversion, error creation
 * and resource loading.
 */
@NullMarked
package dev.loopscope.host.binding;

import org.jspecify.annotations.NullMarked;
