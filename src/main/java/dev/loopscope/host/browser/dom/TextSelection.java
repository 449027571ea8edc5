package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import java.util.Set;

/**
 * The selection of a text control, which lasts while the control has {@code value}:
 * https://html.spec.whatwg.org/#textFieldSelection. MODEL: a change fires no {@code select} or
 * {@code selectionchange} event.
 */
record TextSelection(String value, int start, int end) {
  /** The types that have a selection. That of a {@code textarea} is empty. */
  private static final Set<String> SELECTABLE_TYPES =
      Set.of("", "text", "search", "url", "tel", "password");

  static void defineMembers(DomMemberBuilder<DomElement> builder) {
    builder
        .addAccessor(
            "selectionStart",
            self -> isSelectable(self) ? getSelection(self).start : null,
            (self, start) ->
                setRange(self, toOffset(start), Math.max(toOffset(start), getSelection(self).end)))
        .addAccessor(
            "selectionEnd",
            self -> isSelectable(self) ? getSelection(self).end : null,
            (self, end) -> setRange(self, getSelection(self).start, toOffset(end)))
        .addVoidMethod(
            "setSelectionRange",
            (self, call) ->
                setRange(self, toOffset(call.getArgument(0)), toOffset(call.getArgument(1))))
        .addVoidMethod(
            "select",
            (self, call) -> {
              setRange(self, 0, Long.MAX_VALUE);
              self.dom.focusController.requestFocus(self);
            });
  }

  /** Returns whether a script has put the selection of {@code control} anywhere but at its end. */
  static boolean isMovedByScript(DomElement control) {
    TextSelection selection = getSelection(control);
    return selection.equals(control.selection) && selection.start < selection.value.length();
  }

  private static boolean isSelectable(DomElement control) {
    return SELECTABLE_TYPES.contains(FormControlState.getType(control));
  }

  private static long toOffset(JsValue value) {
    return Integer.toUnsignedLong(value.asInt32());
  }

  private static TextSelection getSelection(DomElement control) {
    String value = FormControlState.getValue(control);
    int caretOffset = control.dirtyValue == null ? 0 : value.length();
    return control.selection != null && control.selection.value.equals(value)
        ? control.selection
        : new TextSelection(value, caretOffset, caretOffset);
  }

  private static void setRange(DomElement control, long start, long end) {
    String value = FormControlState.getValue(control);
    int endOffset = Math.clamp(end, 0, value.length());
    control.selection = new TextSelection(value, Math.clamp(start, 0, endOffset), endOffset);
  }
}
