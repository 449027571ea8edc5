package dev.loopscope.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AtomicFileTest {
  private final AtomicInteger attemptCount = new AtomicInteger();

  private void failFirstAttempts(int failureCount) throws IOException {
    if (attemptCount.incrementAndGet() <= failureCount) {
      throw new AccessDeniedException("settings.properties");
    }
  }

  @Test
  void retriesMoveWhileFileIsInUse() throws IOException {
    AtomicFile.retryWhileFileIsInUse(() -> failFirstAttempts(2));
    assertThat(attemptCount).hasValue(3);
  }

  @Test
  void reportsFailureAfterLastAttempt() {
    assertThatThrownBy(() -> AtomicFile.retryWhileFileIsInUse(() -> failFirstAttempts(100)))
        .isInstanceOf(AccessDeniedException.class);
    assertThat(attemptCount).hasValue(AtomicFile.MAX_MOVE_ATTEMPTS);
  }
}
