/** The code editor: syntax highlighting, the gutter and execution markers. */
@NullMarked
package dev.loopscope.ui.editor;

import org.jspecify.annotations.NullMarked;
