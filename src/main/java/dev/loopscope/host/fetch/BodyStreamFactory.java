package dev.loopscope.host.fetch;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.streams.MemorySource;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.streams.StreamContext;
import dev.loopscope.host.streams.StreamPromise;
import dev.loopscope.text.StreamsText;
import dev.loopscope.trace.HostType;
import java.util.List;

/** Creates the {@code body} stream of a message whose body is not a stream of the snippet. */
record BodyStreamFactory(Realm realm, FetchTransport transport) {
  ReadableStream createStream(HttpMessage message) {
    StreamContext context = StreamContext.of(realm);
    boolean isDownloaded = message.isFetched() && message.url.startsWith("http");
    ReadableStream.Source source =
        message.pendingBody != null
            ? new SocketSource(context, transport, message.pendingBody)
            : isDownloaded
                ? new SimulatedSource(
                    context,
                    transport,
                    BodySplitter.splitBody(message.getBodyContent().copyBytes()))
                : new MemorySource(
                    context, List.of(message.getBodyContent().copyBytes()), Runnable::run);
    ReadableStream stream = ReadableStream.ofBytes(context, source);
    if (message.bodyUsed) {
      stream.markConsumed();
    } else if (message.isFetched() && message.signal != null) {
      if (message.signal.isAborted()) {
        stream.fail(message.signal.getReason());
      } else {
        message.signal.addAbortAlgorithm(stream::fail);
      }
    }
    boolean isStarted =
        isDownloaded || (realm.getHostType() == HostType.NODE && !message.isBodyStreamStarting());
    return isStarted ? stream.startImmediately() : stream.startInMicrotask();
  }

  /** A body from the simulated network. MODEL: each chunk arrives only after a read requests it. */
  private static final class SimulatedSource implements ReadableStream.Source {
    private final StreamContext context;
    private final FetchTransport transport;
    private final List<byte[]> chunks;
    private int nextIndex;

    SimulatedSource(StreamContext context, FetchTransport transport, List<byte[]> chunks) {
      this.context = context;
      this.transport = transport;
      this.chunks = chunks;
    }

    @Override
    public StreamPromise pull(ReadableStream stream) {
      StreamPromise completion = context.createPromise();
      byte[] chunk = chunks.get(nextIndex++);
      transport.scheduleBodyChunk(
          StreamsText.CARD_CHUNK.withArguments(nextIndex, chunks.size()),
          () -> {
            if (chunk.length > 0) {
              stream.enqueueBytes(chunk);
            }
            if (nextIndex == chunks.size()) {
              stream.requestClose();
            }
            completion.resolve();
          });
      return completion;
    }

    @Override
    public StreamPromise cancel(JsValue reason) {
      return context.createResolvedPromise();
    }
  }

  /**
   * A body from a server in the snippet. A read gets all bytes that have arrived since the last.
   */
  private static final class SocketSource implements ReadableStream.Source {
    private final StreamContext context;
    private final FetchTransport transport;
    private final PendingResponseBody body;
    private int offset;

    SocketSource(StreamContext context, FetchTransport transport, PendingResponseBody body) {
      this.context = context;
      this.transport = transport;
      this.body = body;
    }

    @Override
    public StreamPromise pull(ReadableStream stream) {
      StreamPromise completion = context.createPromise();
      body.runWhenReadable(
          offset,
          () ->
              transport.scheduleBodyRead(
                  "body: read",
                  true,
                  () -> {
                    byte[] bytes = body.copyBytesFrom(offset);
                    offset += bytes.length;
                    if (bytes.length > 0) {
                      stream.enqueueBytes(bytes);
                    } else if (body.failure != null) {
                      stream.fail(body.failure);
                    } else {
                      stream.requestClose();
                    }
                    completion.resolve();
                  }));
      return completion;
    }

    @Override
    public StreamPromise cancel(JsValue reason) {
      if (!body.isShared) {
        body.abortDownload(reason);
      }
      return context.createResolvedPromise();
    }
  }
}
