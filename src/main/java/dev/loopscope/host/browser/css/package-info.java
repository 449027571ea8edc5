/**
 * Selectors, the cascade, computed style, transition timing and a simplified layout, over a jsoup
 * tree.
 */
@NullMarked
package dev.loopscope.host.browser.css;

import org.jspecify.annotations.NullMarked;
