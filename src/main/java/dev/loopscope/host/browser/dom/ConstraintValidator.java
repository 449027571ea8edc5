package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.trace.HostType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** https://html.spec.whatwg.org/#constraint-validation */
final class ConstraintValidator {
  private static final String DOMAIN_LABEL_REGEX = "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
  private static final Pattern EMAIL_PATTERN =
      Pattern.compile(
          "[\\w.!#$%&'*+/=?^`{|}~-]+@"
              + DOMAIN_LABEL_REGEX
              + "(?:\\."
              + DOMAIN_LABEL_REGEX
              + ")*+");
  private static final Set<String> FREE_TEXT_TYPES =
      Set.of("text", "search", "url", "tel", "email", "password");
  private static final Set<String> TEMPORAL_TYPES =
      Set.of("date", "month", "week", "time", "datetime-local");

  /** The flags of {@code ValidityState}. */
  private enum Violation {
    CUSTOM_ERROR("customError"),
    BAD_INPUT("badInput"),
    VALUE_MISSING("valueMissing"),
    TYPE_MISMATCH("typeMismatch"),
    PATTERN_MISMATCH("patternMismatch"),
    TOO_LONG("tooLong"),
    TOO_SHORT("tooShort"),
    RANGE_UNDERFLOW("rangeUnderflow"),
    RANGE_OVERFLOW("rangeOverflow"),
    STEP_MISMATCH("stepMismatch");

    final String propertyName;

    Violation(String propertyName) {
      this.propertyName = propertyName;
    }
  }

  private final DocumentContext dom;
  private final IdentityHashMap<DomElement, String> customMessages = new IdentityHashMap<>();

  ConstraintValidator(DocumentContext dom) {
    this.dom = dom;
  }

  void defineControlMembers(DomMemberBuilder<DomElement> builder) {
    defineCheckMethods(builder, List::of);
    builder
        .addGetter("willValidate", ConstraintValidator::isCandidate)
        .addSameObjectGetter("validity", this::createValidityState)
        .addGetter("validationMessage", this::getValidationMessage)
        .addVoidMethod(
            "setCustomValidity",
            (self, call) -> {
              customMessages.put(self, call.getArgument(0).asString());
              dom.invalidateCaches();
            });
  }

  void defineCheckMethods(
      DomMemberBuilder<DomElement> builder, Function<DomElement, List<DomElement>> getControls) {
    builder
        .addMethod(
            "checkValidity",
            (self, call) -> checkControls(getControls.apply(self), /* isInteractive= */ false))
        .addMethod(
            "reportValidity",
            (self, call) -> checkControls(getControls.apply(self), /* isInteractive= */ true));
  }

  List<DomElement> findInvalidControls(List<DomElement> controls) {
    return controls.stream()
        .filter(control -> isCandidate(control) && findViolation(control).isPresent())
        .toList();
  }

  /**
   * Fires {@code invalid} at each of {@code controls} that is invalid, and returns whether none is.
   * If {@code isInteractive}, focuses the first one whose event was not canceled.
   */
  boolean checkControls(List<DomElement> controls, boolean isInteractive) {
    List<DomElement> invalidControls = findInvalidControls(controls);
    var unhandledControls = new ArrayList<DomElement>();
    for (DomElement control : invalidControls) {
      if (dom.events.fireEvent(
          dom.toJsValue(control), dom.events.createEvent("invalid").markCancelable())) {
        unhandledControls.add(control);
      }
    }
    if (isInteractive) {
      unhandledControls.stream()
          .filter(FocusController::isFocusable)
          .findFirst()
          .ifPresent(dom.focusController::moveFocusTo);
    }
    return invalidControls.isEmpty();
  }

  private static boolean isCandidate(DomElement control) {
    return !FormControlState.isDisabled(control)
        && !control.hasAttr("readonly")
        && !control.nameIs("fieldset")
        && !control.nameIs("output")
        && !Set.of("hidden", "reset", "button").contains(FormControlState.getType(control));
  }

  private JsValue createValidityState(DomElement control) {
    return HostInterface.define(dom.realm, "ValidityState")
        .addMembers(
            prototype -> {
              for (Violation violation : Violation.values()) {
                prototype.defineGetter(
                    violation.propertyName, call -> isViolated(control, violation));
              }
              prototype.defineGetter("valid", call -> findViolation(control).isEmpty());
            })
        .buildInstance();
  }

  /**
   * MODEL: Chromium's own messages depend on the value and the language, so most are unsupported.
   */
  private String getValidationMessage(DomElement control) {
    Violation violation = isCandidate(control) ? findViolation(control).orElse(null) : null;
    if (violation == null || violation == Violation.CUSTOM_ERROR) {
      return violation == null ? "" : customMessages.getOrDefault(control, "");
    }
    if (violation == Violation.VALUE_MISSING && FormControlState.isTextControl(control)) {
      return "Please fill out this field.";
    }
    throw dom.agent.abortAsUnsupported("validationMessage (" + violation.propertyName + ")");
  }

