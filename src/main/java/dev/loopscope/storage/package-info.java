/** Persistence of settings and drafts. This package does not depend on JavaFX. */
@NullMarked
package dev.loopscope.storage;

import org.jspecify.annotations.NullMarked;
