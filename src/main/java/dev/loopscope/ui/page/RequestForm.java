package dev.loopscope.ui.page;

import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.RequestRule;
import dev.loopscope.text.ClientText;
import dev.loopscope.text.PageViewText;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.workbench.Workbench;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Adds a {@code request} directive. */
public final class RequestForm extends DirectiveForm {
  private final ComboBox<String> methodBox =
      new ComboBox<>(FXCollections.observableArrayList(RequestRule.METHODS));
  private final TextField targetField = new TextField("/");
  private final TextField timeField = new TextField();
  private final Runnable onSubmitted;

  private RequestForm(Workbench workbench, long timeMillis, Runnable onSubmitted) {
    super(workbench, "request", ClientText.SEND_REQUEST.toText());
    this.onSubmitted = onSubmitted;
    methodBox.getSelectionModel().selectFirst();
    timeField.setText("" + timeMillis);
    bodyArea.setPrefRowCount(3);
    addField("method", ClientText.FORM_METHOD, methodBox);
    addField("target", ClientText.FORM_TARGET, targetField);
    addField("time", ClientText.FORM_TIME, timeField);
    addField("body", PageViewText.RESPONSE_BODY, bodyArea);
  }

  /**
   * Shows the form, which proposes the first round time after {@code earliestNanos}, and calls
   * {@code onSubmitted} after it has added the directive.
   */
  public static void openForm(Workbench workbench, long earliestNanos, Runnable onSubmitted) {
    long intervalCount =
        (long) UnitConversions.toMillis(earliestNanos) / RequestRule.DEFAULT_TIME_MILLIS + 1;
    var form =
        new RequestForm(workbench, intervalCount * RequestRule.DEFAULT_TIME_MILLIS, onSubmitted);
    form.showForm(ClientText.FORM_SUBMIT, form.targetField);
  }

  @Override
  void submitForm() {
    String target = targetField.getText().strip().replace(" ", "%20");
    String timeText = timeField.getText().strip();
    if (!RequestRule.isValidTarget(target)) {
      showValidationError(targetField, ClientText.INVALID_TARGET);
    } else if (!timeText.matches("\\d{1,6}")) {
      showValidationError(timeField, ClientText.INVALID_TIME);
    } else {
      var rule =
          new RequestRule(
              methodBox.getValue(), target, Integer.parseInt(timeText), bodyArea.getText());
      applyAndClose(source -> Directive.appendTo(source, rule.formatDirective()));
      onSubmitted.run();
    }
  }
}
