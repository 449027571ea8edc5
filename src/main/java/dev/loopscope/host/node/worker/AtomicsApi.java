package dev.loopscope.host.node.worker;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.values.SharedMemoryAddress;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** {@code Atomics.wait}, {@code waitAsync} and {@code notify}, on the virtual clock. */
public final class AtomicsApi {
  /** The waiter list of each shared memory address, for all threads of the process. */
  private static final class WaiterRegistry {
    final Map<SharedMemoryAddress, Deque<Waiter>> waitersByAddress = new HashMap<>();

    Deque<Waiter> getWaiterList(SharedMemoryAddress address) {
      return waitersByAddress.computeIfAbsent(address, key -> new ArrayDeque<>());
    }
  }

  /** A waiting agent. {@code onWake} runs in a clock event on that agent's thread. */
  private record Waiter(Agent agent, Runnable onWake) {}

  private final NodeEnvironment env;
  private final Realm realm;
  private final Agent agent;

  private AtomicsApi(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    agent = env.getAgent();
  }

  /**
   * Replaces the engine's {@code wait}, {@code waitAsync} and {@code notify}, which would wait in
   * real time.
   */
  public static void installApi(NodeEnvironment env) {
    var api = new AtomicsApi(env);
    env.getRealm()
        .getIntrinsic("Atomics")
        .defineProperty(
            "wait",
            env.getRealm().getValues().createFunction("Atomics.wait", api::waitSynchronously))
        .defineProperty(
            "waitAsync",
            env.getRealm().getValues().createFunction("Atomics.waitAsync", api::waitAsync))
        .defineProperty(
            "notify",
            env.getRealm().getValues().createFunction("Atomics.notify", api::notifyWaiters));
  }

  private String waitSynchronously(HostCall call) {
    Deque<Waiter> waiters = requireWaiterList(call);
    if (isValueDifferent(call)) {
      return "not-equal";
    }
    long deadlineNanos = computeDeadlineNanos(call.getArgument(3));
    var woken = new AtomicBoolean();
    var waiter = new Waiter(agent, () -> woken.set(true));
    waiters.add(waiter);
    agent.getStepRecorder().recordStep(IoText.ATOMICS_WAIT.toText());
    while (!woken.get() && agent.getClock().getNanos() < deadlineNanos) {
      if (!agent.idleUntil(deadlineNanos)) {
        throw agent.abortRun(
            RunResult.of(
                RunResult.Outcome.LIMIT, IoText.LIMIT_ATOMICS.toText(), agent.getCurrentSpan()));
      }
    }
    return waiters.remove(waiter) ? "timed-out" : "ok";
  }

  /** Implements {@code Atomics.waitAsync}. A pending wait does not keep the event loop alive. */
  private JsValue waitAsync(HostCall call) {
    Deque<Waiter> waiters = requireWaiterList(call);
    long deadlineNanos = computeDeadlineNanos(call.getArgument(3));
    if (isValueDifferent(call) || deadlineNanos <= agent.getClock().getNanos()) {
      return realm
          .getValues()
          .createObject()
          .set("async", false)
          .set("value", isValueDifferent(call) ? "not-equal" : "timed-out");
    }
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    var result = new AtomicReference<>("ok");
    Job job =
        agent.createJob(
            Card.Kind.TASK,
            IoText.CARD_SETTLE.toText(),
            LocalizableText.ofLiteral("Atomics.waitAsync"),
            SourceSpan.NONE,
            () -> capability.resolve(result.get()));
    var waiter =
        new Waiter(
            agent,
            () -> {
              env.getLoop().enqueueJob(CardLocation.POLL, job);
              agent.getStepRecorder().recordStep(IoText.ATOMICS_WOKEN.toText(), job);
            });
    waiters.add(waiter);
    job.moveTo(CardLocation.APIS);
    if (deadlineNanos != VirtualClock.NEVER) {
      job.startCountdown(deadlineNanos);
      agent
          .getClock()
          .scheduleAt(
              deadlineNanos,
              () -> {
                if (waiters.remove(waiter)) {
                  result.set("timed-out");
                  waiter.onWake().run();
                }
              });
    }
    agent.getStepRecorder().recordStep(IoText.ATOMICS_ASYNC.toText(), job);
    return realm.getValues().createObject().set("async", true).set("value", capability.promise());
  }

  private int notifyWaiters(HostCall call) {
    loadValue(call);
    Deque<Waiter> waiters =
        findAddress(call).map(getWaiterRegistry()::getWaiterList).orElseGet(ArrayDeque::new);
    double maxCount =
        call.getArgument(2).isUndefined()
            ? Double.POSITIVE_INFINITY
            : call.getArgument(2).asNumber();
    int notifiedCount = 0;
    for (; notifiedCount + 1 <= maxCount && !waiters.isEmpty(); notifiedCount++) {
      Waiter waiter = waiters.remove();
      waiter.agent().getClock().scheduleAt(agent.getClock().getNanos(), waiter.onWake());
    }
    return notifiedCount;
  }

  private Deque<Waiter> requireWaiterList(HostCall call) {
    return getWaiterRegistry()
        .getWaiterList(
            findAddress(call)
                .orElseThrow(
                    () ->
                        realm
                            .getErrorHandler()
                            .createException(
                                "TypeError",
                                "[object "
                                    + BuiltInObjectType.getTypedArrayClassName(
                                        call.getArgument(0).getRaw())
                                    + "] is not a shared typed array.")));
  }

  private WaiterRegistry getWaiterRegistry() {
    return env.getSharedState().getOrCreateService(WaiterRegistry.class, WaiterRegistry::new);
  }

  private static Optional<SharedMemoryAddress> findAddress(HostCall call) {
    return SharedMemoryAddress.of(call.getArgument(0).getRaw(), call.getArgument(1).asInt32());
  }

  private boolean isValueDifferent(HostCall call) {
    JsValue currentValue = loadValue(call);
    return currentValue.isNumber()
        ? currentValue.asInt32() != call.getArgument(2).asInt32()
        : !currentValue.asString().equals(call.getArgument(2).asString());
  }

  /**
   * Returns the array element through {@code Atomics.load}, which also validates the array and the
   * index.
   */
  private JsValue loadValue(HostCall call) {
    return realm.getIntrinsic("Atomics.load").call(null, call.getArgument(0), call.getArgument(1));
  }

  private long computeDeadlineNanos(JsValue timeout) {
    double timeoutMillis = timeout.asNumber();
    return timeoutMillis < Integer.MAX_VALUE
        ? agent.getClock().getNanos() + UnitConversions.toNanos(Math.max(0, timeoutMillis))
        : VirtualClock.NEVER;
  }
}
