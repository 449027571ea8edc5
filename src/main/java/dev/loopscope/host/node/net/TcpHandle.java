package dev.loopscope.host.node.net;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.Errno;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint of a connection: libuv's {@code uv_tcp_t} and the kernel's socket state. MODEL:
 * loopback has no latency.
 */
final class TcpHandle implements ChannelEndpoint.Receiver<TcpSegment> {
  /** The maximum number of bytes that libuv reads at a time. */
  private static final int MAX_READ_BYTES = 64 * 1024;

  /** The maximum number of reads that libuv performs for one socket in one poll phase. */
  private static final int MAX_READS_PER_POLL = 32;

  /** A write that did not fit in the kernel's buffers. Its handle keeps the loop alive. */
  private record PendingWrite(
      ByteBuffer unsentBytes, Consumer<@Nullable Errno> callback, LoopHandle handle) {}

  final IpEndpoint localAddress;
  final IpEndpoint remoteAddress;

  private final NetSocket socket;
  private final NodeEnvironment env;
  private final Agent agent;
  private final SocketLatencyModel latencyModel;
  private final ChannelEndpoint<TcpSegment> channel;
  private final LoopHandle loopHandle;
  private final Job card;
  private final Deque<ByteBuffer> receiveBuffer = new ArrayDeque<>();
  private final List<Job> requestJobs = new ArrayList<>();
  private TcpSegment.@Nullable Kind endSegmentKind;
  private final TcpSendBuffer sendBuffer;
  private final EpollReadyList.Watcher watcher;
  private @Nullable PendingWrite pendingWrite;
  private @Nullable Job writeJob;
  private @Nullable Job readJob;
  private boolean connecting;
  private boolean reading;
  private boolean readEnded;
  private boolean sentFin;
  private boolean wroteAfterPeerClosed;

  TcpHandle(
      NetSocket socket,
      ChannelEndpoint<TcpSegment> channel,
      IpEndpoint localAddress,
      IpEndpoint remoteAddress,
      TextKey labelKey) {
    this.socket = socket;
    this.channel = channel;
    this.localAddress = localAddress;
    this.remoteAddress = remoteAddress;
    env = socket.env;
    agent = env.getAgent();
    watcher = EpollReadyList.createWatcher(env);
    sendBuffer = new TcpSendBuffer(agent, channel);
    latencyModel = env.getOrCreateService(SocketLatencyModel.class, SocketLatencyModel::new);
    LocalizableText keepAliveReason = IoText.ALIVE_SOCKET.toText();
    loopHandle = env.getLoop().openHandle(keepAliveReason);
    env.getLoop().setInfiniteWaitMessage(keepAliveReason, IoText.LIMIT_SOCKET.toText());
    card =
        agent
            .createJob(
                Card.Kind.IO,
                labelKey.withArguments(remoteAddress.port()),
                LocalizableText.ofLiteral("socket"),
                SourceSpan.NONE,
                () -> {})
            .moveTo(CardLocation.APIS);
    channel.startDelivery(agent, this);
  }

  /**
   * Starts connecting. {@code connectAttempt} passes the remote endpoint to a server and returns
   * whether one was listening; {@code callback} receives that result.
   */
  void startConnect(BooleanSupplier connectAttempt, Consumer<Boolean> callback) {
    connecting = true;
    latencyModel.simulateSyscall(IoText.CONNECTING.withArguments(remoteAddress.port()), card);
    boolean isAccepted = connectAttempt.getAsBoolean();
    Runnable afterConnect =
        () -> {
          connecting = false;
          updateLoopHandle();
          callback.accept(isAccepted);
        };
    postRequestJob(
        CardLocation.POLL,
        isAccepted ? "connect" : "error",
        afterConnect,
        (isAccepted ? IoText.CONNECTED : IoText.REFUSED).withArguments(remoteAddress.port()));
  }

  void setRef(boolean keepsLoopAlive) {
    loopHandle.setRef(keepsLoopAlive);
  }

  void setReading(boolean shouldRead) {
    reading = shouldRead;
    updateLoopHandle();
    scheduleReadIfReady();
  }

