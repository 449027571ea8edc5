package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** An observer of element geometry, with the last reported state of each target. */
final class LayoutObserver<T> {
  final DomObserver observer;
  final Map<DomElement, Optional<T>> lastReportedStates = new LinkedHashMap<>();

  /** The targets that were observed with the option {@code box: "border-box"}. */
  final Set<DomElement> borderBoxTargets = new HashSet<>();

  LayoutObserver(DocumentContext dom, String className, HostCall call) {
    observer = new DomObserver(dom, className, call);
    call.getThis().withPeer(this);
  }

  /** Starts the interface with the methods common to resize and intersection observers. */
  static HostInterface defineInterface(
      DocumentContext dom, String interfaceName, Consumer<HostCall> initializer) {
    return HostInterface.define(dom.realm, interfaceName)
        .setConstructor(initializer)
        .addMembers(
            prototype ->
                prototype
                    .defineVoidMethod(
                        "observe",
                        call ->
                            of(call)
                                .observeTarget(
                                    dom.requireNodeArgument(
                                        call, 0, DomElement.class, interfaceName + ".observe"),
                                    call.getArgument(1).get("box")))
                    .defineVoidMethod(
                        "unobserve",
                        call ->
                            of(call)
                                .unobserveTargets(
                                    dom.requireNodeArgument(
                                            call, 0, DomElement.class, interfaceName + ".unobserve")
                                        ::equals))
                    .defineVoidMethod(
                        "disconnect", call -> of(call).unobserveTargets(target -> true)));
  }

  static LayoutObserver<?> of(HostCall call) {
    return call.getPeer(LayoutObserver.class);
  }

  private void observeTarget(DomElement target, JsValue box) {
    boolean isBoxChanged =
        (box.isString() && box.asString().equals("border-box"))
            ? borderBoxTargets.add(target)
            : borderBoxTargets.remove(target);
    if (isBoxChanged) {
      lastReportedStates.remove(target);
    }
    lastReportedStates.putIfAbsent(target, Optional.empty());
    target.dom.loop.getRenderingScheduler().requestPaint();
    observer.recordObservationStarted(target);
  }

  private void unobserveTargets(Predicate<DomElement> predicate) {
    lastReportedStates.keySet().removeIf(predicate);
    if (lastReportedStates.isEmpty()) {
      observer.recordObservationEnded();
    }
  }

  boolean hasStateChanged(DomElement target, T state) {
    return !Optional.of(state).equals(lastReportedStates.get(target));
  }

  /** Queues {@code entry} and stores {@code state} as the last reported state of {@code target}. */
  void queueEntry(DomElement target, T state, JsValue entry) {
    lastReportedStates.put(target, Optional.of(state));
    observer.pendingEntries.add(() -> entry);
  }
}
