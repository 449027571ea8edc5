package dev.loopscope.ui.page;

import dev.loopscope.snippet.FailureRule;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.text.ExploreText;
import dev.loopscope.text.FixText;
import dev.loopscope.text.PageViewText;
import dev.loopscope.trace.StepChange.FixType;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.diagram.CardAction;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;

/**
 * Edits the simulated network's response to a request. A button on the request's card opens the
 * form, as does the banner about an error that an invented response caused.
 */
public final class FetchRuleEditor {
  private static final int DEFAULT_STATUS = 200;

  private final Workbench workbench;

  public FetchRuleEditor(Workbench workbench) {
    this.workbench = workbench;
    workbench.addCardActionProvider(
        card ->
            FetchRule.of(card)
                .map(
                    rule ->
                        new CardAction(
                            workbench.getLocalizer().getCurrent().getText(PageViewText.RESPONSE),
                            button -> openForm(rule))));
    workbench
        .getSession()
        .getFixActions()
        .registerAction(
            FixType.EDIT_RESPONSE,
            FixText.EDIT_RESPONSE,
            fix -> FetchRule.parse(fix.argument()).ifPresent(this::openForm));
  }

  private void openForm(FetchRule rule) {
    var form = new ResponseForm(rule);
    form.showForm(
        PageViewText.RESPONSE_APPLY,
        form.networkErrorCheckBox.isSelected() ? form.delayField : form.statusField);
  }

  private final class ResponseForm extends DirectiveForm {
    final String url;
    final FetchRule initialRule;
    final FailureRule failureRule;
    final TextField failureCountField = new TextField();
    final TextField statusField = new TextField();
    final TextField delayField = new TextField();
    final CheckBox networkErrorCheckBox = new CheckBox();

    ResponseForm(FetchRule rule) {
      super(workbench, "response", PageViewText.RESPONSE_TITLE.withArguments(rule.url()));
      url = rule.url();
      initialRule = rule;
      failureRule =
          FailureRule.findInSource(workbench.getDocument().textProperty().getValue(), url);
      failureCountField.setText("" + failureRule.requestCount());
      networkErrorCheckBox.setSelected(rule.status() == FetchRule.NETWORK_ERROR_STATUS);
      statusField.setText(
          "" + (networkErrorCheckBox.isSelected() ? DEFAULT_STATUS : rule.status()));
      delayField.setText("" + rule.delayMillis());
      bodyArea.setText(rule.body());
      networkErrorCheckBox
          .textProperty()
          .bind(workbench.getLocalizer().createTextBinding(PageViewText.RESPONSE_FAILS));
      Stream.of(statusField, bodyArea)
          .forEach(field -> field.disableProperty().bind(networkErrorCheckBox.selectedProperty()));
      addField("status", PageViewText.RESPONSE_STATUS, statusField);
      addField("delay", PageViewText.RESPONSE_DELAY, delayField);
      addField("body", PageViewText.RESPONSE_BODY, bodyArea);
      networkErrorCheckBox.setId("response-network-error");
      add(networkErrorCheckBox, 1, getRowCount());
      addField("failure-count", ExploreText.FAIL_FIRST, failureCountField);
    }

    @Override
    void submitForm() {
      String statusText = statusField.getText().strip();
      String delayMillisText = delayField.getText().strip();
      boolean fails = networkErrorCheckBox.isSelected();
      if (!fails && !statusText.matches("[2-5]\\d\\d")) {
        showValidationError(statusField, PageViewText.RESPONSE_INVALID_STATUS);
      } else if (!delayMillisText.matches("\\d{1,6}")) {
        showValidationError(delayField, PageViewText.RESPONSE_INVALID_DELAY);
      } else if (!failureCountField.getText().strip().matches("\\d{1,4}")) {
        showValidationError(failureCountField, ExploreText.INVALID_FAILURE_COUNT);
      } else {
        var rule =
            new FetchRule(
                url,
                fails ? FetchRule.NETWORK_ERROR_STATUS : Integer.parseInt(statusText),
                Integer.parseInt(delayMillisText),
                fails ? "" : bodyArea.getText());
        applyRules(
            rule,
            failureRule.withRequestCount(Integer.parseInt(failureCountField.getText().strip())));
      }
    }

    /**
     * Writes no {@code fetch} directive if only the failures changed, since it would fix the
     * latency.
     */
    void applyRules(FetchRule rule, FailureRule newFailureRule) {
      boolean changesOnlyFailures = rule.equals(initialRule) && !newFailureRule.equals(failureRule);
      applyAndClose(
          source -> newFailureRule.applyTo(changesOnlyFailures ? source : rule.applyTo(source)));
    }
  }
}
