package dev.loopscope.host.node.worker;

import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.trace.StepChange;
import java.util.List;

/**
 * An internal message between a worker and its parent, as opposed to a message posted by the
 * snippet.
 */
sealed interface WorkerStatusMessage {
  /** The worker is about to run its script. */
  record Online() implements WorkerStatusMessage {}

  /** Console entries. The worker sends no more until it receives {@link OutputAcknowledged}. */
  record Output(List<StepChange.OutputPrinted> entries, int messageId)
      implements WorkerStatusMessage {}

  /** An uncaught error, and its own properties, which a structured clone of the error omits. */
  record Failed(SerializedValue error, SerializedValue properties) implements WorkerStatusMessage {}

  /** The thread has exited. */
  record Exited(int exitCode) implements WorkerStatusMessage {}

  /**
   * Acknowledges an {@link Output}. This is the only message sent from the parent to the worker.
   */
  record OutputAcknowledged() implements WorkerStatusMessage {}
}
