package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The peer of an {@code AbortSignal}: https://dom.spec.whatwg.org/#interface-AbortSignal */
public final class AbortSignalState implements Inspectable {
  private final JsValue wrapper;
  private final SequencedSet<Consumer<JsValue>> abortAlgorithms = new LinkedHashSet<>();
  private final SequencedSet<AbortSignalState> dependentSignals = new LinkedHashSet<>();
  private final List<AbortSignalState> sourceSignals = new ArrayList<>();
  private @Nullable JsValue reason;

  /** Creates the peer of {@code wrapper}, which must inherit from {@code AbortSignal.prototype}. */
  public AbortSignalState(JsValue wrapper) {
    this.wrapper = wrapper;
    wrapper.withPeer(this);
  }

  public static AbortSignalState createSignal(Realm realm) {
    return new AbortSignalState(
        realm.getValues().createObject(AbortApi.getSignalClass(realm).get("prototype")));
  }

  public JsValue getWrapper() {
    return wrapper;
  }

  public boolean isAborted() {
    return reason != null;
  }

  /** Returns the abort reason, or undefined if the signal is not aborted. */
  public JsValue getReason() {
    return wrapper.getRealm().toJsValue(reason);
  }

  /**
   * Registers {@code algorithm} to run with the abort reason before any listener. Returns a
   * callback that unregisters it.
   */
  public Runnable addAbortAlgorithm(Consumer<JsValue> algorithm) {
    abortAlgorithms.add(algorithm);
    return () -> abortAlgorithms.remove(algorithm);
  }

  /** Aborts the signal. An undefined {@code requestedReason} defaults to an {@code AbortError}. */
  public void signalAbort(JsValue requestedReason) {
    if (reason != null) {
      return;
    }
    JsValue abortReason = requestedReason.isUndefined() ? createAbortError() : requestedReason;
    reason = abortReason;
    List<AbortSignalState> dependentsToAbort =
        dependentSignals.stream().filter(dependent -> !dependent.isAborted()).toList();
    dependentsToAbort.forEach(dependent -> dependent.reason = abortReason);
    runAbortSteps(abortReason);
    dependentsToAbort.forEach(dependent -> dependent.runAbortSteps(abortReason));
  }

  private JsValue createAbortError() {
    boolean isNode = wrapper.getRealm().getHostType() == HostType.NODE;
    return wrapper
        .getRealm()
        .getIntrinsic("DOMException")
        .newInstance(
            isNode ? "This operation was aborted" : "signal is aborted without reason",
            "AbortError");
  }

  private void runAbortSteps(JsValue abortReason) {
    while (!abortAlgorithms.isEmpty()) {
      abortAlgorithms.removeFirst().accept(abortReason);
    }
    EventService.of(wrapper.getRealm()).fireEvent(wrapper, "abort");
  }

  // https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
  void followSignals(List<AbortSignalState> signals) {
    reason =
        signals.stream()
            .filter(AbortSignalState::isAborted)
            .findFirst()
            .map(AbortSignalState::getReason)
            .orElse(null);
    for (AbortSignalState signal : signals) {
      sourceSignals.addAll(signal.sourceSignals.isEmpty() ? List.of(signal) : signal.sourceSignals);
    }
    sourceSignals.forEach(source -> source.dependentSignals.add(this));
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("AbortSignal").addField("aborted", isAborted());
  }
}
