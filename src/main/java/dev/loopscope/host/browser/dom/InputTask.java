package dev.loopscope.host.browser.dom;

import dev.loopscope.text.TextKey;
import java.util.List;

/**
 * One unit of user input, which is dispatched to the page as one task.
 *
 * @param captionKey the resource key of the text that describes the input
 * @param subject the element name, key or value that the caption refers to
 * @param eventTypes the types of the events that it fires at {@code target}
 * @param isPrimary whether it gets a visible task even if it has no listener
 */
record InputTask(
    TextKey captionKey,
    String subject,
    DomElement target,
    List<String> eventTypes,
    boolean isPrimary,
    Runnable action) {}
