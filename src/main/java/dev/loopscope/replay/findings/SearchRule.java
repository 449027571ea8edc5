package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A stateless analysis that records variants of a run. */
interface SearchRule {
  /**
   * Like {@link Rule#findBugs}, with {@code recorder} for one recording at a time. It must not
   * block. Cancelling the returned future stops the search.
   */
  CompletableFuture<List<Finding>> searchForBugs(
      Replay replay, Function<RecordingRequest, CompletableFuture<Replay>> recorder);
}
