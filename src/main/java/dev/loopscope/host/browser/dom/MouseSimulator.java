package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.text.PageText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** Simulates mouse and pointer events in Chromium's order: https://w3c.github.io/pointerevents/ */
final class MouseSimulator {
  private static final int RIGHT_BUTTON = 2;

  private final DocumentContext dom;
  private @Nullable DomElement hoveredElement;
  private CssRect pointerPosition = CssRect.EMPTY;

  MouseSimulator(DocumentContext dom) {
    this.dom = dom;
  }

  @Nullable DomElement getHoveredElement() {
    return dom.isConnected(hoveredElement) ? hoveredElement : null;
  }

  /** Creates an event without coordinates, such as a click triggered by the keyboard. */
  DomEvent createEvent(String type) {
    boolean isPointerEvent =
        type.startsWith("pointer") || List.of("click", "auxclick", "contextmenu").contains(type);
    DomEvent event =
        dom.events
            .createEvent(isPointerEvent ? EventInterface.POINTER : EventInterface.MOUSE, type)
            .withAttribute("view", dom.realm.getGlobalObject());
    return type.endsWith("enter") || type.endsWith("leave")
        ? event
        : event.markBubbling().markCancelable();
  }

  /**
   * Creates the tasks for {@code action}, where the empty string means a click. The pointer moves
   * to {@code requestedPosition}, or by default to the center of {@code target}.
   */
  List<InputTask> createInputTasks(
      String action, DomElement target, Optional<CssRect> requestedPosition) {
    CssRect targetRect = dom.scrollController.getBoundingClientRect(target);
    CssRect newPosition =
        requestedPosition.orElse(
            new CssRect(
                Math.floor(targetRect.x() + targetRect.width() / 2),
                Math.floor(targetRect.y() + targetRect.height() / 2),
                0,
                0));
    var tasks = new ArrayList<InputTask>();
    if (action.equals("move")
        || !target.equals(hoveredElement)
        || !newPosition.equals(pointerPosition)) {
      List<String> eventTypes =
          List.of(
              "pointerover", "pointerenter", "mouseover", "mouseenter", "pointermove", "mousemove");
      tasks.add(
          new InputTask(
              PageText.INPUT_TASK_MOVE,
              DocumentContext.getDisplayName(target),
              target,
              eventTypes,
              action.equals("move"),
              () -> movePointer(target, newPosition)));
    }
    switch (action) {
      case "move" -> {}
      case "down" -> tasks.add(createPressTask(target, 0, 1, true));
      case "up" -> tasks.add(createReleaseTask(target, 0, 1));
      case "right" ->
          tasks.addAll(
              List.of(
                  createPressTask(target, RIGHT_BUTTON, 1, true),
                  createReleaseTask(target, RIGHT_BUTTON, 1)));
      default ->
          IntStream.rangeClosed(1, action.equals("double") ? 2 : 1)
              .forEach(
                  clickCount ->
                      tasks.addAll(
                          List.of(
                              createPressTask(target, 0, clickCount, false),
                              createReleaseTask(target, 0, clickCount))));
    }
    return tasks;
  }

  private void movePointer(DomElement target, CssRect newPosition) {
    DomElement previousTarget = getHoveredElement();
    List<Node> exitedNodes =
        DomMutator.streamInclusiveAncestors(previousTarget)
            .filter(node -> !DomMutator.isInclusiveAncestor(node, target))
            .toList();
    List<Node> enteredNodes =
        DomMutator.streamInclusiveAncestors(target)
            .filter(node -> !DomMutator.isInclusiveAncestor(node, previousTarget))
            .toList();
    pointerPosition = newPosition;
    hoveredElement = target;
    dom.paintRecorder.invalidateHoverStyles();
    for (String typePrefix :
        target.equals(previousTarget) ? List.<String>of() : List.of("pointer", "mouse")) {
      if (previousTarget != null) {
        fireBoundaryEvent(previousTarget, typePrefix + "out", target);
      }
      exitedNodes.forEach(node -> fireBoundaryEvent(node, typePrefix + "leave", target));
      fireBoundaryEvent(target, typePrefix + "over", previousTarget);
      enteredNodes
          .reversed()
          .forEach(node -> fireBoundaryEvent(node, typePrefix + "enter", previousTarget));
    }
    fireMouseEvent(target, "pointermove", 0, 0);
    fireMouseEvent(target, "mousemove", 0, 0);
  }

