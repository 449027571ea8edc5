package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.host.browser.api.SessionHistory;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.EventsText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.RunResult;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the activation behavior of a clicked element after the event listeners:
 * https://html.spec.whatwg.org/#activation
 */
final class ActivationBehavior {
  private static final String JAVASCRIPT_SCHEME = "javascript:";

  private final DocumentContext dom;
  private final Set<DomElement> clickInProgressElements = new HashSet<>();

  ActivationBehavior(DocumentContext dom) {
    this.dom = dom;
  }

  /** Implements {@code element.click()}. */
  void clickElement(DomElement element) {
    DomEvent clickEvent = dom.mouse.createEvent("click").markUntrusted();
    if (FormControlState.isDisabled(element)
        || !dom.events.hasListenerOnPath(dom.toJsValue(element), clickEvent)) {
      dom.agent
          .getStepRecorder()
          .recordStep(
              (FormControlState.isDisabled(element)
                      ? PageText.CLICK_DISABLED
                      : EventsText.NO_LISTENERS)
                  .withArguments("click", DocumentContext.getDisplayName(element)));
    }
    fireSyntheticClick(element, clickEvent);
  }

  /**
   * Fires a synthetic {@code clickEvent} at {@code element}, unless it is disabled or already has a
   * synthetic click in progress.
   */
  void fireSyntheticClick(DomElement element, DomEvent clickEvent) {
    if (!FormControlState.isDisabled(element) && clickInProgressElements.add(element)) {
      dom.events.fireEvent(dom.toJsValue(element), clickEvent);
      clickInProgressElements.remove(element);
    }
  }

  /**
   * Runs {@code dispatch}, then the activation behavior unless a listener canceled {@code
   * clickEvent}. Returns false if it was canceled.
   */
  boolean dispatchWithActivation(DomElement target, DomEvent clickEvent, BooleanSupplier dispatch) {
    if (FormControlState.isCheckable(target)) {
      return dispatchCheckableClick(target, dispatch);
    }
    Optional<DomElement> activationTarget =
        DomMutator.streamInclusiveAncestors(target)
            .filter(DomElement.class::isInstance)
            .map(DomElement.class::cast)
            .filter(
                element ->
                    FormControlState.isControl(element)
                        || element.nameIs("label")
                        || element.hasAttr(":link"))
            .findFirst();
    boolean notCanceled = dispatch.getAsBoolean();
    if (notCanceled) {
      activationTarget.ifPresent(element -> runActivationBehavior(element, clickEvent));
    }
    return notCanceled;
  }

  /**
   * Updates the checkedness of {@code input} before {@code dispatch}, so that listeners see the new
   * state, and restores it if the click is canceled.
   */
  private boolean dispatchCheckableClick(DomElement input, BooleanSupplier dispatch) {
    boolean wasChecked = FormControlState.isChecked(input);
    List<DomElement> previouslyChecked =
        FormControlState.getExclusiveGroup(input).stream()
            .filter(FormControlState::isChecked)
            .toList();
    FormControlState.setChecked(
        input, !wasChecked || FormControlState.getType(input).equals("radio"));
    dom.paintRecorder.invalidatePage();
    boolean notCanceled = dispatch.getAsBoolean();
    if (!notCanceled) {
      FormControlState.setChecked(input, wasChecked);
      previouslyChecked.forEach(groupMember -> FormControlState.setChecked(groupMember, true));
      dom.paintRecorder.invalidatePage();
    } else if (dom.isConnected(input)
        && (!wasChecked || FormControlState.getType(input).equals("checkbox"))) {
      dom.fireBubblingEvent(input, "input");
      dom.fireBubblingEvent(input, "change");
    }
    return notCanceled;
  }

  private void runActivationBehavior(DomElement element, DomEvent clickEvent) {
    if (FormControlState.isDisabled(element)) {
      return;
    }
    DomElement form = FormControlState.findFormOwner(element);
    DomElement control = element.nameIs("label") ? findLabeledControl(element) : null;
    if (control != null) {
      dom.focusController.requestFocus(control);
      DomEvent forwardedClick = dom.mouse.createEvent("click");
      fireSyntheticClick(
          control,
          clickEvent.getWrapper().get("isTrusted").isTruthy()
              ? forwardedClick
              : forwardedClick.markUntrusted());
    } else if (element.nameIs("a") && getResolvedHref(element).startsWith(JAVASCRIPT_SCHEME)) {
      queueJavaScriptUrl(getResolvedHref(element));
    } else if (element.nameIs("a") && isCrossDocumentLink(element)) {
      queueNavigation(PageText.NAVIGATION_LINK);
    } else if (element.nameIs("a") && element.attr("href").startsWith("#")) {
      if (!SessionHistory.of(dom.page.getWindow()).navigateToFragment(element.attr("href"))) {
        dom.scrollController.scrollToFragment(element.attr("href").substring(1));
      }
    } else if (form != null && FormControlState.isSubmitButton(element)) {
      submitForm(form, element);
    } else if (form != null && FormControlState.getType(element).equals("reset")) {
      resetForm(form);
    }
  }

