/** Web Storage and IndexedDB, in memory and empty at the start of each run. */
@NullMarked
package dev.loopscope.host.browser.storage;

import org.jspecify.annotations.NullMarked;
