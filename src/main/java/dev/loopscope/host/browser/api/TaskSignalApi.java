package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskPriority;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.events.AbortApi;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.host.events.DomEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code TaskController} and {@code TaskSignal}, which can change the priority of queued tasks. */
final class TaskSignalApi {
  private static final List<String> PRIORITY_NAMES =
      List.of("user-blocking", "user-visible", "background");

  final JsValue signalClass;
  private final GlobalScope scope;
  private final Map<JsValue, PrioritySource> prioritySourcesBySignal = new HashMap<>();

  /** A mutable task priority, stored as its {@code TaskPriority} Web IDL enum value. */
  static final class PrioritySource {
    private final Set<Runnable> changeListeners = new LinkedHashSet<>();
    private final List<JsValue> dependentSignals = new ArrayList<>();

    /** The source that a controller changes, which this source follows. */
    private PrioritySource rootSource = this;

    private String priorityName;
    private boolean changing;

    PrioritySource(String priorityName) {
      this.priorityName = priorityName;
    }

    String getPriorityName() {
      return priorityName;
    }

    TaskPriority toTaskPriority(boolean isContinuation) {
      return switch (priorityName) {
        case "user-blocking" ->
            isContinuation ? TaskPriority.USER_BLOCKING_CONTINUATION : TaskPriority.USER_BLOCKING;
        case "background" ->
            isContinuation ? TaskPriority.BACKGROUND_CONTINUATION : TaskPriority.BACKGROUND;
        default -> isContinuation ? TaskPriority.CONTINUATION : TaskPriority.NORMAL;
      };
    }

    /**
     * Registers {@code listener} for priority changes and returns an action that unregisters it.
     */
    Runnable addChangeListener(Runnable listener) {
      changeListeners.add(listener);
      return () -> changeListeners.remove(listener);
    }
  }

  TaskSignalApi(GlobalScope scope) {
    this.scope = scope;
    Realm realm = scope.realm();
    JsValue abortSignalClass = AbortApi.getSignalClass(realm);
    signalClass =
        WebIdlSupport.createNonConstructibleEventTarget(realm, "TaskSignal", "prioritychange")
            .withPrototype(abortSignalClass);
    signalClass
        .get("prototype")
        .withPrototype(abortSignalClass.get("prototype"))
        .defineGetter("priority", call -> getPrioritySource(call.getThis()).priorityName);
    JsValue createAbortSignal = abortSignalClass.get("any");
    signalClass.defineMethod(
        "TaskSignal.any",
        call ->
            initializeDependentSignal(
                createAbortSignal.call(abortSignalClass, call.getArgument(0)),
                call.getArgument(1).get("priority")));
    HostInterface.complete("TaskSignal", signalClass);
  }

  // https://wicg.github.io/scheduling-apis/#create-a-dependent-task-signal
  private JsValue initializeDependentSignal(JsValue signal, JsValue priorityArgument) {
    PrioritySource parentSource = prioritySourcesBySignal.get(priorityArgument);
    var prioritySource =
        new PrioritySource(
            parentSource != null
                ? parentSource.priorityName
                : parsePriorityName(
                    priorityArgument, ErrorPrefixes.formatForMethod("any", "TaskSignal")));
    if (parentSource != null) {
      prioritySource.rootSource = parentSource.rootSource;
      prioritySource.rootSource.dependentSignals.add(signal);
    }
    prioritySourcesBySignal.put(signal, prioritySource);
    return signal.withPrototype(signalClass.get("prototype"));
  }

  JsValue createControllerClass() {
    Realm realm = scope.realm();
    return HostInterface.define(realm, "TaskController")
        .setSuperclass(realm.getIntrinsic("AbortController"))
        .setConstructor(
            call -> {
              var signal = new AbortSignalState(WebIdlSupport.createInstance(signalClass));
              prioritySourcesBySignal.put(
                  signal.getWrapper(),
                  new PrioritySource(
                      parsePriorityName(
                          call.getArgument(0).get("priority"),
                          ErrorPrefixes.formatForConstructor("TaskController"))));
              AbortApi.attachSignal(call.getThis(), signal);
            })
        .addMembers(prototype -> prototype.defineVoidMethod("setPriority", this::setPriority))
        .build();
  }

  /** Returns the priority source specified by the {@code options} of {@code postTask}. */
  PrioritySource resolvePrioritySource(JsValue options) {
    JsValue priorityArgument = options.get("priority");
    PrioritySource signalPrioritySource = prioritySourcesBySignal.get(options.get("signal"));
    return priorityArgument.isUndefined() && signalPrioritySource != null
        ? signalPrioritySource
        : new PrioritySource(
            parsePriorityName(
                priorityArgument,
                ErrorPrefixes.formatForMethod("postTask", "Scheduler")
                    + "Failed to read the 'priority' property from 'SchedulerPostTaskOptions': "));
  }

  private void setPriority(HostCall call) {
    changePriority(
        call.getThis().get("signal"),
        parsePriorityName(
            call.getArgument(0), ErrorPrefixes.formatForMethod("setPriority", "TaskController")));
  }

  // https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
  private void changePriority(JsValue signal, String priorityName) {
    PrioritySource prioritySource = getPrioritySource(signal);
    String previousPriority = prioritySource.priorityName;
    if (priorityName.equals(previousPriority)) {
      return;
    }
    if (prioritySource.changing) {
      throw scope.createDomException(
          "NotAllowedError",
          ErrorPrefixes.formatForMethod("setPriority", "TaskController")
              + "Cannot change priority when a prioritychange event is in progress.");
    }
    prioritySource.changing = true;
    prioritySource.priorityName = priorityName;
    List.copyOf(prioritySource.changeListeners).forEach(Runnable::run);
    DomEvent event = scope.getEventService().createEvent("prioritychange");
    event.getWrapper().set("previousPriority", previousPriority);
    scope.getEventService().fireEvent(signal, event);
    List.copyOf(prioritySource.dependentSignals)
        .forEach(dependentSignal -> changePriority(dependentSignal, priorityName));
    prioritySource.changing = false;
  }

  private PrioritySource getPrioritySource(JsValue signal) {
    return Optional.ofNullable(prioritySourcesBySignal.get(signal))
        .orElseThrow(
            () ->
                scope.realm().getErrorHandler().createException("TypeError", "Illegal invocation"));
  }

  private String parsePriorityName(JsValue priorityArgument, String errorPrefix) {
    String priorityName = ArgumentConverters.toOptionalString(priorityArgument, "user-visible");
    if (!PRIORITY_NAMES.contains(priorityName)) {
      throw scope
          .realm()
          .getErrorHandler()
          .createException(
              "TypeError",
              errorPrefix
                  + "The provided value '"
                  + priorityName
                  + "' is not a valid enum value of type TaskPriority.");
    }
    return priorityName;
  }
}
