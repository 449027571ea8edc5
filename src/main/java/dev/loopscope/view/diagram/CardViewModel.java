package dev.loopscope.view.diagram;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;

/**
 * The displayed state of a card at one step.
 *
 * @param origin the secondary text above the name
 * @param lineText the localized source line number
 * @param tag the most relevant detail at this location: the countdown, the task source or the
 *     promise
 * @param countdownProgress the elapsed fraction of the countdown, or a negative number if there is
 *     none
 * @param tentative whether the card has no fixed position in any queue
 * @param current whether the card is the subject of the step
 * @param accessibleText the location and all of the card's text, for screen readers
 */
record CardViewModel(
    Card card,
    int threadId,
    CardLocation location,
    String name,
    String origin,
    String lineText,
    String tag,
    double countdownProgress,
    boolean tentative,
    boolean current,
    String accessibleText) {}
