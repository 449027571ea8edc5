package dev.loopscope.replay;

import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The mutable state of all threads and the page while steps are applied. */
final class SnapshotBuilder {
  private final HostType hostType;
  private final List<MutableThreadState> threads = new ArrayList<>();
  private @Nullable DomSnapshotNode page;
  private @Nullable DomSnapshotNode paintedPage;
  private int poolThreadCount;

  /**
   * Creates a builder that starts from {@code initialSnapshot}, or from the empty state if it is
   * null.
   */
  SnapshotBuilder(HostType hostType, @Nullable StepSnapshot initialSnapshot) {
    this.hostType = hostType;
    if (initialSnapshot != null) {
      initialSnapshot
          .threads()
          .forEach(threadSnapshot -> threads.add(new MutableThreadState(threadSnapshot)));
      page = initialSnapshot.page();
      paintedPage = initialSnapshot.paintedPage();
      poolThreadCount = initialSnapshot.poolThreadCount();
    }
  }

  MutableThreadState getOrCreateThread(int threadId) {
    while (threads.size() <= threadId) {
      threads.add(new MutableThreadState(ThreadSnapshot.createInitial(threads.size(), hostType)));
    }
    return threads.get(threadId);
  }

  /**
   * Applies {@code step}, passing each change to {@code changeObserver} immediately before applying
   * it.
   */
  void apply(TraceStep step, Consumer<StepChange> changeObserver) {
    MutableThreadState threadState = getOrCreateThread(step.threadId());
    for (StepChange change : step.changes()) {
      changeObserver.accept(change);
      switch (change) {
        case StepChange.PageChanged(var body) -> page = body;
        case StepChange.PagePainted() -> paintedPage = page;
        case StepChange.ThreadPoolSized(var threadCount) -> poolThreadCount = threadCount;
        default -> threadState.apply(change);
      }
    }
    threadState.updateTopFrameSpan(step.topFrameSpan());
  }

  StepSnapshot buildSnapshot(int stepIndex, TraceStep step) {
    return new StepSnapshot(
        stepIndex,
        step,
        threads.stream().map(MutableThreadState::toSnapshot).toList(),
        page,
        paintedPage,
        poolThreadCount);
  }
}
