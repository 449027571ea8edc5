/** The window chrome: toolbars, menus, notification banners and shortcuts. */
@NullMarked
package dev.loopscope.ui.chrome;

import org.jspecify.annotations.NullMarked;
