package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The last stages of loading: https://html.spec.whatwg.org/#the-end */
final class DocumentReadiness {
  private static final List<String> LIFECYCLE_EVENT_TYPES =
      List.of("readystatechange", "DOMContentLoaded", "load", "pageshow");

  private final PageLoader page;
  private final GlobalScope window;
  private final Deque<PendingScript> deferredScripts = new ArrayDeque<>();
  private String readyState = "loading";
  private boolean contentLoaded;

  /** Whether a task was queued before a deferred script was parsed, and so always precedes it. */
  private boolean isDeferredScriptBehindTask;

  private int loadDelayCount;

  /** The number of times that the document has been reopened. */
  private int generation;

  DocumentReadiness(PageLoader page, GlobalScope window) {
    this.page = page;
    this.window = window;
  }

  String getReadyState() {
    return readyState;
  }

  void addDeferredScript(PendingScript script) {
    deferredScripts.add(script);
    isDeferredScriptBehindTask |= hasWaitingTask();
  }

  /**
   * Delays the {@code load} event until the returned action is run, in the task of a resource's own
   * event. Chromium then fires {@code load} in that task.
   */
  Runnable delayLoadEventForResource() {
    loadDelayCount++;
    return () -> {
      if (--loadDelayCount == 0 && contentLoaded) {
        completeLoading();
      }
    };
  }

  /** Returns the task of a resource with no listener. It has a card if it may fire {@code load}. */
  Job createResourceTask(Runnable action) {
    return createTask(hasLifecycleListeners(), action);
  }

  /**
   * Delays the {@code load} event, which gets a task of its own once the returned action is run.
   */
  Runnable delayLoadEvent() {
    loadDelayCount++;
    return () -> {
      if (--loadDelayCount == 0 && contentLoaded && !readyState.equals("complete")) {
        queueLifecycleTask(PageText.LOAD_QUEUED, this::completeLoading);
      }
    };
  }

  /**
   * Queues the end of parsing. Chromium runs it in a separate task, after any tasks that the
   * scripts have queued, unless the end of the response arrived with a page that took one task.
   */
  void onParsingFinished(boolean tookOneTask) {
    if (tookOneTask
        && !isDeferredScriptBehindTask
        && hasWaitingTask()
        && (hasLifecycleListeners() || !deferredScripts.isEmpty())
        && window.getAgent().getStepRecorder().recordRace(BrowserText.RACE_PARSE_END.toText())) {
      finishParsing();
    } else {
      queueLifecycleTask(PageText.FINISH_QUEUED, this::finishParsing);
    }
  }

  private boolean hasWaitingTask() {
    return window.loop().hasTaskBefore(window.getAgent().getClock().getNanos() + 1);
  }

  void finishParsing() {
    markInteractive();
    runDeferredScripts();
  }

  /** Starts loading again for {@code document.open}, and drops what the old document waited for. */
  void restartLoading() {
    generation++;
    readyState = "loading";
    contentLoaded = false;
    deferredScripts.forEach(PendingScript::discardScript);
    deferredScripts.clear();
  }

  /** Returns an action that runs {@code action} unless the document has been reopened since. */
  private Runnable bindToDocument(Runnable action) {
    int boundGeneration = generation;
    return () -> {
      if (generation == boundGeneration) {
        action.run();
      }
    };
  }

  private void queueLifecycleTask(TextKey captionKey, Runnable action) {
    Job task =
        createTask(!deferredScripts.isEmpty() || hasLifecycleListeners(), bindToDocument(action));
    window.loop().queueTask(TaskSource.DOM_MANIPULATION, task);
    window.getAgent().getStepRecorder().recordStep(captionKey.toText(), task);
  }

  private Job createTask(boolean hasCard, Runnable action) {
    Agent agent = window.getAgent();
    return hasCard
        ? agent.createJob(
            Card.Kind.TASK,
            PageText.CARD_FINISH.toText(),
            BrowserText.ORIGIN_BROWSER.toText(),
            SourceSpan.NONE,
            action)
        : agent.createUntracedJob(action);
  }

  private boolean hasLifecycleListeners() {
    Stream<JsValue> targets =
        page.hasDom()
            ? Stream.of(window.getGlobalObject(), getDocumentWrapper())
            : Stream.of(window.getGlobalObject());
    return targets.anyMatch(
        target ->
            LIFECYCLE_EVENT_TYPES.stream()
                .anyMatch(
                    type ->
                        !window.getEventService().getListenerCallbacks(target, type).isEmpty()));
  }

  void markInteractive() {
    updateReadyState("interactive");
  }

  void runDeferredScripts() {
    if (!deferredScripts.isEmpty()) {
      deferredScripts
          .remove()
          .executeWhenUnblocked(page.blockingStyleSheets, bindToDocument(this::runDeferredScripts));
      return;
    }
    if (hasLifecycleListeners()) {
      page.getOrCreateDom().fireBubblingEvent(page.getOrCreateDom().document, "DOMContentLoaded");
    }
    contentLoaded = true;
    completeLoading();
  }

  private void completeLoading() {
    if (loadDelayCount > 0 || readyState.equals("complete")) {
      return;
    }
    updateReadyState("complete");
    if (hasLifecycleListeners()) {
      EventService events = window.getEventService();
      events.fireEvent(
          window.getGlobalObject(),
          events.createEvent("load").overrideTarget(getDocumentWrapper()));
      events.fireEvent(
          window.getGlobalObject(),
          events
              .createEvent(EventInterface.PAGE_TRANSITION, "pageshow")
              .overrideTarget(getDocumentWrapper()));
    }
  }

  private void updateReadyState(String newState) {
    readyState = newState;
    if (hasLifecycleListeners()) {
      window.getEventService().fireEvent(getDocumentWrapper(), "readystatechange");
    }
  }

  private JsValue getDocumentWrapper() {
    return page.getOrCreateDom().toJsValue(page.getOrCreateDom().document);
  }
}
