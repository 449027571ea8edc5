package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Simulates the user input that the snippet's directives specify, one input at a time. */
final class UserInputSimulator {
  /** MODEL: the time between two input tasks of one directive, such as two key presses. */
  private static final long INPUT_INTERVAL_NANOS = 50 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the time between the page becoming idle and an input that has no explicit time. */
  private static final long IDLE_INPUT_DELAY_NANOS = 300 * UnitConversions.NANOS_PER_MILLISECOND;

  private final PageLoader page;
  private final GlobalScope window;
  private final Agent agent;
  private final Deque<InputDirective> pendingDirectives = new ArrayDeque<>();
  private final Deque<InputTask> pendingTasks = new ArrayDeque<>();
  private boolean inputInProgress;

  UserInputSimulator(PageLoader page, GlobalScope window) {
    this.page = page;
    this.window = window;
    agent = window.getAgent();
  }

  /**
   * Schedules the input directives. An untimed directive waits for the timed ones before it, but
   * not for those after it, so appending a directive never changes what happens before its time.
   */
  void scheduleDirectives() {
    List<InputDirective> directives = InputDirective.parseAll(window.snippet());
    for (int i = 0; i < directives.size(); i++) {
      InputDirective directive = directives.get(i);
      List<InputDirective> laterDirectives = directives.subList(i + 1, directives.size());
      if (directive.timeNanos().isPresent()) {
        agent
            .getClock()
            .scheduleRepeatingAt(
                directive.timeNanos().getAsLong(), () -> enqueueDirective(directive));
      } else {
        window.loop().runWhenQuiescent(() -> scheduleAfterIdleDelay(directive, laterDirectives));
      }
    }
    keepLoopAliveFor(directives);
  }

  private void scheduleAfterIdleDelay(
      InputDirective directive, List<InputDirective> laterDirectives) {
    VirtualClock clock = agent.getClock();
    clock.scheduleAt(clock.getNanos() + IDLE_INPUT_DELAY_NANOS, () -> enqueueDirective(directive));
    keepLoopAliveFor(laterDirectives);
  }

  private void keepLoopAliveFor(List<InputDirective> directives) {
    directives.stream()
        .takeWhile(directive -> directive.timeNanos().isPresent())
        .forEach(
            directive -> agent.getClock().scheduleAt(directive.timeNanos().getAsLong(), () -> {}));
  }

  private void enqueueDirective(InputDirective directive) {
    pendingDirectives.add(directive);
    if (!inputInProgress) {
      processPendingInput();
    }
  }

  /**
   * Queues the next input task that needs a visible task, batched with the preceding ones that have
   * no listeners.
   */
  private void processPendingInput() {
    inputInProgress = false;
    var batch = new ArrayList<InputTask>();
    while (!inputInProgress && !(pendingTasks.isEmpty() && pendingDirectives.isEmpty())) {
      if (pendingTasks.isEmpty()) {
        pendingTasks.addAll(expandDirective(pendingDirectives.remove()));
        continue;
      }
      InputTask inputTask = pendingTasks.remove();
      batch.add(inputTask);
      if (needsVisibleTask(inputTask)) {
        queueInputTask(inputTask, List.copyOf(batch));
        batch.clear();
        inputInProgress = pendingTasks.stream().anyMatch(this::needsVisibleTask);
      }
    }
    if (!batch.isEmpty()) {
      window
          .loop()
          .queueTask(
              TaskSource.UNOBSERVED_INPUT,
              agent.createUntracedJob(() -> batch.forEach(inputTask -> inputTask.action().run())));
    }
    if (inputInProgress) {
      agent
          .getClock()
          .scheduleAt(
              agent.getClock().getNanos() + INPUT_INTERVAL_NANOS, this::processPendingInput);
    }
  }

  private boolean needsVisibleTask(InputTask inputTask) {
    return inputTask.isPrimary()
        || createEvents(inputTask).stream()
            .anyMatch(
                event ->
                    window.getEventService().hasListenerOnPath(getEventTarget(inputTask), event));
  }

  private void queueInputTask(InputTask inputTask, List<InputTask> batch) {
    List<DomEvent> events = createEvents(inputTask);
    LocalizableText origin = PageText.ORIGIN_INPUT.withArguments(inputTask.eventTypes().getLast());
    Job task =
        window
            .getEventService()
            .createDispatchTask(
                Card.Kind.INPUT,
                origin,
                getEventTarget(inputTask),
                events,
                () -> batch.forEach(batchedTask -> batchedTask.action().run()));
    window.loop().queueTask(TaskSource.USER_INTERACTION, task);
    agent
        .getStepRecorder()
        .recordStep(
            (agent.getJobRunner().isBusy() ? PageText.INPUT_BUSY : PageText.INPUT)
                .withArguments(inputTask.captionKey(), inputTask.subject()),
            task);
  }

  private static JsValue getEventTarget(InputTask inputTask) {
    return inputTask.target().dom.toJsValue(inputTask.target());
  }

  private List<DomEvent> createEvents(InputTask inputTask) {
    return inputTask.eventTypes().stream()
        .map(
            type ->
                type.endsWith("enter")
                    ? window.getEventService().createEvent(type)
                    : window.getEventService().createEvent(type).markBubbling())
        .toList();
  }

  private List<InputTask> expandDirective(InputDirective directive) {
    DocumentContext dom = page.getOrCreateDom();
    DomElement target = findTarget(dom, directive);
    if (target == null) {
      return List.of();
    }
    switch (directive.name()) {
      case "scroll" ->
          dom.scrollController.applyUserScroll(target, Integer.parseInt(directive.detail()));
      case "resize" -> dom.scrollController.applyUserResize(directive.detail().split("\\D+", 2));
      case "type" -> {
        return new KeyboardSimulator(dom).createTypingTasks(target, directive.detail());
      }
      case "key" -> {
        return new KeyboardSimulator(dom)
            .createKeyPressTasks(
                target,
                !directive.selector().isEmpty(),
                KeyDefinition.parseCombination(directive.detail()));
      }
      default -> {
        return dom.mouse.createInputTasks(
            directive.detail().toLowerCase(Locale.ROOT), target, directive.point());
      }
    }
    return List.of();
  }

  private @Nullable DomElement findTarget(DocumentContext dom, InputDirective directive) {
    String selector = directive.selector();
    if (selector.isEmpty()) {
      DomElement body = dom.findRootChild("body");
      return directive.name().equals("scroll")
          ? dom.scrollController.getScrollingElement()
          : directive.name().equals("key") && dom.focusController.getFocusedElement() != null
              ? dom.focusController.getFocusedElement()
              : body != null ? body : dom.getDocumentElement();
    }
    DomElement match = ElementFinder.findAcrossShadowRoots(dom.document, selector);
    if (match == null) {
      dom.elementFinder.suggestElementDirective(selector);
    }
    if (match == null || dom.getLayout().getBorderBox(match).isEmpty()) {
      agent
          .getStepRecorder()
          .recordStep(PageText.INPUT_NO_TARGET.withArguments(selector, directive.name()));
      return null;
    }
    return match;
  }
}
