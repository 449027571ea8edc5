package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The microtasks, steps and errors of the streams of one realm. */
public final class StreamContext {
  final Realm realm;
  final boolean isNode;
  final JsValue undefined;
  private final Agent agent;

  private StreamContext(Realm realm) {
    this.realm = realm;
    agent = realm.getAgent();
    isNode = realm.getHostType() == HostType.NODE;
    undefined = realm.toJsValue(null);
  }

  public static StreamContext of(Realm realm) {
    return realm.getServices().getOrCreate(StreamContext.class, StreamContext::new);
  }

  public StreamPromise createPromise() {
    return new StreamPromise(this);
  }

  public StreamPromise createResolvedPromise() {
    return createPromise().resolve();
  }

  /** Returns the promise of {@code operation}, or a promise rejected with what it throws. */
  public StreamPromise runRejectingOnThrow(Supplier<StreamPromise> operation) {
    var promise = new StreamPromise[1];
    realm
        .getErrorHandler()
        .runCatching(
            () -> promise[0] = operation.get(),
            error -> promise[0] = createPromise().reject(error));
    return promise[0];
  }

  /**
   * Returns a promise for all of {@code promises}. Node's own version takes two more microtasks.
   */
  public StreamPromise waitForAll(List<StreamPromise> promises) {
    StreamPromise combined = promises.isEmpty() ? createResolvedPromise() : createPromise();
    int[] remainingCount = {promises.size()};
    for (StreamPromise promise : promises) {
      promise
          .delayBy(isNode ? 1 : 0)
          .react(
              value -> {
                if (--remainingCount[0] == 0) {
                  combined.resolve();
                }
              },
              combined::reject);
    }
    return combined.delayBy(isNode ? 1 : 0);
  }

  /**
   * Returns the promise that the host observes for the {@code result} of a callback. Node resolves
   * a new promise with it, and Chromium uses it directly.
   */
  StreamPromise adoptInNode(StreamPromise result) {
    return isNode && result.isPending() ? createPromise().resolve(result) : result;
  }

  void queueMicrotask(Runnable action) {
    enqueueJob(createJob(null, action));
  }

  /** Creates a microtask, which has a card unless {@code label} is null. */
  Job createJob(@Nullable LocalizableText label, Runnable action) {
    return label == null
        ? agent.createUntracedJob(action)
        : agent.createJob(
            Card.Kind.HIDDEN, label, StreamsText.ORIGIN.toText(), SourceSpan.NONE, action);
  }

  void enqueueJob(Job job) {
    agent.getMicrotaskQueue().add(job);
    if (!job.isUntraced()) {
      agent.getStepRecorder().recordStep(StreamsText.QUEUED.toText(), job);
    }
  }

  void recordStep(LocalizableText caption) {
    agent.getStepRecorder().recordStep(caption);
  }

  String formatNumber(double number) {
    return realm.toJsValue(number).asString();
  }

  /** Creates an instance of the global class {@code className} without calling its constructor. */
  JsValue createWrapper(String className, Object peer) {
    return realm
        .getValues()
        .createObject(realm.getIntrinsic(className + ".prototype"))
        .withPeer(peer);
  }

  /** Creates the result of a read, with the host's order of properties. */
  JsValue createReadResult(JsValue value, boolean isDone) {
    JsValue result = realm.getValues().createObject();
    return isNode
        ? result.set("value", value).set("done", isDone)
        : result.set("done", isDone).set("value", value);
  }

  /** Creates Node's {@code ERR_INVALID_STATE}, or Chromium's {@code TypeError}. */
  JsValue createStateError(String nodeMessage, String browserMessage) {
    return isNode
        ? new NodeErrorFactory(realm)
            .createCodedError("TypeError", "ERR_INVALID_STATE", "Invalid state: " + nodeMessage)
        : realm.getErrorHandler().createError("TypeError", browserMessage);
  }

  /** Throws a {@link #createStateError state error} from {@code call} unless {@code isValid}. */
  void checkState(boolean isValid, HostCall call, String nodeMessage, String browserMessage) {
    if (!isValid) {
      throw createStateError(nodeMessage, call.getErrorPrefix() + browserMessage).toException();
    }
  }

  /** Creates the error for {@code actual}, the value of the argument or property {@code name}. */
  RuntimeException createRangeError(String name, Object actual, String browserMessage) {
    return new HostErrorFactory(realm, realm.getHostType())
        .createError(
            "RangeError",
            "ERR_INVALID_ARG_VALUE",
            "The %s '%s' is invalid. Received %s"
                .formatted(
                    name.contains(".") ? "property" : "argument",
                    name,
                    realm.toJsValue(actual).toPreview()),
            browserMessage);
  }

  RuntimeException createTypeError(
      HostCall call, String name, String expected, JsValue actual, String browserMessage) {
    return isNode
        ? new NodeErrorFactory(realm).createInvalidTypeError(name, expected, actual)
        : call.createTypeError(browserMessage);
  }

  /** Defines a method that returns the promise of {@code body}, and rejects instead of throwing. */
  void definePromiseMethod(
      JsValue owner, String qualifiedName, Function<HostCall, StreamPromise> body) {
    owner.defineMethod(
        qualifiedName, call -> runRejectingOnThrow(() -> body.apply(call)).toJsValue());
  }
}
