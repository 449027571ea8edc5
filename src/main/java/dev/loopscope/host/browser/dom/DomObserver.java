package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jsoup.nodes.Node;

/**
 * The state common to mutation, resize and intersection observers: the callback, its listener card
 * and the pending entries.
 */
final class DomObserver {
  final JsValue wrapper;
  final List<Supplier<JsValue>> pendingEntries = new ArrayList<>();
  private final DocumentContext dom;
  private final String className;
  private final JsValue callback;
  private final Job card;

  DomObserver(DocumentContext dom, String className, HostCall call) {
    this.dom = dom;
    this.className = className;
    wrapper = call.getThis();
    callback = call.getArgument(0);
    if (!callback.isFunction()) {
      throw dom.realm
          .getErrorHandler()
          .createException(
              "TypeError",
              ErrorPrefixes.formatForConstructor(className)
                  + "parameter 1 is not of type 'Function'.");
    }
    card = callback.createJob(Card.Kind.LISTENER, LocalizableText.ofLiteral(className), () -> {});
  }

  /** Shows the observer's card and records a step for the start of observing {@code target}. */
  void recordObservationStarted(Node target) {
    if (card.getSlot() == null) {
      card.moveTo(CardLocation.APIS);
    }
    dom.agent
        .getStepRecorder()
        .recordStep(
            getObserveCaption().withArguments(DocumentContext.getDisplayName(target)), card);
  }

  /** Removes the observer's card, if visible, and records a step for the end of observation. */
  void recordObservationEnded() {
    if (card.getSlot() != null) {
      card.removeCard();
      dom.agent.getStepRecorder().recordStep(PageText.OBSERVE_ENDED.toText(), card);
    }
  }

  List<JsValue> takeEntries() {
    List<JsValue> entries = pendingEntries.stream().map(Supplier::get).toList();
    pendingEntries.clear();
    return entries;
  }

  /**
   * Creates a job that has this observer's label and delivers the entries of every observer from
   * {@code observerSupplier}. Its card has no initial location.
   */
  Job createDeliveryJob(Card.Kind kind, Supplier<List<DomObserver>> observerSupplier) {
    Card observerCard = card.getCard();
    return card.createSuccessor(
        kind,
        observerCard.label(),
        observerCard.origin(),
        observerCard.sourceSpan(),
        () -> {
          boolean isFirstDelivery = true;
          for (DomObserver observer : observerSupplier.get()) {
            if (!observer.pendingEntries.isEmpty()) {
              observer.deliverEntries(isFirstDelivery && equals(observer));
              isFirstDelivery = false;
            }
          }
        });
  }

  /**
   * Invokes the callback with the pending entries: in the running job's frame if {@code
   * inRunningJob}, otherwise with a separate card.
   */
  void deliverEntries(boolean inRunningJob) {
    List<JsValue> entries = takeEntries();
    Runnable invokeCallback =
        () ->
            dom.realm
                .getErrorHandler()
                .runCatching(
                    () -> callback.call(wrapper, entries, wrapper),
                    dom.realm.getErrorHandler()::reportUncaughtError);
    if (inRunningJob) {
      invokeCallback.run();
    } else {
      dom.agent
          .getJobRunner()
          .runJob(
              card.createInvocation(invokeCallback).moveTo(CardLocation.APIS),
              getDeliveryCaption().toText());
    }
    dom.loop.cleanUpAfterScript();
  }

  private TextKey getObserveCaption() {
    return switch (className) {
      case "MutationObserver" -> PageText.OBSERVE_MUTATION_OBSERVER;
      case "ResizeObserver" -> PageText.OBSERVE_RESIZE_OBSERVER;
      default -> PageText.OBSERVE_INTERSECTION_OBSERVER;
    };
  }

  private TextKey getDeliveryCaption() {
    return switch (className) {
      case "MutationObserver" -> PageText.DELIVER_MUTATION_OBSERVER;
      case "ResizeObserver" -> PageText.DELIVER_RESIZE_OBSERVER;
      default -> PageText.DELIVER_INTERSECTION_OBSERVER;
    };
  }
}
