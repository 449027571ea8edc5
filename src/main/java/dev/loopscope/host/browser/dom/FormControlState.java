package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The state of form controls: https://html.spec.whatwg.org/#form-control-infrastructure */
final class FormControlState {
  private static final Set<String> CONTROL_TAG_NAMES =
      Set.of("button", "input", "select", "textarea", "option", "fieldset", "output");
  private static final Set<String> NON_TEXT_INPUT_TYPES =
      Set.of("checkbox", "radio", "submit", "button", "reset", "image", "file", "hidden");

  private FormControlState() {}

  static boolean isControl(Element element) {
    return CONTROL_TAG_NAMES.contains(element.normalName());
  }

  /**
   * Returns the type of an {@code input} or a {@code button}, or the empty string for any other
   * element.
   */
  static String getType(Element element) {
    String type = element.attr("type").toLowerCase(Locale.ROOT);
    return switch (element.normalName()) {
      case "input" -> type.isEmpty() ? "text" : type;
      case "button" -> type.isEmpty() ? "submit" : type;
      default -> "";
    };
  }

  static boolean isCheckable(Element element) {
    return getType(element).equals("checkbox") || getType(element).equals("radio");
  }

  static boolean isTextControl(Element element) {
    return element.nameIs("textarea")
        || (element.nameIs("input") && !NON_TEXT_INPUT_TYPES.contains(getType(element)));
  }

  static boolean isDisabled(Element element) {
    return isControl(element)
        && (element.hasAttr("disabled")
            || element.parents().stream()
                .anyMatch(ancestor -> ancestor.nameIs("fieldset") && ancestor.hasAttr("disabled")));
  }

  static @Nullable DomElement findAncestor(Element element, String tagName) {
    return (DomElement)
        element.parents().stream()
            .filter(ancestor -> ancestor.nameIs(tagName))
            .findFirst()
            .orElse(null);
  }

  // https://html.spec.whatwg.org/#form-owner
  static @Nullable DomElement findFormOwner(DomElement control) {
    if (!control.hasAttr("form") || !control.dom.isConnected(control)) {
      return findAncestor(control, "form");
    }
    return !control.attr("form").isEmpty()
            && control.dom.document.getElementById(control.attr("form")) instanceof DomElement form
            && form.nameIs("form")
        ? form
        : null;
  }

  /**
   * Returns the controls that a form owns, or that any other {@code container} contains, excluding
   * options.
   */
  static List<DomElement> getControls(Element container) {
    boolean isForm = container.nameIs("form");
    return DomMutator.streamDescendants(
            isForm && container.hasAttr("id") ? container.root() : container)
        .filter(element -> isControl(element) && !element.nameIs("option"))
        .filter(control -> !isForm || container.equals(findFormOwner(control)))
        .toList();
  }

  static boolean isSubmitButton(Element element) {
    return getType(element).equals("submit") || getType(element).equals("image");
  }

  static List<DomElement> getOptions(Element select) {
    return DomMutator.streamDescendants(select)
        .filter(descendant -> descendant.nameIs("option"))
        .toList();
  }

  /** Returns whether a checkbox or radio button is checked, or an option is selected. */
  static boolean isChecked(DomElement element) {
    DomElement select = element.nameIs("option") ? findAncestor(element, "select") : null;
    return select != null ? getSelectedOptions(select).contains(element) : getCheckedness(element);
  }

  private static boolean getCheckedness(DomElement element) {
    return requireNonNullElse(
        element.dirtyCheckedness,
        element.hasAttr(element.nameIs("option") ? "selected" : "checked"));
  }

  /**
   * Returns the selected options. A single-selection {@code select} whose selection was never set
   * defaults to its first option.
   */
  static List<DomElement> getSelectedOptions(DomElement select) {
    List<DomElement> options = getOptions(select);
    List<DomElement> selectedOptions =
        options.stream().filter(FormControlState::getCheckedness).toList();
    if (select.hasAttr("multiple")) {
      return selectedOptions;
    }
    return selectedOptions.isEmpty()
        ? options.stream().filter(option -> option.dirtyCheckedness == null).limit(1).toList()
        : List.of(selectedOptions.getLast());
  }

  /**
   * Sets the checkedness or selectedness of {@code element}. If {@code checked}, clears the other
   * members of its group.
   */
  static void setChecked(DomElement element, boolean checked) {
    if (checked) {
      getExclusiveGroup(element).forEach(groupMember -> groupMember.dirtyCheckedness = false);
    }
    element.dirtyCheckedness = checked;
  }

  /** Returns the mutually exclusive radio buttons or options that include {@code element}. */
  static List<DomElement> getExclusiveGroup(DomElement element) {
    DomElement select = element.nameIs("option") ? findAncestor(element, "select") : null;
    if (select != null && !select.hasAttr("multiple")) {
      return getOptions(select);
    }
    if (!getType(element).equals("radio") || !element.hasAttr("name")) {
      return List.of(element);
    }
    return element
        .root()
        .nodeStream(DomElement.class)
        .filter(
            candidate ->
                getType(candidate).equals("radio")
                    && candidate.attr("name").equals(element.attr("name")))
        .filter(radioButton -> Objects.equals(findFormOwner(radioButton), findFormOwner(element)))
        .toList();
  }

  static String getValue(DomElement element) {
    String rawValue = getRawValue(element);
    return element.nameIs("input") && isTextControl(element)
        ? InputValueSanitizer.sanitizeValue(element, rawValue)
        : rawValue;
  }

  /** Returns the value before sanitization, such as the letters typed into a number field. */
  static String getRawValue(DomElement element) {
    if (element.dirtyValue != null) {
      return element.dirtyValue;
    }
    return switch (element.normalName()) {
      case "select" ->
          getSelectedOptions(element).stream()
              .map(FormControlState::getValue)
              .findFirst()
              .orElse("");
      case "textarea", "output" -> MarkupConverter.getTextContent(element);
      default ->
          requireNonNullElse(
              DomMutator.getAttributeOrNull(element, "value"), getDefaultValue(element));
    };
  }

  private static String getDefaultValue(DomElement element) {
    if (element.nameIs("option")) {
      return MarkupConverter.getTextContent(element).strip();
    }
    return isCheckable(element) ? "on" : element.valueWithoutAttribute;
  }

  /** Sets the control's value. For a {@code select}, selects the option that has {@code value}. */
  static void setValue(DomElement element, String value) {
    if (element.nameIs("select")) {
      getOptions(element)
          .forEach(option -> option.dirtyCheckedness = getValue(option).equals(value));
    } else {
      element.dirtyValue = value;
      element.isUserEdited = false;
    }
  }
}
