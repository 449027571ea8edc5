package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.text.PageText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Forms and their controls: https://html.spec.whatwg.org/#forms */
record FormApi(DocumentContext dom) {
  private static final Set<String> VALIDATED_INTERFACES =
      Set.of("HTMLInputElement", "HTMLTextAreaElement", "HTMLSelectElement", "HTMLButtonElement");

  void defineMembers(String interfaceName, DomMemberBuilder<DomElement> builder) {
    if (DomInterfaceDefinition.getByName(interfaceName).members().containsKey("form")) {
      builder.addGetter("form", FormControlState::findFormOwner);
    }
    if (VALIDATED_INTERFACES.contains(interfaceName)) {
      dom.validator.defineControlMembers(builder);
    }
    switch (interfaceName) {
      case "HTMLFormElement" -> defineForm(builder);
      case "HTMLInputElement" -> defineInput(builder);
      case "HTMLTextAreaElement" -> defineTextArea(builder);
      case "HTMLSelectElement" -> defineSelect(builder);
      case "HTMLOptionElement" -> defineOption(builder);
      case "HTMLOutputElement" ->
          builder.addStringAccessor(
              "value", MarkupConverter::getTextContent, new NodeApi(dom)::setTextContent);
      case "HTMLLabelElement" -> builder.addGetter("control", dom.activation::findLabeledControl);
      default -> {}
    }
  }

  private void defineForm(DomMemberBuilder<DomElement> builder) {
    dom.validator.defineCheckMethods(builder, FormControlState::getControls);
    builder
        .addSameObjectGetter(
            "elements",
            self ->
                DomCollectionApi.createLiveCollection(
                    dom, "HTMLCollection", () -> FormControlState.getControls(self)))
        .addGetter("length", self -> FormControlState.getControls(self).size())
        .addVoidMethod("reset", (self, call) -> dom.activation.resetForm(self))
        .addVoidMethod(
            "requestSubmit",
            (self, call) ->
                dom.activation.submitForm(
                    self,
                    call.getArgument(0).isNullish()
                        ? null
                        : dom.requireNodeArgument(
                            call, 0, DomElement.class, "HTMLFormElement.requestSubmit")))
        .addVoidMethod(
            "submit", (self, call) -> dom.activation.queueNavigation(PageText.NAVIGATION_FORM));
  }

  private void defineTextControl(DomMemberBuilder<DomElement> builder) {
    builder.addStringAccessor("value", FormControlState::getValue, this::setValue);
    TextSelection.defineMembers(builder);
  }

  private void defineTextArea(DomMemberBuilder<DomElement> builder) {
    defineTextControl(builder);
    builder
        .addGetter("type", self -> "textarea")
        .addGetter("textLength", self -> FormControlState.getValue(self).length())
        .addStringAccessor(
            "defaultValue", MarkupConverter::getTextContent, new NodeApi(dom)::setTextContent);
  }

  private void defineInput(DomMemberBuilder<DomElement> builder) {
    defineTextControl(builder);
    builder
        .addAccessor("checked", FormControlState::isChecked, this::setChecked)
        .addAccessor(
            "valueAsNumber",
            self ->
                FormControlState.getValue(self).isBlank()
                    ? Double.NaN
                    : dom.realm.toJsValue(FormControlState.getValue(self)).asNumber(),
            (self, number) -> setValue(self, number.asString()));
  }

  private void defineSelect(DomMemberBuilder<DomElement> builder) {
    builder
        .addStringAccessor("value", FormControlState::getValue, this::setValue)
        .addGetter("type", self -> self.hasAttr("multiple") ? "select-multiple" : "select-one")
        .addGetter("length", self -> FormControlState.getOptions(self).size())
        .addSameObjectGetter(
            "options",
            self ->
                DomCollectionApi.createDescendantCollection(
                    dom, self, descendant -> descendant.nameIs("option")))
        .addSameObjectGetter(
            "selectedOptions",
            self ->
                DomCollectionApi.createLiveCollection(
                    dom, "HTMLCollection", () -> FormControlState.getSelectedOptions(self)))
        .addAccessor(
            "selectedIndex",
            self ->
                FormControlState.getSelectedOptions(self).stream()
                    .map(FormControlState.getOptions(self)::indexOf)
                    .findFirst()
                    .orElse(-1),
            this::setSelectedIndex)
        .addVoidMethod(
            "add",
            (self, call) ->
                dom.mutator.insertNodes(
                    self,
                    List.of(
                        dom.requireNodeArgument(
                            call, 0, DomElement.class, "HTMLSelectElement.add")),
                    null));
  }

  private void defineOption(DomMemberBuilder<DomElement> builder) {
    new HtmlTagApi(dom).defineTextProperty(builder);
    builder
        .addStringAccessor(
            "value",
            FormControlState::getValue,
            (self, value) -> dom.mutator.setAttribute(self, "value", value))
        .addAccessor("selected", FormControlState::isChecked, this::setChecked)
        .addGetter(
            "index", self -> Math.max(0, FormControlState.getExclusiveGroup(self).indexOf(self)));
  }

  private void setSelectedIndex(DomElement select, JsValue index) {
    List<DomElement> options = FormControlState.getOptions(select);
    options.forEach(option -> option.dirtyCheckedness = options.indexOf(option) == index.asInt32());
    recordPropertyChange(select, "selectedIndex", index.asString());
  }

  private void setValue(DomElement control, String value) {
    if (FormControlState.isTextControl(control) || control.nameIs("select")) {
      FormControlState.setValue(control, value);
      dom.focusController.onValueSetByScript(control);
      recordPropertyChange(control, "value", value);
    } else {
      dom.mutator.setAttribute(control, "value", value);
    }
  }

  private void setChecked(DomElement control, JsValue checked) {
    FormControlState.setChecked(control, checked.isTruthy());
    recordPropertyChange(
        control,
        control.nameIs("option") ? "selected" : "checked",
        Boolean.toString(checked.isTruthy()));
  }

  private void recordPropertyChange(DomElement control, String property, String value) {
    dom.invalidateCaches();
    dom.paintRecorder.recordMutation(
        control,
        () ->
            PageText.CHANGE_PROPERTY.withArguments(
                DocumentContext.getDisplayName(control),
                property,
                ConsoleApi.createExcerpt(value)));
  }

  /** Returns the entries that {@code form} would submit. Each value is a string or a blob. */
  static List<Map.Entry<String, Object>> constructEntryList(DomElement form) {
    return FormControlState.getControls(form).stream()
        .filter(control -> !control.attr("name").isEmpty() && !FormControlState.isDisabled(control))
        .flatMap(
            control ->
                streamSubmittedValues(control).map(value -> Map.entry(control.attr("name"), value)))
        .toList();
  }

  private static Stream<Object> streamSubmittedValues(DomElement control) {
    if (control.nameIs("select")) {
      return FormControlState.getSelectedOptions(control).stream().map(FormControlState::getValue);
    }
    if (FormControlState.getType(control).equals("file")) {
      return Stream.of(
          new Blob(new byte[0], "application/octet-stream").toFile(control.dom.realm, ""));
    }
    boolean isSubmitted =
        FormControlState.isCheckable(control)
            ? FormControlState.isChecked(control)
            : FormControlState.isTextControl(control)
                || FormControlState.getType(control).equals("hidden");
    return isSubmitted ? Stream.of(FormControlState.getValue(control)) : Stream.empty();
  }
}
