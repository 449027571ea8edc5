package dev.loopscope.host.node.net;

import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ScheduledCallback;
import org.jspecify.annotations.Nullable;

/** The timer that implements {@code socket.setTimeout}. It does not keep the event loop alive. */
final class SocketIdleTimer {
  private final NodeEnvironment env;
  private final Runnable onTimeout;
  private @Nullable ScheduledCallback timer;
  private double timeoutMillis;

  SocketIdleTimer(NodeEnvironment env, Runnable onTimeout) {
    this.env = env;
    this.onTimeout = onTimeout;
  }

  /** Sets the timeout to {@code newTimeoutMillis} and restarts the timer; 0 disables it. */
  void setTimeout(double newTimeoutMillis) {
    timeoutMillis = newTimeoutMillis;
    restartTimer();
  }

  void restartTimer() {
    if (timer != null) {
      timer.clear();
      timer = null;
    }
    if (timeoutMillis > 0) {
      timer = env.setInternalTimeout("socket: timeout", timeoutMillis, onTimeout);
      timer.getHandle().setRef(false);
    }
  }
}
