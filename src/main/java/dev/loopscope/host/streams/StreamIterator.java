package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * https://streams.spec.whatwg.org/#rs-asynciterator. Chromium follows Web IDL, which adds a
 * microtask to each result. Node instead delays the first read.
 */
final class StreamIterator {
  private final StreamContext context;
  private final StreamReader reader;
  private final boolean preventsCancel;
  private @Nullable StreamPromise ongoingPromise;
  private boolean isStarted;
  private boolean isFinished;

  StreamIterator(StreamReader reader, boolean preventsCancel) {
    this.reader = reader;
    this.preventsCancel = preventsCancel;
    context = reader.stream.context;
  }

  JsValue createObject() {
    Realm realm = context.realm;
    JsValue iterator =
        realm
            .getValues()
            .createObject()
            .defineProperty(
                realm.getIntrinsic("Symbol.asyncIterator"),
                realm.getValues().createUntracedFunction(HostCall::getThis));
    context.definePromiseMethod(
        iterator,
        "stream.next",
        call -> {
          if (context.isNode && !isStarted) {
            ongoingPromise = context.createResolvedPromise();
          }
          return runAfterOngoing(this::readNext);
        });
    context.definePromiseMethod(
        iterator,
        "stream.return",
        call -> {
          JsValue value = call.getArgument(0);
          StreamPromise result = runAfterOngoing(() -> finishEarly(value));
          return context.isNode ? result : result.then(unused -> createDoneResult(value));
        });
    return iterator;
  }

  private StreamPromise runAfterOngoing(Supplier<StreamPromise> steps) {
    isStarted = true;
    StreamPromise result =
        ongoingPromise == null
            ? steps.get()
            : ongoingPromise.then(null, value -> steps.get(), reason -> steps.get());
    ongoingPromise = result;
    return result;
  }

  private StreamPromise readNext() {
    StreamPromise promise = context.createPromise();
    if (isFinished) {
      return promise.resolve(createDoneResult(context.undefined));
    }
    reader.read(
        new StreamReader.ReadRequest(
            chunk -> {
              completeRead(false);
              promise.resolve(context.createReadResult(chunk, false));
            },
            () -> {
              completeRead(true);
              promise.resolve(createDoneResult(context.undefined));
            },
            error -> {
              completeRead(true);
              promise.reject(error);
            }));
    if (context.isNode) {
      return promise;
    }
    promise.react(value -> ongoingPromise = null, reason -> ongoingPromise = null);
    return promise.delayBy(1);
  }

  private void completeRead(boolean isLast) {
    if (context.isNode) {
      ongoingPromise = null;
    }
    if (isLast) {
      isFinished = true;
      reader.releaseLock();
    }
  }

  private StreamPromise finishEarly(JsValue value) {
    StreamPromise cancellation = isFinished || preventsCancel ? null : reader.stream.cancel(value);
    isFinished = true;
    reader.releaseLock();
    if (cancellation == null) {
      return context.createPromise().resolve(createDoneResult(value));
    }
    return context.isNode
        ? cancellation.then(unused -> createDoneResult(value))
        : context.createPromise().resolve(cancellation);
  }

  private JsValue createDoneResult(JsValue value) {
    return context.realm.getValues().createObject().set("done", true).set("value", value);
  }
}