  private static String getResolvedHref(DomElement link) {
    return SimulatedOrigin.resolveUrl(link.attr("href"));
  }

  // https://html.spec.whatwg.org/#evaluate-a-javascript:-url
  private void queueJavaScriptUrl(String url) {
    ScriptSource code =
        ScriptSource.ofGenerated(
            JAVASCRIPT_SCHEME,
            PercentEncodeSet.percentDecode(url.substring(JAVASCRIPT_SCHEME.length())));
    Job task =
        ScriptElementRunner.createScriptJob(
            dom.agent,
            LocalizableText.ofLiteral("<a>"),
            code,
            () ->
                ScriptElementRunner.runScript(
                    dom.page.getWindow(), /* isModule= */ false, () -> evaluateUrlCode(code)));
    dom.loop.queueTask(TaskSource.NAVIGATION_AND_TRAVERSAL, task);
    dom.agent.getStepRecorder().recordStep(BrowserText.JAVASCRIPT_URL.toText(), task);
  }

  /** Runs {@code code}. A string result replaces the document. */
  private void evaluateUrlCode(ScriptSource code) {
    try {
      if (dom.realm.getProgramParser().evaluateScript(code).isString()) {
        queueNavigation(PageText.NAVIGATION_LINK);
      }
    } catch (ScriptSyntaxException syntaxError) {
      throw dom.realm.getErrorHandler().createException("SyntaxError", syntaxError.getMessage());
    }
  }

  private static boolean isCrossDocumentLink(DomElement link) {
    return !link.attr("href").matches("(?s)(?:#|mailto:|tel:).*")
        && !link.hasAttr("download")
        && !link.attr("target").equals("_blank");
  }

  @Nullable DomElement findLabeledControl(DomElement label) {
    return label.hasAttr("for") && !label.attr("for").isEmpty()
        ? (DomElement) dom.document.getElementById(label.attr("for"))
        : FormControlState.getControls(label).stream().findFirst().orElse(null);
  }

  // https://html.spec.whatwg.org/#implicit-submission
  void submitImplicitly(DomElement field) {
    DomElement form = FormControlState.findFormOwner(field);
    List<DomElement> controls = form == null ? List.of() : FormControlState.getControls(form);
    Optional<DomElement> defaultButton =
        controls.stream().filter(FormControlState::isSubmitButton).findFirst();
    if (defaultButton.isPresent()) {
      fireSyntheticClick(defaultButton.get(), dom.mouse.createEvent("click"));
    } else if (form != null
        && controls.stream().filter(FormControlState::isTextControl).count() == 1) {
      submitForm(form, null);
    }
  }

  /** Validates and submits {@code form}. */
  void submitForm(DomElement form, @Nullable DomElement submitter) {
    boolean skipsValidation =
        form.hasAttr("novalidate") || (submitter != null && submitter.hasAttr("formnovalidate"));
    List<DomElement> invalidControls =
        skipsValidation
            ? List.of()
            : dom.validator.findInvalidControls(FormControlState.getControls(form));
    if (!invalidControls.isEmpty()) {
      dom.agent
          .getStepRecorder()
          .recordStep(
              PageText.SUBMIT_INVALID.withArguments(
                  DocumentContext.getDisplayName(invalidControls.getFirst())));
      dom.validator.checkControls(invalidControls, /* isInteractive= */ true);
    } else if (dom.isConnected(form)
        && dom.events.fireEvent(
            dom.toJsValue(form),
            dom.events
                .createEvent(EventInterface.SUBMIT, "submit")
                .withAttribute("submitter", dom.toJsValue(submitter))
                .markBubbling()
                .markCancelable())) {
      queueNavigation(PageText.NAVIGATION_FORM);
    }
  }

  void resetForm(DomElement form) {
    if (dom.events.fireEvent(
        dom.toJsValue(form), dom.events.createEvent("reset").markBubbling().markCancelable())) {
      FormControlState.getControls(form).stream()
          .flatMap(
              control ->
                  Stream.concat(Stream.of(control), FormControlState.getOptions(control).stream()))
          .forEach(
              descendant -> {
                descendant.dirtyValue = null;
                descendant.isUserEdited = false;
                descendant.dirtyCheckedness = null;
              });
      dom.paintRecorder.recordMutation(
          form, () -> PageText.CHANGE_RESET.withArguments(DocumentContext.getDisplayName(form)));
    }
  }

  /**
   * Queues a task that ends the run. MODEL: the run ends after the current task, where a browser
   * would load another page.
   */
  void queueNavigation(TextKey messageKey) {
    RunResult runResult =
        RunResult.of(
            RunResult.Outcome.UNSUPPORTED, messageKey.toText(), dom.agent.getCurrentSpan());
    dom.loop.queueTask(
        TaskSource.NAVIGATION_AND_TRAVERSAL,
        dom.agent.createUntracedJob(
            () -> {
              throw dom.agent.abortRun(runResult);
            }));
  }
}
