/** Colors, fonts and icons, shared by the window and the exports. */
@NullMarked
package dev.loopscope.view.theme;

import org.jspecify.annotations.NullMarked;