  private void fireBoundaryEvent(Node node, String type, @Nullable DomElement relatedTarget) {
    dom.events.fireEvent(
        dom.toJsValue(node),
        createPositionedEvent(type, node)
            .withAttribute("relatedTarget", dom.toJsValue(relatedTarget)));
  }

  private InputTask createPressTask(
      DomElement target, int button, int clickCount, boolean isPrimary) {
    List<String> eventTypes =
        button == RIGHT_BUTTON
            ? List.of("pointerdown", "mousedown", "contextmenu")
            : List.of("pointerdown", "mousedown");
    return new InputTask(
        PageText.INPUT_TASK_PRESS,
        DocumentContext.getDisplayName(target),
        target,
        eventTypes,
        isPrimary,
        () -> {
          fireMouseEvent(target, "pointerdown", button, 0);
          if (fireMouseEvent(target, "mousedown", button, clickCount)) {
            dom.focusController.moveFocusTo(
                DomMutator.streamInclusiveAncestors(target)
                    .filter(DomElement.class::isInstance)
                    .map(DomElement.class::cast)
                    .filter(FocusController::isFocusable)
                    .findFirst()
                    .orElse(null));
          }
          if (button == RIGHT_BUTTON) {
            fireMouseEvent(target, "contextmenu", button, 0);
          }
        });
  }

  private InputTask createReleaseTask(DomElement target, int button, int clickCount) {
    List<String> eventTypes =
        Stream.of("pointerup", "mouseup", button == RIGHT_BUTTON ? "auxclick" : "click", "dblclick")
            .limit(2L + clickCount)
            .toList();
    return new InputTask(
        button == RIGHT_BUTTON ? PageText.INPUT_TASK_RELEASE : PageText.INPUT_TASK_CLICK,
        DocumentContext.getDisplayName(target),
        target,
        eventTypes,
        button != RIGHT_BUTTON,
        () -> {
          for (String type : eventTypes) {
            if (dom.isConnected(target)) {
              fireMouseEvent(target, type, button, clickCount);
            }
          }
        });
  }

  /**
   * Fires an event at {@code target}. A disabled control suppresses {@code mousedown}, {@code
   * mouseup} and the click events. Returns false if the event is suppressed or canceled.
   */
  private boolean fireMouseEvent(DomElement target, String type, int button, int clickCount) {
    boolean suppressed =
        type.matches("mousedown|mouseup|\\w*click")
            && DomMutator.streamInclusiveAncestors(target)
                .anyMatch(
                    node ->
                        node instanceof DomElement element
                            && !element.nameIs("fieldset")
                            && FormControlState.isDisabled(element));
    if (suppressed && type.equals("click")) {
      dom.agent
          .getStepRecorder()
          .recordStep(
              PageText.CLICK_DISABLED.withArguments(type, DocumentContext.getDisplayName(target)));
    }
    DomEvent event =
        createPositionedEvent(type, target)
            .withAttribute("button", button)
            .withAttribute("which", button + 1)
            .withAttribute("detail", clickCount)
            .withAttribute("buttons", type.endsWith("down") ? Math.max(1, button) : 0)
            .withAttribute("pressure", type.endsWith("down") ? 0.5 : 0);
    return !suppressed && dom.events.fireEvent(dom.toJsValue(target), event);
  }

  private DomEvent createPositionedEvent(String type, Node target) {
    DomEvent event =
        createEvent(type)
            .withAttribute("pointerId", 1)
            .withAttribute("pointerType", "mouse")
            .withAttribute("isPrimary", true);
    CssRect targetRect =
        target instanceof DomElement element
            ? dom.scrollController.getBoundingClientRect(element)
            : CssRect.EMPTY;
    List.of("clientX", "x", "screenX")
        .forEach(name -> event.withAttribute(name, pointerPosition.x()));
    List.of("clientY", "y", "screenY")
        .forEach(name -> event.withAttribute(name, pointerPosition.y()));
    return event
        .withAttribute("pageX", pointerPosition.x() + dom.scrollController.getScrollX())
        .withAttribute("pageY", pointerPosition.y() + dom.scrollController.getScrollY())
        .withAttribute("offsetX", Math.round(pointerPosition.x() - targetRect.x()))
        .withAttribute("offsetY", Math.round(pointerPosition.y() - targetRect.y()));
  }
}
