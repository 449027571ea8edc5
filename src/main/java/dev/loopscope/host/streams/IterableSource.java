package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;

/** The source of {@code ReadableStream.from}, which only Node has. */
final class IterableSource implements ReadableStream.Source {
  /** The microtasks of the async generator in which Node wraps a synchronous iterator. */
  private static final int SYNC_MICROTASK_COUNT = 2;

  private final StreamContext context;
  private final JsValue iterator;
  private final boolean isAsync;

  IterableSource(StreamContext context, JsValue iterable) {
    this.context = context;
    JsValue asyncMethod = iterable.get(context.realm.getIntrinsic("Symbol.asyncIterator"));
    isAsync = !asyncMethod.isNullish();
    JsValue method =
        isAsync ? asyncMethod : iterable.get(context.realm.getIntrinsic("Symbol.iterator"));
    if (method.isUndefined()) {
      throw new NodeErrorFactory(context.realm)
          .createException(
              "TypeError", "ERR_ARG_NOT_ITERABLE", iterable.asString() + " must be iterable");
    }
    iterator = method.call(iterable);
  }

  @Override
  public StreamPromise pull(ReadableStream stream) {
    return context
        .createPromise()
        .resolveFrom(
            () ->
                callIterator("next")
                    .then(
                        result -> {
                          if (result.get("done").isTruthy()) {
                            stream.requestClose();
                          } else {
                            stream.enqueueChunk(result.get("value"));
                          }
                          return null;
                        }));
  }

  @Override
  public StreamPromise cancel(JsValue reason) {
    return context
        .createPromise()
        .resolveFrom(
            () ->
                iterator.get("return").isNullish()
                    ? context.createResolvedPromise()
                    : callIterator("return", reason).then(result -> null));
  }

  private StreamPromise callIterator(String methodName, Object... arguments) {
    JsValue result = iterator.callMethod(methodName, arguments);
    LocalizableText label = StreamsText.CARD_AWAIT.withArguments(methodName);
    if (isAsync) {
      return StreamPromise.of(context, result, label);
    }
    boolean isDone = result.get("done").isTruthy();
    return StreamPromise.of(context, result.get("value"), label)
        .then(value -> context.createReadResult(value, isDone))
        .delayBy(isDone ? SYNC_MICROTASK_COUNT : SYNC_MICROTASK_COUNT - 1);
  }
}
