/**
 * Facts about source code, from GraalJS's syntax tree and its scopes. Nothing here needs a realm.
 */
@NullMarked
package dev.loopscope.engine.syntax;

import org.jspecify.annotations.NullMarked;
