package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A script that runs once it is fetched and is next in execution order. Until then, its card is in
 * the APIs pane.
 */
final class PendingScript {
  private final GlobalScope window;
  private final Download download;
  private final Job job;
  private @Nullable ClockEvent earlyArrivalEvent;
  private boolean wasQueued;
  private Runnable continuation = () -> {};
  private Runnable queuedAction = () -> {};

  /** Creates the script's job by passing its action to {@code jobFactory}. */
  PendingScript(
      GlobalScope window,
      Download download,
      Function<Runnable, Job> jobFactory,
      Runnable scriptAction) {
    this.window = window;
    this.download = download;
    this.job = jobFactory.apply(() -> executeAndContinue(scriptAction)).moveTo(CardLocation.APIS);
    if (!hasArrived()) {
      long arrivalNanos = download.getArrival().nanos();
      job.startCountdown(arrivalNanos);
      earlyArrivalEvent =
          window
              .getAgent()
              .getClock()
              .scheduleAt(arrivalNanos, () -> recordStep(PageText.SCRIPT_ARRIVED_EARLY));
    }
  }

  Job getJob() {
    return job;
  }

  /** Returns whether the script has had a task of its own. */
  boolean wasQueued() {
    return wasQueued;
  }

  private boolean hasArrived() {
    return download.getArrival().nanos() <= window.getAgent().getClock().getNanos();
  }

  /**
   * Runs the script and then {@code afterExecution}, once the script is fetched and {@code
   * styleSheets} have loaded: immediately if both hold, otherwise in a task.
   */
  void executeWhenUnblocked(ScriptBlockingStyleSheets styleSheets, Runnable afterExecution) {
    if (styleSheets.deferUntilLoaded(
        () -> queueWhenFetched(BrowserText.SHEETS_ARRIVED, afterExecution))) {
      recordStep(BrowserText.SHEETS_BLOCK_SCRIPT);
    } else {
      executeWhenFetched(afterExecution);
    }
  }

  /**
   * Runs the script and then {@code afterExecution}: immediately if it is fetched, otherwise in a
   * task when the fetch completes.
   */
  void executeWhenFetched(Runnable afterExecution) {
    if (ResourceFetcher.of(window).resolveArrivalRace(List.of(download))) {
      cancelEarlyArrival();
      window.loop().invokeCallback(job, PageText.SCRIPT_EXECUTES.toText());
      afterExecution.run();
    } else {
      queueWhenFetched(PageText.SCRIPT_ARRIVED, afterExecution);
    }
  }

  /**
   * Queues the script once it is fetched, and runs {@code afterExecution} in the same task. {@code
   * fetchedCaptionKey} is the caption if it is already fetched.
   */
  void queueWhenFetched(TextKey fetchedCaptionKey, Runnable afterExecution) {
    cancelEarlyArrival();
    continuation = afterExecution;
    if (hasArrived()) {
      queueJob(fetchedCaptionKey);
    } else {
      ResourceFetcher.of(window)
          .waitForDownload(download, job, () -> queueJob(PageText.SCRIPT_ARRIVED));
    }
  }

  /** Runs {@code action} when the script joins the task queue. */
  void setQueuedAction(Runnable action) {
    queuedAction = action;
  }

  /** Records the race of a script whose turn has come while its download may not have ended. */
  void resolveArrivalRace() {
    download.alignArrival(window.getAgent().getClock().getNanos());
    ResourceFetcher.of(window).resolveArrivalRace(List.of(download));
  }

  /** Queues an async script. Chromium takes one task to notice that a fetched module is ready. */
  void queueAsSoonAsPossible(Runnable afterExecution) {
    Runnable queueScript = () -> queueWhenFetched(PageText.SCRIPT_ARRIVED, afterExecution);
    if (hasArrived()) {
      window
          .loop()
          .queueTask(TaskSource.NETWORKING, window.getAgent().createUntracedJob(queueScript));
    } else {
      queueScript.run();
    }
  }

  /** Removes a script that has not been scheduled and will never run. */
  void discardScript() {
    cancelEarlyArrival();
    job.removeCard();
  }

  private void cancelEarlyArrival() {
    if (earlyArrivalEvent != null) {
      earlyArrivalEvent.cancel();
    }
  }

  private void queueJob(TextKey captionKey) {
    wasQueued = true;
    window.loop().queueTask(TaskSource.NETWORKING, job);
    recordStep(captionKey);
    queuedAction.run();
  }

  private void recordStep(TextKey captionKey) {
    window.getAgent().getStepRecorder().recordStep(captionKey.toText(), job);
  }

  private void executeAndContinue(Runnable scriptAction) {
    scriptAction.run();
    continuation.run();
  }
}