  /**
   * Sends {@code bytes}, and passes null or an error to {@code callback}: synchronously if they fit
   * in the kernel's buffers, otherwise in a poll phase. A closed peer is detected only after one
   * write.
   */
  void write(byte[] bytes, Consumer<@Nullable Errno> callback) {
    if (wroteAfterPeerClosed || endSegmentKind == TcpSegment.Kind.RESET) {
      callback.accept(Errno.EPIPE);
      return;
    }
    wroteAfterPeerClosed = !channel.isOpen();
    ByteBuffer unsentBytes = ByteBuffer.wrap(bytes);
    sendAcceptedBytes(unsentBytes);
    if (unsentBytes.hasRemaining()) {
      pendingWrite =
          new PendingWrite(
              unsentBytes, callback, env.getLoop().openHandle(IoText.ALIVE_SOCKET.toText()));
      agent
          .getStepRecorder()
          .recordStep(
              IoText.SOCKET_FULL.withArguments(
                  UnitConversions.formatCount(unsentBytes.remaining())),
              card);
      scheduleWriteIfReady();
    } else {
      callback.accept(null);
    }
  }

  private void sendAcceptedBytes(ByteBuffer unsentBytes) {
    int byteCount = sendBuffer.countAcceptedBytes(unsentBytes.remaining());
    if (byteCount > 0) {
      latencyModel.simulateSyscall(
          IoText.SENT.withArguments(UnitConversions.formatCount(byteCount)), card);
      sendBuffer.sendBytes(unsentBytes, byteCount);
    }
  }

  private void scheduleWriteIfReady() {
    if (pendingWrite != null
        && writeJob == null
        && (sendBuffer.isWritable() || !channel.isOpen())) {
      writeJob = socket.createJob("drain", this::handleWritable);
      watcher.enqueueJob(writeJob);
      agent.getStepRecorder().recordStep(IoText.SOCKET_WRITABLE.toText(), writeJob);
    }
  }

  private void handleWritable() {
    writeJob = null;
    if (!channel.isOpen()) {
      completePendingWrite(
          endSegmentKind == TcpSegment.Kind.RESET ? Errno.ECONNRESET : Errno.EPIPE);
    } else if (pendingWrite != null) {
      ByteBuffer unsentBytes = pendingWrite.unsentBytes();
      sendAcceptedBytes(unsentBytes);
      if (unsentBytes.hasRemaining()) {
        scheduleWriteIfReady();
      } else {
        completePendingWrite(null);
      }
    }
  }

  private void completePendingWrite(@Nullable Errno errno) {
    PendingWrite completedWrite = pendingWrite;
    pendingWrite = null;
    if (completedWrite != null) {
      completedWrite.handle().close();
      completedWrite.callback().accept(errno);
    }
  }

  /**
   * Implements {@code uv_shutdown}: adds a request to the pending queue, which sends the FIN when
   * it runs.
   */
  void shutdownWrite(Runnable callback) {
    Runnable sendFin =
        () -> {
          sentFin = true;
          channel.postMessage(agent, TcpSegment.FIN);
          callback.run();
        };
    postRequestJob(CardLocation.PENDING, "finish", sendFin, IoText.SHUTDOWN.toText());
  }

  /** Closes the handle. The kernel resets a connection that is closed with unread data. */
  void close(boolean sendReset, Runnable callback) {
    requestJobs.forEach(watcher::cancelJob);
    Stream.of(readJob, writeJob).filter(Objects::nonNull).forEach(watcher::cancelJob);
    readEnded = true;
    loopHandle.close();
    card.removeCard();
    Runnable afterClose =
        () -> {
          if (pendingWrite != null) {
            completePendingWrite(Errno.ECANCELED);
            env.getLoop().drainTicksAndMicrotasks();
          }
          callback.run();
        };
    postRequestJob(CardLocation.CLOSE, "close", afterClose, IoText.CLOSING.toText());
    channel.postMessage(
        agent, sendReset || !receiveBuffer.isEmpty() ? TcpSegment.RESET : TcpSegment.FIN);
    channel.close(agent);
  }