  private Optional<Violation> findViolation(DomElement control) {
    return Stream.of(Violation.values())
        .filter(violation -> isViolated(control, violation))
        .findFirst();
  }

  private boolean isViolated(DomElement control, Violation violation) {
    String value = FormControlState.getValue(control);
    String type = FormControlState.getType(control);
    return switch (violation) {
      case CUSTOM_ERROR -> !customMessages.getOrDefault(control, "").isEmpty();
      case BAD_INPUT ->
          control.isUserEdited
              && value.isEmpty()
              && !FormControlState.getRawValue(control).isBlank();
      case VALUE_MISSING -> isCandidate(control) && isValueMissing(control, value);
      case TYPE_MISMATCH ->
          !value.isEmpty()
              && !splitValues(control, value).allMatch(item -> matchesType(type, item));
      case PATTERN_MISMATCH ->
          !value.isEmpty()
              && control.hasAttr("pattern")
              && FREE_TEXT_TYPES.contains(type)
              && !splitValues(control, value)
                  .allMatch(item -> matchesPattern(control.attr("pattern"), item));
      case TOO_LONG -> compareLength(control, value, "maxlength") > 0;
      case TOO_SHORT -> compareLength(control, value, "minlength") < 0;
      case RANGE_UNDERFLOW -> compareToLimit(control, value, "min") < 0;
      case RANGE_OVERFLOW -> compareToLimit(control, value, "max") > 0;
      case STEP_MISMATCH -> hasStepMismatch(control, type, value);
    };
  }

  private boolean hasStepMismatch(DomElement control, String type, String value) {
    if (type.matches("date|datetime-local|month|week|time")
        && !value.isEmpty()
        && control.hasAttr("step")
        && !control.attr("step").matches("any|1")) {
      throw dom.agent.abortAsUnsupported("<input type=\"" + type + "\" step>");
    }
    return type.equals("number")
        && InputValueSanitizer.parseNumber(value)
            .map(number -> number.subtract(InputValueSanitizer.getStepBase(control)))
            .flatMap(offset -> InputValueSanitizer.findStep(control).map(offset::remainder))
            .filter(remainder -> remainder.signum() != 0)
            .isPresent();
  }

  private static boolean isValueMissing(DomElement control, String value) {
    if (!FormControlState.isCheckable(control)) {
      return control.hasAttr("required") && value.isEmpty();
    }
    List<DomElement> group = FormControlState.getExclusiveGroup(control);
    return group.stream().anyMatch(member -> member.hasAttr("required"))
        && group.stream().noneMatch(FormControlState::isChecked);
  }

  private static Stream<String> splitValues(DomElement control, String value) {
    return control.hasAttr("multiple")
        ? Stream.of(value.split(",", -1)).map(String::trim)
        : Stream.of(value);
  }

  private static boolean matchesType(String type, String value) {
    return switch (type) {
      case "email" -> EMAIL_PATTERN.matcher(value).matches();
      case "url" -> UrlRecord.parse(value, null, HostType.BROWSER).isPresent();
      default -> true;
    };
  }

  /** A {@code pattern} that does not compile is no constraint. */
  private boolean matchesPattern(String pattern, String value) {
    var matches = new boolean[] {true};
    Runnable test =
        () ->
            matches[0] =
                dom.realm
                    .getIntrinsic("RegExp")
                    .newInstance("^(?:" + pattern + ")$", "v")
                    .callMethod("test", value)
                    .isTruthy();
    dom.realm.runUntraced(() -> dom.realm.getErrorHandler().runCatching(test, syntaxError -> {}));
    return matches[0];
  }

  /** Length limits apply only to a value that the user has edited. Returns 0 if none applies. */
  private static int compareLength(DomElement control, String value, String attributeName) {
    return !control.isUserEdited || value.isEmpty()
        ? 0
        : InputValueSanitizer.parseNumber(control.attr(attributeName))
            .map(BigDecimal.valueOf(value.length())::compareTo)
            .orElse(0);
  }

  /**
   * Compares {@code value} with the attribute {@code min} or {@code max}. Returns 0 if either is
   * absent.
   */
  private static int compareToLimit(DomElement control, String value, String attributeName) {
    String type = FormControlState.getType(control);
    if (!type.equals("number") && !TEMPORAL_TYPES.contains(type)) {
      return 0;
    }
    String limit = InputValueSanitizer.sanitizeValue(control, control.attr(attributeName));
    if (value.isEmpty() || limit.isEmpty()) {
      return 0;
    }
    return type.equals("number")
        ? new BigDecimal(value).compareTo(new BigDecimal(limit))
        : value.compareTo(limit);
  }
}
