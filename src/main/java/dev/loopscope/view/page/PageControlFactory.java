package dev.loopscope.view.page;

import static java.util.stream.Collectors.joining;

import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.view.StyleClasses;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;

/**
 * Creates the controls for a page's form elements. User input does not change a control's state; it
 * emits a directive, because the page has not yet received the event.
 */
public record PageControlFactory(Consumer<String> directiveConsumer, Runnable pauseAction) {
  /** Returns the control for {@code element}, or empty if it is not rendered as a control. */
  Optional<Region> createControl(DomSnapshotNode element, PageBoxStyle style) {
    String inputType = element.attributes().getOrDefault("type", "");
    boolean checked = element.attributes().containsKey("checked");
    Control control =
        switch (element.tag().equals("input") ? inputType : "<" + element.tag()) {
          case "<button" -> createButton(element, getTextContent(element), "page-button");
          case "button", "submit", "reset" ->
              createButton(
                  element, element.text().isEmpty() ? inputType : element.text(), "page-button");
          case "checkbox" -> createButton(element, checked ? "✓" : "", "page-checkbox");
          case "radio" -> createButton(element, checked ? "•" : "", "page-radio");
          case "<select" -> createDropDown(element);
          case "<progress" -> createProgressBar(element);
          case "<img" -> createImagePlaceholder(element);
          default ->
              element.tag().equals("input") || element.tag().equals("textarea")
                  ? createTextField(element)
                  : null;
        };
    if (control != null) {
      control.setDisable(element.attributes().containsKey("disabled"));
      control.setStyle(
          style.toTextStyle()
              + style
                  .getColor("background-color")
                  .map(color -> "-page-fill: " + PageBoxStyle.toWebColor(color))
                  .orElse(""));
    }
    return Optional.ofNullable(control);
  }

  void installClickHandler(Node node, String selector) {
    node.setOnMouseClicked(
        event -> {
          event.consume();
          if (event.getButton() == MouseButton.PRIMARY) {
            directiveConsumer.accept("click " + selector);
          }
        });
  }

  private static String getTextContent(DomSnapshotNode element) {
    return element.tag().equals(DomSnapshotNode.TEXT_TAG)
        ? element.text()
        : element.children().stream().map(PageControlFactory::getTextContent).collect(joining());
  }

  private Control createButton(DomSnapshotNode element, String text, String styleClass) {
    var button =
        StyleClasses.withStyleClasses(new Button(text.strip().replaceAll("\\s+", " ")), styleClass);
    button.setMnemonicParsing(false);
    button.setOnAction(event -> directiveConsumer.accept("click " + element.selector()));
    if (!styleClass.equals("page-button")) {
      button.setAccessibleText(element.selector() + " " + text);
    }
    return button;
  }

  private Control createImagePlaceholder(DomSnapshotNode element) {
    var label =
        StyleClasses.withStyleClasses(
            new Label(element.attributes().getOrDefault("alt", "img")), "page-image");
    installClickHandler(label, element.selector());
    return label;
  }

  private static Control createProgressBar(DomSnapshotNode element) {
    String maxValue = element.attributes().getOrDefault("max", "1");
    boolean isNumeric =
        Stream.of(element.text(), maxValue).allMatch(text -> text.matches("\\d*\\.?\\d+"));
    return new ProgressBar(
        isNumeric ? Double.parseDouble(element.text()) / Double.parseDouble(maxValue) : 0);
  }

  private Control createDropDown(DomSnapshotNode element) {
    var menuButton = StyleClasses.withStyleClasses(new MenuButton(), "page-select");
    menuButton.setMnemonicParsing(false);
    element.children().stream()
        .flatMap(
            child -> child.tag().equals("optgroup") ? child.children().stream() : Stream.of(child))
        .filter(child -> child.tag().equals("option"))
        .forEach(
            option -> {
              var item = new MenuItem(getTextContent(option).strip());
              item.setMnemonicParsing(false);
              item.setOnAction(event -> emitTypeDirective(element, item.getText()));
              menuButton.getItems().add(item);
              if (option.attributes().containsKey("checked")) {
                menuButton.setText(item.getText());
              }
            });
    return menuButton;
  }

  /** Creates a text field that emits its edits as one directive on Enter or on focus loss. */
  private Control createTextField(DomSnapshotNode element) {
    String inputType = element.attributes().getOrDefault("type", "");
    TextField field = inputType.equals("password") ? new PasswordField() : new TextField();
    field.setText(element.text());
    field.setPromptText(element.attributes().getOrDefault("placeholder", ""));
    field.setEditable(!element.attributes().containsKey("readonly"));
    field.setAccessibleHelp(element.selector());
    String initialText = field.getText();
    boolean replacesWholeValue = List.of("range", "color", "date", "time").contains(inputType);
    Consumer<String> commitInput =
        suffixKeys -> {
          String keystrokes =
              replacesWholeValue
                  ? field.getText()
                  : computeKeystrokes(initialText, field.getText()) + suffixKeys;
          boolean isEdited = !field.getText().equals(initialText) || !suffixKeys.isEmpty();
          field.setText(initialText);
          if (isEdited) {
            emitTypeDirective(element, keystrokes);
          }
        };
    field.addEventHandler(KeyEvent.KEY_TYPED, event -> pauseAction.run());
    field.setOnAction(event -> commitInput.accept("\n"));
    field
        .focusedProperty()
        .addListener(
            (observable, wasFocused, focused) -> {
              if (!focused) {
                commitInput.accept("");
              }
            });
    return StyleClasses.withStyleClasses(field, "page-field");
  }

  /**
   * Returns the keystrokes that change {@code oldText} into {@code newText} when the caret is at
   * the end.
   */
  private static String computeKeystrokes(String oldText, String newText) {
    int[] oldCodePoints = oldText.codePoints().toArray();
    int[] newCodePoints = newText.codePoints().toArray();
    int commonPrefixLength =
        Arrays.equals(oldCodePoints, newCodePoints)
            ? oldCodePoints.length
            : Arrays.mismatch(oldCodePoints, newCodePoints);
    return "\b".repeat(oldCodePoints.length - commonPrefixLength)
        + new String(newCodePoints, commonPrefixLength, newCodePoints.length - commonPrefixLength);
  }

  private void emitTypeDirective(DomSnapshotNode element, String keystrokes) {
    directiveConsumer.accept(
        "type " + element.selector() + " " + Directive.quoteArgument(keystrokes));
  }
}