  @Override
  public void onMessage(TcpSegment segment) {
    if (segment.kind() == TcpSegment.Kind.DATA) {
      receiveBuffer.add(segment.bytes());
    } else if (segment.kind() == TcpSegment.Kind.WINDOW_UPDATE) {
      sendBuffer.releaseBytes(segment.readByteCount());
      scheduleWriteIfReady();
    } else if (endSegmentKind != TcpSegment.Kind.FIN) {
      endSegmentKind = segment.kind();
    }
    scheduleReadIfReady();
  }

  @Override
  public void onRemoteClosed() {
    scheduleWriteIfReady();
  }

  private void postRequestJob(
      CardLocation phase, String eventName, Runnable action, LocalizableText caption) {
    Job job = socket.createJob(eventName, action);
    requestJobs.add(job);
    if (phase == CardLocation.POLL) {
      watcher.enqueueJob(job);
    } else {
      env.getLoop().enqueueJob(phase, job);
    }
    agent.getStepRecorder().recordStep(caption, job);
  }

  private void scheduleReadIfReady() {
    boolean isReadable = !receiveBuffer.isEmpty() || endSegmentKind != null;
    if (isReadable && !readEnded && readJob == null && (reading || connecting)) {
      readJob =
          socket.createJob(
              !receiveBuffer.isEmpty()
                  ? "data"
                  : endSegmentKind == TcpSegment.Kind.FIN ? "end" : "error",
              this::handleReadable);
      watcher.enqueueJob(readJob);
      agent
          .getStepRecorder()
          .recordStep((receiveBuffer.isEmpty() ? IoText.ENDED : IoText.READABLE).toText(), readJob);
    }
  }

  /**
   * Implements {@code uv__read}. It stops after a short read, so EOF takes another loop iteration,
   * unless both directions are shut down, which epoll reports together with the data.
   */
  private void handleReadable() {
    readJob = null;
    boolean hadData = !receiveBuffer.isEmpty();
    boolean hungUp = sentFin && endSegmentKind != null;
    int readCount = 0;
    boolean wasShortRead = false;
    while (reading
        && !readEnded
        && !receiveBuffer.isEmpty()
        && !wasShortRead
        && readCount < MAX_READS_PER_POLL) {
      if (readCount++ > 0) {
        env.getLoop().drainTicksAndMicrotasks();
      }
      if (reading && !readEnded) {
        wasShortRead = readChunk() < MAX_READ_BYTES;
      }
    }
    if (reading
        && !readEnded
        && receiveBuffer.isEmpty()
        && endSegmentKind != null
        && (!wasShortRead || hungUp)) {
      if (hadData) {
        env.getLoop().drainTicksAndMicrotasks();
      }
      handleEof();
    }
    // Data that arrived during a callback may have been read by this job.
    if (readJob != null && receiveBuffer.isEmpty() && endSegmentKind == null) {
      watcher.cancelJob(readJob);
      readJob = null;
    }
    scheduleReadIfReady();
  }

  /** Passes the next chunk to the socket, and returns its length. */
  private int readChunk() {
    byte[] bytes = drainReceiveBuffer();
    channel.postMessage(agent, TcpSegment.ofWindowUpdate(bytes.length));

    socket.onDataReceived(bytes);
    return bytes.length;
  }

  private void handleEof() {
    if (!readEnded) {
      readEnded = true;
      if (readJob != null) {
        watcher.cancelJob(readJob);
      }
      updateLoopHandle();
      socket.onEndReceived(endSegmentKind == TcpSegment.Kind.RESET);
    }
  }

  private byte[] drainReceiveBuffer() {
    var bytes = new ByteArrayOutputStream();
    while (!receiveBuffer.isEmpty() && bytes.size() < MAX_READ_BYTES) {
      ByteBuffer firstBuffer = receiveBuffer.getFirst();
      var chunk = new byte[Math.min(firstBuffer.remaining(), MAX_READ_BYTES - bytes.size())];
      if (!firstBuffer.get(chunk).hasRemaining()) {
        receiveBuffer.remove();
      }
      bytes.writeBytes(chunk);
    }
    return bytes.toByteArray();
  }

  private void updateLoopHandle() {
    if (!readEnded && (reading || connecting)) {
      loopHandle.reopenHandle();
    } else {
      loopHandle.close();
    }
  }
}
