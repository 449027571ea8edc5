/** The diagram of one step (panes, cards and the phase ring), and its caption. */
@NullMarked
package dev.loopscope.view.diagram;

import org.jspecify.annotations.NullMarked;
