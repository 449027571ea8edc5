package dev.loopscope.ui.page;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageViewText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.Stylesheets;
import dev.loopscope.view.page.PaintedPageView;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;

/** A modal form that writes a directive about an HTTP message. */
abstract class DirectiveForm extends GridPane {
  final TextArea bodyArea = new TextArea();

  private final Workbench workbench;
  private final ObservableLocalizer localizer;
  private final String idPrefix;
  private final Label errorLabel = StyleClasses.withStyleClasses(new Label(), "response-error");
  private Subscription overlaySubscription = Subscription.EMPTY;

  /** Creates a form whose controls have ids that start with {@code idPrefix}. */
  DirectiveForm(Workbench workbench, String idPrefix, LocalizableText title) {
    this.workbench = workbench;
    this.idPrefix = idPrefix;
    localizer = workbench.getLocalizer();
    bodyArea.setWrapText(true);
    bodyArea.setPrefRowCount(6);
    getStyleClass().addAll("response-form", StyleClasses.KEY_CAPTURE_STYLE_CLASS);
    getStylesheets().add(Stylesheets.getUrl(PaintedPageView.class, "page.css"));
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    var titleLabel = new Label(localizer.getCurrent().localizePlain(title));
    add(StyleClasses.withStyleClasses(titleLabel, "response-title"), 0, 0, 2, 1);
  }

  /** Validates the fields, and calls {@link #applyAndClose} or {@link #showValidationError}. */
  abstract void submitForm();

  final void addField(String fieldName, TextKey labelKey, Control field) {
    Label label = ControlFactory.createLabel(localizer, labelKey);
    label.setLabelFor(field);
    label.setMinWidth(USE_PREF_SIZE);
    field.setId(idPrefix + "-" + fieldName);
    if (field instanceof TextField textField) {
      textField.setOnAction(event -> submitForm());
    }
    addRow(getRowCount(), label, field);
  }

  /** Adds the buttons below the fields, and shows the form with the focus in {@code firstField}. */
  final void showForm(TextKey submitKey, Control firstField) {
    Button submitButton =
        ControlFactory.createButton(localizer, submitKey, this::submitForm, "primary");
    submitButton.setId(idPrefix + "-apply");
    Button cancelButton =
        ControlFactory.createButton(
            localizer,
            PageViewText.RESPONSE_CANCEL,
            () -> overlaySubscription.unsubscribe(),
            "outlined");
    var buttonBox = new HBox(errorLabel, LayoutSupport.createSpacer(), cancelButton, submitButton);
    add(StyleClasses.withStyleClasses(buttonBox, "response-buttons"), 0, getRowCount(), 2, 1);
    workbench.getPlayback().pause();
    overlaySubscription = workbench.showOverlay(this);
    firstField.requestFocus();
  }

  final void applyAndClose(UnaryOperator<String> directiveRewriter) {
    overlaySubscription.unsubscribe();
    workbench.getSession().rewriteDirectives(directiveRewriter);
  }

  final void showValidationError(TextField field, TextKey messageKey) {
    errorLabel.setText(localizer.getCurrent().getText(messageKey));
    field.requestFocus();
    field.selectAll();
  }
}
