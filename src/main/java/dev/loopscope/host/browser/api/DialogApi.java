package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.BrowserText;
import dev.loopscope.trace.StepChange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#simple-dialogs. MODEL: the user responds instantly. */
public final class DialogApi {
  private static final Set<String> ACCEPT_KEYWORDS = Set.of("ok", "yes", "true");
  private static final Set<String> DISMISS_KEYWORDS = Set.of("cancel", "no", "false");

  private final GlobalScope scope;
  private final Deque<Directive> answerDirectives;

  public DialogApi(GlobalScope scope) {
    this.scope = scope;
    answerDirectives = new ArrayDeque<>(scope.snippet().findDirectives("answer"));
  }

  public void installApi() {
    scope.defineFunction("alert", HostFunctionBody.ofVoid(this::showAlert));
    scope.defineFunction("confirm", this::showConfirm);
    scope.defineFunction("prompt", this::showPrompt);
  }

  private void showAlert(HostCall call) {
    String message = call.getArgumentCount() == 0 ? "" : call.getArgument(0).asString();
    scope.getAgent().getConsole().printEntry("alert", message);
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep(BrowserText.ALERT.withArguments(ConsoleApi.createExcerpt(message)));
  }

  private boolean showConfirm(HostCall call) {
    Directive answerDirective = consumeAnswer(call, "ok");
    if (answerDirective == null) {
      return false;
    }
    String keyword = Directive.unquoteArgument(answerDirective.argument()).toLowerCase(Locale.ROOT);
    if (!ACCEPT_KEYWORDS.contains(keyword) && !DISMISS_KEYWORDS.contains(keyword)) {
      throw Snippet.createDirectiveError(answerDirective, "answer ok");
    }
    return ACCEPT_KEYWORDS.contains(keyword);
  }

  private Object showPrompt(HostCall call) {
    Directive answerDirective =
        consumeAnswer(
            call,
            Directive.quoteArgument(
                ArgumentConverters.toOptionalString(call.getArgument(1), "Ada")));
    return answerDirective == null || answerDirective.argument().equalsIgnoreCase("cancel")
        ? scope.realm().getValues().getNull()
        : Directive.unquoteArgument(answerDirective.argument());
  }

  /**
   * Consumes and returns the next {@code answer} directive. Returns null if none remains, in which
   * case the dialog is cancelled.
   */
  private @Nullable Directive consumeAnswer(HostCall call, String suggestedAnswer) {
    Agent agent = scope.getAgent();
    String messageExcerpt =
        ConsoleApi.createExcerpt(ArgumentConverters.toOptionalString(call.getArgument(0), ""));
    Directive answerDirective = answerDirectives.poll();
    if (answerDirective == null) {
      agent
          .getStepRecorder()
          .addChange(
              new StepChange.ResourceMissing(
                  BrowserText.MISSING_DIALOG_RESPONSE.withArguments(messageExcerpt),
                  "answer " + suggestedAnswer));
      agent
          .getStepRecorder()
          .recordStep(BrowserText.DIALOG_CANCELLED.withArguments(messageExcerpt));
    } else {
      agent
          .getStepRecorder()
          .recordStep(
              BrowserText.DIALOG_ANSWERED.withArguments(
                  messageExcerpt, ConsoleApi.createExcerpt(answerDirective.argument())));
    }
    return answerDirective;
  }
}
