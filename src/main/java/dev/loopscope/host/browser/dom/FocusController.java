package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.events.EventInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#focus */
final class FocusController {
  /** Whether a key has moved the caret away from the end of the focused field. */
  boolean isCaretMoved;

  private final DocumentContext dom;
  private final List<DomElement> autofocusCandidates = new ArrayList<>();
  private @Nullable DomElement focusedElement;
  private boolean isAutofocusProcessed;

  /** The focused field's value before the user edited it, until its {@code change} is fired. */
  private @Nullable String valueBeforeEdit;

  FocusController(DocumentContext dom) {
    this.dom = dom;
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.EVENTS, this::flushAutofocusCandidates);
  }

  @Nullable DomElement getFocusedElement() {
    return dom.isConnected(focusedElement) ? focusedElement : null;
  }

  /** Returns the focused element as the tree of {@code root} sees it, or null if it has none. */
  @Nullable Node getActiveElement(Node root) {
    DomElement element = getFocusedElement();
    Node activeElement = element == null ? null : ShadowRootApi.retargetNode(element, root);
    return activeElement != null && activeElement.root().equals(root) ? activeElement : null;
  }

  static boolean isFocusable(DomElement element) {
    boolean isFocusableControl =
        FormControlState.isControl(element)
            && !element.nameIs("fieldset")
            && !element.nameIs("option");
    return (isFocusableControl || element.hasAttr("tabindex") || element.hasAttr(":link"))
        && !FormControlState.isDisabled(element)
        && element.dom.isConnected(element)
        && element.dom.getLayout().getBorderBox(element).isPresent();
  }

  void requestFocus(DomElement element) {
    if (isFocusable(element)) {
      moveFocusTo(element);
    }
  }

  void releaseFocus(DomElement element) {
    if (element.equals(getFocusedElement())) {
      moveFocusTo(null);
    }
  }

  void onNodeInserted(Node node) {
    if (!isAutofocusProcessed && node instanceof DomElement element) {
      List<DomElement> candidates =
          Stream.concat(Stream.of(element), DomMutator.streamDescendants(element))
              .filter(candidate -> candidate.hasAttr("autofocus"))
              .toList();
      if (!candidates.isEmpty() && dom.isConnected(element)) {
        autofocusCandidates.addAll(candidates);
        dom.loop.getRenderingScheduler().requestFrame();
      }
    }
  }

  /** Chromium blurs the focused element synchronously, before it or an ancestor is removed. */
  void onBeforeRemoval(Node node) {
    if (focusedElement != null && ShadowRootApi.isInclusiveAncestor(node, getFocusedElement())) {
      dom.customElements.runWithNewQueue(() -> moveFocusTo(null));
    }
  }

  // https://html.spec.whatwg.org/#flush-autofocus-candidates
  private void flushAutofocusCandidates() {
    if (autofocusCandidates.isEmpty()) {
      return;
    }
    Optional<DomElement> candidate =
        autofocusCandidates.stream().filter(FocusController::isFocusable).findFirst();
    autofocusCandidates.clear();
    isAutofocusProcessed = candidate.isPresent() || getFocusedElement() != null;
    if (getFocusedElement() == null) {
      candidate.ifPresent(this::moveFocusTo);
    }
  }

  void moveFocusTo(@Nullable DomElement newFocus) {
    DomElement oldFocus = getFocusedElement();
    if (Objects.equals(oldFocus, newFocus)) {
      return;
    }
    if (oldFocus != null) {
      commitEdit(oldFocus);
      focusedElement = null;
      dom.invalidateCaches();
      fireFocusEvents(oldFocus, "blur", "focusout", newFocus);
    }
    valueBeforeEdit = null;
    isCaretMoved = false;
    // A listener may have focused another element.
    if (newFocus != null && getFocusedElement() == null) {
      focusedElement = newFocus;
      dom.invalidateCaches();
      fireFocusEvents(newFocus, "focus", "focusin", oldFocus);
    }
  }

  private void fireFocusEvents(
      DomElement target, String type, String bubblingType, @Nullable DomElement relatedTarget) {
    dom.events.fireEvent(
        dom.toJsValue(target),
        dom.events
            .createEvent(EventInterface.FOCUS, type)
            .withAttribute("relatedTarget", dom.toJsValue(relatedTarget)));
    dom.events.fireEvent(
        dom.toJsValue(target),
        dom.events
            .createEvent(EventInterface.FOCUS, bubblingType)
            .withAttribute("relatedTarget", dom.toJsValue(relatedTarget))
            .markBubbling());
  }

  /** Saves the value of the focused {@code field} before the user's first uncommitted edit. */
  void onBeforeUserEdit(DomElement field) {
    valueBeforeEdit = requireNonNullElse(valueBeforeEdit, FormControlState.getValue(field));
  }

  void onValueSetByScript(DomElement field) {
    if (field.equals(focusedElement) && FormControlState.getValue(field).isEmpty()) {
      valueBeforeEdit = null;
    }
  }

  /** Fires {@code change} if the user has changed the value of {@code field}. */
  void commitEdit(DomElement field) {
    String oldValue = valueBeforeEdit;
    valueBeforeEdit = null;
    if (oldValue != null && !oldValue.equals(FormControlState.getValue(field))) {
      dom.fireBubblingEvent(field, "change");
    }
  }
}
