package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.text.PageText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Simulates keyboard events and their default actions. MODEL: the caret is always at the end of a
 * field.
 */
final class KeyboardSimulator {
  private static final Map<String, String> MODIFIER_PROPERTIES =
      Map.of("Shift", "shiftKey", "Control", "ctrlKey", "Alt", "altKey", "Meta", "metaKey");
  private static final Set<String> PICKER_INPUT_TYPES = Set.of("range", "color", "date", "time");

  private final DocumentContext dom;
  private final Set<String> pressedKeys = new HashSet<>();

  KeyboardSimulator(DocumentContext dom) {
    this.dom = dom;
  }

  /**
   * Creates the tasks that type {@code text} one key at a time. A {@code select} or a picker input
   * is set to {@code text} in a single task.
   */
  List<InputTask> createTypingTasks(DomElement field, String text) {
    if (field.hasAttr("contenteditable") && !field.attr("contenteditable").equals("false")) {
      throw dom.agent.abortAsUnsupported("contenteditable");
    }
    if (field.nameIs("select") || PICKER_INPUT_TYPES.contains(FormControlState.getType(field))) {
      return List.of(
          new InputTask(
              PageText.INPUT_TASK_CHOOSE,
              text,
              field,
              List.of("input", "change"),
              true,
              () -> selectValue(field, text)));
    }
    return text.codePoints()
        .mapToObj(codePoint -> KeyDefinition.of(Character.toString(codePoint)).orElseThrow())
        .flatMap(key -> createKeyPressTasks(field, true, List.of(key)).stream())
        .toList();
  }

  /** Creates the tasks that press {@code keys} in order and release them in reverse order. */
  List<InputTask> createKeyPressTasks(
      DomElement target, boolean shouldFocus, List<KeyDefinition> keys) {
    var tasks = new ArrayList<InputTask>();
    for (KeyDefinition key : keys) {
      List<String> eventTypes =
          FormControlState.isTextControl(target) && key.isCharacter()
              ? List.of("keydown", "keypress", "beforeinput", "textInput", "input")
              : List.of("keydown");
      tasks.add(
          new InputTask(
              PageText.INPUT_TASK_KEY,
              getDisplayName(key),
              target,
              eventTypes,
              key.equals(keys.getLast()),
              () -> {
                if (shouldFocus) {
                  dom.focusController.requestFocus(target);
                }
                handleKeyDown(key);
              }));
    }
    keys.reversed()
        .forEach(
            key ->
                tasks.add(
                    new InputTask(
                        PageText.INPUT_TASK_KEY_UP,
                        getDisplayName(key),
                        target,
                        List.of("keyup"),
                        false,
                        () -> handleKeyUp(key))));
    return tasks;
  }

  private static String getDisplayName(KeyDefinition key) {
    return key.hasName(" ") ? key.code() : key.name();
  }

  private void selectValue(DomElement control, String text) {
    dom.focusController.requestFocus(control);
    String value =
        FormControlState.getOptions(control).stream()
            .filter(option -> MarkupConverter.getTextContent(option).strip().equals(text))
            .map(FormControlState::getValue)
            .findFirst()
            .orElse(text);
    FormControlState.setValue(control, value);
    dom.paintRecorder.invalidatePage();
    dom.fireBubblingEvent(control, "input");
    dom.fireBubblingEvent(control, "change");
  }

  private void handleKeyDown(KeyDefinition key) {
    pressedKeys.add(key.name());
    boolean producesInput =
        (key.isCharacter() || key.hasName("Enter"))
            && Stream.of("Control", "Alt", "Meta").noneMatch(pressedKeys::contains);
    if (!fireKeyboardEvent("keydown", key, key.keyCode())
        || (producesInput
            && !fireKeyboardEvent(
                "keypress",
                key,
                key.hasName("Enter") ? key.keyCode() : key.name().codePointAt(0)))) {
      return;
    }
    DomElement focusedElement = dom.focusController.getFocusedElement();
    if (focusedElement != null && FormControlState.isTextControl(focusedElement)) {
      trackCaret(focusedElement, key, producesInput);
    }
    if (key.hasName("Tab")) {
      moveSequentialFocus(focusedElement);
    } else if (focusedElement != null
        && FormControlState.isTextControl(focusedElement)
        && (producesInput || key.hasName("Backspace"))) {
      editField(focusedElement, key);
    } else if (focusedElement != null
        && key.hasName("Enter")
        && (isButton(focusedElement) || focusedElement.nameIs("a"))) {
      dom.activation.fireSyntheticClick(focusedElement, dom.mouse.createEvent("click"));
    }
  }

  /** Ends the run as unsupported at an edit of {@code field} whose caret has left the end. */
  private void trackCaret(DomElement field, KeyDefinition key, boolean producesInput) {
    boolean isEdit =
        (producesInput && key.isCharacter()) || key.hasName("Backspace") || key.hasName("Delete");
    boolean selectsAll = key.hasName("a") && !producesInput;
    if (key.hasName("End") || FormControlState.getRawValue(field).isEmpty()) {
      dom.focusController.isCaretMoved = false;
    } else if (key.hasName("ArrowLeft") || key.hasName("Home") || selectsAll) {
      dom.focusController.isCaretMoved = true;
    } else if (isEdit
        && (dom.focusController.isCaretMoved || TextSelection.isMovedByScript(field))) {
      throw dom.agent.abortAsUnsupported("selectionStart");
    }
  }

