package dev.loopscope.host.fetch;

import dev.loopscope.engine.JsValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a response whose headers were received before the body was complete. */
public final class PendingResponseBody {
  @Nullable JsValue failure;

  /** Whether a clone of the response also reads this body. */
  boolean isShared;

  private final Runnable closeConnection;
  private final List<Runnable> progressCallbacks = new ArrayList<>();
  private byte[] buffer = new byte[0];
  private int length;
  private boolean isComplete;

  public PendingResponseBody(Runnable closeConnection) {
    this.closeConnection = closeConnection;
  }

  public void appendBytes(byte[] bytes) {
    if (length + bytes.length > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(length + bytes.length, 2 * length));
    }
    System.arraycopy(bytes, 0, buffer, length, bytes.length);
    length += bytes.length;
    runProgressCallbacks();
  }

  /**
   * Ends the body, with {@code error} if the download failed. Only the first call has an effect.
   */
  public void completeDownload(@Nullable JsValue error) {
    if (!isComplete) {
      isComplete = true;
      failure = error;
      runProgressCallbacks();
    }
  }

  void abortDownload(JsValue reason) {
    if (!isComplete) {
      completeDownload(reason);
      closeConnection.run();
    }
  }

  private void runProgressCallbacks() {
    List<Runnable> callbacks = List.copyOf(progressCallbacks);
    progressCallbacks.clear();
    callbacks.forEach(Runnable::run);
  }

  /** Runs {@code action} once there is a byte at {@code offset} or the body has ended. */
  void runWhenReadable(int offset, Runnable action) {
    if (isComplete || offset < length) {
      action.run();
    } else {
      progressCallbacks.add(() -> runWhenReadable(offset, action));
    }
  }

  void runOnCompletion(Runnable action) {
    runWhenReadable(Integer.MAX_VALUE, action);
  }

  byte[] copyBytesFrom(int offset) {
    return Arrays.copyOfRange(buffer, offset, length);
  }

  /** Returns the received bytes, or throws {@code failure} if the download failed. */
  byte[] getBytes() {
    if (failure != null) {
      throw failure.toException();
    }
    return copyBytesFrom(0);
  }
}
