package dev.loopscope.host.browser.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.UnhandledRejectionTracker;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reports uncaught exceptions and unhandled promise rejections:
 * https://html.spec.whatwg.org/#runtime-script-errors
 */
public final class ErrorReporter {
  private static final Pattern STACK_FRAME_PATTERN =
      Pattern.compile("(?m)^ +at (?:.*\\()?(.+):(\\d+):(\\d+)\\)?$");

  private final Realm realm;
  private final Agent agent;
  private final BrowserEventLoop loop;
  private Consumer<ErrorInfo> onUnhandled = this::printUncaughtError;
  private boolean inErrorReportingMode;
  private int uncaughtErrorCount;

  /**
   * The realm-independent data of an uncaught error, which can be sent to another thread.
   *
   * @param consoleText the error as formatted for the console
   */
  public record ErrorInfo(
      String message, String fileName, int line, int column, String consoleText) {
    public DomEvent toErrorEvent(Realm realm) {
      return EventService.of(realm)
          .createEvent(EventInterface.ERROR, "error")
          .markCancelable()
          .withAttribute("message", message)
          .withAttribute("filename", fileName)
          .withAttribute("lineno", line)
          .withAttribute("colno", column);
    }
  }

  ErrorReporter(Realm realm, BrowserEventLoop loop) {
    this.realm = realm;
    this.loop = loop;
    agent = realm.getAgent();
    realm
        .getErrorHandler()
        .setOnUncaughtError(
            error -> {
              deferSyntaxError(error);
              reportException(extractErrorInfo(error), error);
            });
    realm.getRejectionTracker().setRejectionHandledListener(this::onRejectionHandled);
  }

  /** Sends errors whose event no listener cancels to {@code handler} instead of the console. */
  public void setUnhandledErrorHandler(Consumer<ErrorInfo> handler) {
    onUnhandled = handler;
  }

  /** Returns the number of uncaught errors reported so far. */
  public int getUncaughtErrorCount() {
    return uncaughtErrorCount;
  }

  /**
   * If {@code error} is a syntax error in one of the page's source files, makes it the run's result
   * once the event loop is idle. It does not stop the other scripts.
   */
  private void deferSyntaxError(JsValue error) {
    if (agent.getId() == 0) {
      realm
          .getErrorHandler()
          .findSyntaxException(error)
          .ifPresent(
              cause ->
                  loop.runWhenQuiescent(
                      () -> {
                        throw cause;
                      }));
    }
  }

  private ErrorInfo extractErrorInfo(JsValue error) {
    String consoleText = ConsoleApi.formatThrownValue(error);
    Matcher frameMatcher = STACK_FRAME_PATTERN.matcher(consoleText);
    boolean hasLocation = frameMatcher.find();
    String summary = formatSummary(error);
    SourcePosition throwPosition =
        realm
            .getErrorHandler()
            .findThrowPosition(error)
            .orElse(new SourcePosition(agent.getCurrentSpan().line(), 0));
    return hasLocation
        ? new ErrorInfo(
            "Uncaught " + summary,
            SimulatedOrigin.resolveUrl(frameMatcher.group(1)),
            Integer.parseInt(frameMatcher.group(2)),
            Integer.parseInt(frameMatcher.group(3)),
            consoleText)
        : new ErrorInfo(
            "Uncaught " + summary,
            SimulatedOrigin.BASE_URL,
            throwPosition.line(),
            throwPosition.column(),
            consoleText);
  }

  private static String formatSummary(JsValue error) {
    if (error.isError()) {
      String message = error.get("message").asString();
      return error.get("name").asString() + (message.isEmpty() ? "" : ": " + message);
    }
    return error.isObject() ? "[object Object]" : ConsoleApi.formatThrownValue(error);
  }

  // https://html.spec.whatwg.org/#report-an-exception
  public void reportException(ErrorInfo errorInfo, JsValue error) {
    uncaughtErrorCount++;
    EventService eventService = EventService.of(realm);
    if (inErrorReportingMode
        || eventService.getListenerCallbacks(realm.getGlobalObject(), "error").isEmpty()) {
      onUnhandled.accept(errorInfo);
      return;
    }
    inErrorReportingMode = true;
    agent
        .getStepRecorder()
        .recordStep(
            BrowserText.ERROR_HANDLED.withArguments(
                ConsoleApi.createExcerpt(errorInfo.consoleText())));
    // Chromium reports the error while the throwing script is still on the stack, so no microtask
    // checkpoint runs.
    loop.runWithoutCheckpoints(
        () -> {
          if (eventService.fireEvent(
              realm.getGlobalObject(),
              errorInfo.toErrorEvent(realm).withAttribute("error", error))) {
            onUnhandled.accept(errorInfo);
          }
        });
    inErrorReportingMode = false;
  }

  private void printUncaughtError(ErrorInfo errorInfo) {
    printError("Uncaught ", errorInfo.consoleText(), BrowserText.UNCAUGHT);
  }

  private void printError(String prefix, String consoleText, TextKey captionKey) {
    agent.getConsole().printEntry("uncaught", prefix + consoleText);
    agent
        .getStepRecorder()
        .recordStep(captionKey.withArguments(ConsoleApi.createExcerpt(consoleText)));
  }

  // https://html.spec.whatwg.org/#notify-about-rejected-promises
  void notifyAboutRejectedPromises() {
    List<UnhandledRejectionTracker.Rejection> unhandledRejections =
        realm.getRejectionTracker().drainUnhandled();
    if (!unhandledRejections.isEmpty()) {
      Job task =
          agent.createJob(
              Card.Kind.TASK,
              BrowserText.CARD_REJECTIONS.toText(),
              BrowserText.ORIGIN_BROWSER.toText(),
              SourceSpan.NONE,
              () -> unhandledRejections.forEach(this::reportRejection));
      loop.queueTask(TaskSource.DOM_MANIPULATION, task);
      agent.getStepRecorder().recordStep(BrowserText.REJECTIONS_QUEUED.toText(), task);
    }
  }

  private void reportRejection(UnhandledRejectionTracker.Rejection rejection) {
    if (rejection.isHandled()) {
      return;
    }
    if (EventService.of(realm)
        .fireEvent(
            realm.getGlobalObject(),
            createRejectionEvent("unhandledrejection", rejection).markCancelable())) {
      deferSyntaxError(rejection.reason());
      printError(
          "Uncaught (in promise) ",
          ConsoleApi.formatThrownValue(rejection.reason()),
          BrowserText.UNHANDLED);
    }
    if (!rejection.isHandled()) {
      realm.getRejectionTracker().markReported(rejection);
    }
  }

  private void onRejectionHandled(UnhandledRejectionTracker.Rejection rejection) {
    EventService eventService = EventService.of(realm);
    DomEvent event = createRejectionEvent("rejectionhandled", rejection);
    if (eventService.hasListenerOnPath(realm.getGlobalObject(), event)) {
      Job task =
          eventService.createDispatchTask(
              Card.Kind.TASK,
              LocalizableText.ofLiteral(event.getType()),
              realm.getGlobalObject(),
              event);
      loop.queueTask(TaskSource.DOM_MANIPULATION, task);
      agent.getStepRecorder().recordStep(BrowserText.REJECTIONS_HANDLED_LATE.toText(), task);
    }
  }

  private DomEvent createRejectionEvent(
      String eventType, UnhandledRejectionTracker.Rejection rejection) {
    return EventService.of(realm)
        .createEvent(EventInterface.REJECTION, eventType)
        .withAttribute("promise", rejection.promise())
        .withAttribute("reason", rejection.reason());
  }
}
