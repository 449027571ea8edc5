package dev.loopscope.host.events;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import org.jspecify.annotations.Nullable;

/**
 * An event listener (https://dom.spec.whatwg.org/#concept-event-listener) and its persistent card.
 */
final class ListenerRegistration {
  final String type;
  final boolean capture;

  /** Whether this listener is the value of an {@code on…} property. */
  final boolean isEventHandler;

  JsValue callback;
  boolean once;
  boolean passive;
  boolean removed;

  /** The adjacent listeners in the {@link ListenerList}. */
  @Nullable ListenerRegistration previous;

  @Nullable ListenerRegistration next;

  private @Nullable Job card;
  private Runnable finalInvocation = () -> {};

  ListenerRegistration(String type, JsValue callback, boolean capture, boolean isEventHandler) {
    this.type = type;
    this.callback = callback;
    this.capture = capture;
    this.isEventHandler = isEventHandler;
  }

  /** Creates this listener's card in the Web APIs pane, replacing any previous card. */
  Job createCard(String targetName) {
    if (card != null) {
      card.removeCard();
    }
    JsValue inheritedMethod =
        callback.isFunction() ? callback : callback.getPrototype().get("handleEvent");
    JsValue labelFunction =
        inheritedMethod.isFunction() ? inheritedMethod : callback.get("handleEvent");
    card =
        labelFunction
            .createJob(
                Card.Kind.LISTENER,
                LocalizableText.ofLiteral(type + " · " + targetName),
                () -> finalInvocation.run())
            .moveTo(CardLocation.APIS);
    return card;
  }

  /** Moves this listener's card back to the Web APIs pane if it is hidden. */
  Job restoreCard() {
    return getCard().getSlot() == null ? getCard().moveTo(CardLocation.APIS) : getCard();
  }

  Job getCard() {
    return requireNonNull(card);
  }

  /**
   * Returns the job for one {@code invocation}. A {@code once} listener uses its persistent card as
   * that job.
   */
  Job createInvocationJob(Runnable invocation) {
    if (once) {
      finalInvocation = invocation;
      return restoreCard();
    }
    return getCard().createInvocation(invocation).moveTo(CardLocation.APIS);
  }
}
