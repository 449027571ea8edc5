/** The export user interface: an options dialog with a preview and a progress indicator. */
@NullMarked
package dev.loopscope.ui.export;

import org.jspecify.annotations.NullMarked;