  private void handleKeyUp(KeyDefinition key) {
    pressedKeys.remove(key.name());
    DomElement focusedElement = dom.focusController.getFocusedElement();
    if (fireKeyboardEvent("keyup", key, key.keyCode())
        && key.hasName(" ")
        && focusedElement != null
        && (isButton(focusedElement) || FormControlState.isCheckable(focusedElement))) {
      dom.activation.fireSyntheticClick(focusedElement, dom.mouse.createEvent("click"));
    }
  }

  private static boolean isButton(DomElement element) {
    return List.of("submit", "button", "reset").contains(FormControlState.getType(element));
  }

  private void moveSequentialFocus(@Nullable DomElement focusedElement) {
    List<DomElement> tabStops =
        DomMutator.streamDescendants(dom.document)
            .filter(
                element ->
                    FocusController.isFocusable(element)
                        && (getTabIndex(element) >= 0 || element.equals(focusedElement)))
            .sorted(
                Comparator.comparingInt(
                    element -> getTabIndex(element) > 0 ? getTabIndex(element) : Integer.MAX_VALUE))
            .toList();
    int currentIndex = tabStops.indexOf(focusedElement);
    int nextIndex =
        pressedKeys.contains("Shift")
            ? (currentIndex < 0 ? tabStops.size() : currentIndex) - 1
            : currentIndex + 1;
    dom.focusController.moveFocusTo(
        nextIndex >= 0 && nextIndex < tabStops.size() ? tabStops.get(nextIndex) : null);
  }

  private static int getTabIndex(DomElement element) {
    return InputValueSanitizer.parseNumber(element.attr("tabindex"))
        .map(Number::intValue)
        .orElse(0);
  }

  /** A field takes no text past its {@code maxlength}, and a number field takes no letters. */
  private static boolean isInsertionAllowed(DomElement field, String value, KeyDefinition key) {
    if (FormControlState.getType(field).equals("number")) {
      return key.name().matches("[\\d.eE+-]");
    }
    return InputValueSanitizer.parseNumber(field.attr("maxlength"))
        .filter(limit -> value.length() >= limit.intValue())
        .isEmpty();
  }

  private void editField(DomElement field, KeyDefinition key) {
    if (field.hasAttr("readonly")
        || !dom.events.fireEvent(
            dom.toJsValue(field), createInputEvent("beforeinput", key).markCancelable())) {
      return;
    }
    if (key.isCharacter()
        && !dom.events.fireEvent(
            dom.toJsValue(field),
            dom.events
                .createEvent(EventInterface.TEXT, "textInput")
                .withAttribute("data", key.name())
                .markBubbling()
                .markCancelable())) {
      return;
    }
    String oldValue = FormControlState.getRawValue(field);
    if (key.hasName("Enter") && field.nameIs("input")) {
      dom.focusController.commitEdit(field);
      dom.activation.submitImplicitly(field);
    } else if (key.hasName("Backspace")
        ? !oldValue.isEmpty()
        : isInsertionAllowed(field, oldValue, key)) {
      dom.focusController.onBeforeUserEdit(field);
      FormControlState.setValue(
          field,
          key.hasName("Backspace")
              ? oldValue.substring(0, oldValue.offsetByCodePoints(oldValue.length(), -1))
              : oldValue + (key.hasName("Enter") ? "\n" : key.name()));
      field.isUserEdited = true;
      dom.paintRecorder.invalidatePage();
      dom.events.fireEvent(dom.toJsValue(field), createInputEvent("input", key));
    }
  }

  private DomEvent createInputEvent(String type, KeyDefinition key) {
    return dom.events
        .createEvent(EventInterface.INPUT, type)
        .markBubbling()
        .withAttribute("data", dom.toJsValue(key.isCharacter() ? key.name() : null))
        .withAttribute(
            "inputType",
            key.isCharacter()
                ? "insertText"
                : key.hasName("Enter") ? "insertLineBreak" : "deleteContentBackward");
  }

  private boolean fireKeyboardEvent(String type, KeyDefinition key, int keyCode) {
    DomEvent event =
        dom.events.createEvent(EventInterface.KEYBOARD, type).markBubbling().markCancelable();
    event
        .withAttribute("key", key.name())
        .withAttribute("code", key.code())
        .withAttribute("keyCode", keyCode)
        .withAttribute("which", keyCode)
        .withAttribute("charCode", type.equals("keypress") ? keyCode : 0);
    MODIFIER_PROPERTIES.forEach(
        (keyName, propertyName) ->
            event.withAttribute(propertyName, pressedKeys.contains(keyName)));
    DomElement focusedElement = dom.focusController.getFocusedElement();
    return dom.events.fireEvent(
        dom.toJsValue(
            focusedElement != null
                ? focusedElement
                : requireNonNullElse(dom.findRootChild("body"), dom.document)),
        event);
  }
}
