package dev.loopscope.view.diagram;

import java.util.function.Consumer;
import javafx.scene.Node;

/**
 * A small button on a card.
 *
 * @param label the button text, one or two words
 * @param handler receives the button, so that a popup can be anchored to it
 */
public record CardAction(String label, Consumer<Node> handler) {}
