package dev.loopscope.host.common;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint of a message channel, used by both hosts. The two endpoints may belong to different
 * threads, and an endpoint can be transferred to another thread with its undelivered messages.
 *
 * @param <M> the message type, which must not reference objects of the sender's realm
 */
public final class ChannelEndpoint<M> {
  /** Receives messages. It may be called from a clock event, so it must not run guest code. */
  public interface Receiver<M> {
    void onMessage(M message);

    /** Called after the remote endpoint has closed and all of its messages have been delivered. */
    default void onRemoteClosed() {}
  }

  /** A message in transit. A null {@code message} signals that the sender has closed. */
  private record Envelope<M>(long sentNanos, @Nullable M message) {}

  private record Owner<M>(Agent agent, Receiver<M> receiver) {}

  private final Deque<Envelope<M>> pendingMessages = new ArrayDeque<>();
  private final ChannelEndpoint<M> remoteEndpoint;
  private @Nullable Owner<M> owner;
  private @Nullable ClockEvent deliveryEvent;
  private boolean closed;

  /** Creates a channel and one of its endpoints. */
  public ChannelEndpoint() {
    remoteEndpoint = new ChannelEndpoint<>(this);
  }

  private ChannelEndpoint(ChannelEndpoint<M> remoteEndpoint) {
    this.remoteEndpoint = remoteEndpoint;
  }

  public ChannelEndpoint<M> getRemoteEndpoint() {
    return remoteEndpoint;
  }

  /** Returns whether a message posted now can still be delivered. */
  public boolean isOpen() {
    return !closed && !remoteEndpoint.closed;
  }

  /**
   * Sends {@code message}. A started endpoint on the thread of {@code sender} receives it
   * synchronously.
   */
  public void postMessage(Agent sender, M message) {
    if (isOpen()) {
      remoteEndpoint.enqueueMessage(sender, message);
    }
  }

  /** Delivers pending and future messages to {@code receiver} on the calling thread. */
  public void startDelivery(Agent agent, Receiver<M> receiver) {
    stopDelivery();
    owner = new Owner<>(agent, receiver);
    deliverMessages(agent);
  }

  /**
   * Buffers messages, as before {@link #startDelivery}. Call this before transferring the endpoint.
   */
  public void stopDelivery() {
    owner = null;
    if (deliveryEvent != null) {
      deliveryEvent.cancel();
      deliveryEvent = null;
    }
  }

  public void close(Agent closingAgent) {
    if (isOpen()) {
      remoteEndpoint.enqueueMessage(closingAgent, null);
    }
    closed = true;
    stopDelivery();
  }

  private void enqueueMessage(Agent sender, @Nullable M message) {
    pendingMessages.add(new Envelope<>(sender.getClock().getNanos(), message));
    deliverMessages(sender);
  }

  /**
   * Delivers pending messages. Only the owner's thread may modify its cards, so a call from another
   * thread schedules a clock event on the owner's clock.
   */
  private void deliverMessages(Agent callingAgent) {
    while (owner != null && deliveryEvent == null && !pendingMessages.isEmpty()) {
      Agent agent = owner.agent();
      long sentNanos = pendingMessages.getFirst().sentNanos();
      if (agent != callingAgent || sentNanos > agent.getClock().getNanos()) {
        deliveryEvent =
            agent
                .getClock()
                .scheduleAt(
                    sentNanos,
                    () -> {
                      deliveryEvent = null;
                      deliverMessages(agent);
                    });
        return;
      }
      M message = pendingMessages.removeFirst().message();
      if (message == null) {
        owner.receiver().onRemoteClosed();
      } else {
        owner.receiver().onMessage(message);
      }
    }
  }
}
