package dev.loopscope.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.recorder.protocol.ErrorReport;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class InternalErrorsTest {
  @Test
  void logsStackTraceAndNamesLogFile() throws IOException {
    String marker = UUID.randomUUID().toString();
    RunResult result =
        InternalErrors.reportError(
            ErrorReport.of(new IllegalStateException(new ArithmeticException(marker))));

    assertThat(result.outcome().getId()).isEqualTo("internal-error");
    assertThat(TextLocalizer.ENGLISH.localizePlain(result.message()))
        .contains("ArithmeticException: " + marker, InternalErrors.LOG.getFile().toString());
    assertThat(Files.readString(InternalErrors.LOG.getFile()))
        .contains("Caused by: java.lang.ArithmeticException: " + marker);
  }
}
