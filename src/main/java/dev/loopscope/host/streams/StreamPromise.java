package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A promise of the streams' algorithms. Its reactions take the same microtasks as those of a real
 * promise, but only a reaction with a label has a card, and the JavaScript object is created only
 * if the snippet receives it.
 */
public final class StreamPromise {
  private enum State {
    PENDING,
    FULFILLED,
    REJECTED
  }

  private final StreamContext context;
  private final List<Runnable> reactionSchedulers = new ArrayList<>();
  private State state = State.PENDING;
  private JsValue result;
  private boolean isResolved;
  private boolean isHandled;
  private @Nullable PromiseCapability capability;

  /** The snippet's promise that this one stands for, or null if the host settles this one. */
  private @Nullable JsValue snippetPromise;

  /** The label of a reaction that has to wait for {@link #snippetPromise}. */
  private @Nullable LocalizableText waitingLabel;

  StreamPromise(StreamContext context) {
    this.context = context;
    result = context.undefined;
  }

  /** Converts {@code value} as {@code Promise.resolve} does. */
  static StreamPromise of(
      StreamContext context, JsValue value, @Nullable LocalizableText waitingLabel) {
    var promise = new StreamPromise(context);
    if (value.isPromise()) {
      promise.snippetPromise = value;
    } else if (value.isObject() && value.get("then").isFunction()) {
      PromiseCapability adopter = context.realm.getValues().createPromiseCapability();
      adopter.resolve(value);
      promise.snippetPromise = adopter.promise();
    } else {
      promise.settle(State.FULFILLED, value);
    }
    promise.waitingLabel = waitingLabel;
    return promise;
  }

  /** Returns whether the host has not settled this promise, which is so for any of the snippet. */
  boolean isPending() {
    return state == State.PENDING;
  }

  public StreamPromise resolve() {
    return resolve(null);
  }

  /** Fulfills this promise with {@code value}, or adopts it if it is a {@code StreamPromise}. */
  StreamPromise resolve(@Nullable Object value) {
    if (!isResolved) {
      isResolved = true;
      if (value instanceof StreamPromise adopted) {
        context.queueMicrotask(
            () ->
                adopted.react(
                    outcome -> settle(State.FULFILLED, outcome),
                    reason -> settle(State.REJECTED, reason)));
      } else {
        settle(State.FULFILLED, context.realm.toJsValue(value));
      }
    }
    return this;
  }

  public StreamPromise reject(JsValue reason) {
    if (!isResolved) {
      isResolved = true;
      settle(State.REJECTED, reason);
    }
    return this;
  }

  /** Rejects this promise if it is pending, or else a new one, which never counts as unhandled. */
  StreamPromise rejectOrReplace(JsValue reason) {
    return (isPending() ? this : createReplacement()).markHandled().reject(reason);
  }

  /** Creates a pending promise that has a JavaScript object if this one has. */
  StreamPromise createReplacement() {
    StreamPromise replacement = context.createPromise();
    if (capability != null) {
      replacement.toJsValue();
    }
    return replacement;
  }

  StreamPromise markHandled() {
    if (!isHandled && capability != null) {
      suppressRejectionReport(capability);
    }
    isHandled = true;
    return this;
  }

  private static void suppressRejectionReport(PromiseCapability target) {
    target.promise().onSettled(null, value -> {}, reason -> {});
  }

  private void settle(State newState, JsValue value) {
    state = newState;
    result = value;
    settleCapability();
    reactionSchedulers.forEach(Runnable::run);
    reactionSchedulers.clear();
  }

  private void settleCapability() {
    if (capability != null && state == State.FULFILLED) {
      capability.resolve(result);
    } else if (capability != null && state == State.REJECTED) {
      capability.reject(result);
    }
  }

  /** Returns the promise object that the snippet receives. */
  JsValue toJsValue() {
    if (capability == null) {
      capability = context.realm.getValues().createPromiseCapability();
      if (isHandled) {
        suppressRejectionReport(capability);
      }
      settleCapability();
    }
    return capability.promise();
  }

  public void react(Consumer<JsValue> onFulfilled, Consumer<JsValue> onRejected) {
    react(null, onFulfilled, onRejected);
  }

  /** Adds a reaction, whose microtask has a card unless {@code label} is null. */
  void react(
      @Nullable LocalizableText label,
      Consumer<JsValue> onFulfilled,
      Consumer<JsValue> onRejected) {
    if (snippetPromise != null) {
      snippetPromise.onSettled(
          label == null && snippetPromise.isPending() ? waitingLabel : label,
          onFulfilled,
          onRejected);
      return;
    }
    Job job =
        context.createJob(
            label, () -> (state == State.FULFILLED ? onFulfilled : onRejected).accept(result));
    if (isPending()) {
      reactionSchedulers.add(() -> context.enqueueJob(job));
    } else {
      context.enqueueJob(job);
    }
  }

  StreamPromise then(Function<JsValue, @Nullable Object> onFulfilled) {
    return then(null, onFulfilled, StreamPromise::rethrowReason);
  }

  /** Like {@link #react}, but returns a promise for the result of the handler. */
  StreamPromise then(
      @Nullable LocalizableText label,
      Function<JsValue, @Nullable Object> onFulfilled,
      Function<JsValue, @Nullable Object> onRejected) {
    StreamPromise derived = context.createPromise();
    react(
        label,
        value -> derived.resolveFrom(() -> onFulfilled.apply(value)),
        reason -> derived.resolveFrom(() -> onRejected.apply(reason)));
    return derived;
  }

  /**
   * Resolves this promise with the result of {@code action}, or rejects it with what that throws.
   */
  StreamPromise resolveFrom(Supplier<@Nullable Object> action) {
    context.realm.getErrorHandler().runCatching(() -> resolve(action.get()), this::reject);
    return this;
  }

  /** Returns a promise that settles like this one, {@code microtaskCount} microtasks later. */
  public StreamPromise delayBy(int microtaskCount) {
    return microtaskCount == 0 ? this : then(value -> value).delayBy(microtaskCount - 1);
  }

  static Object rethrowReason(JsValue reason) {
    throw reason.toException();
  }
}
