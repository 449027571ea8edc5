package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.function.Consumer;

/**
 * The request of an image, a frame or a style sheet. It has a card and races only once something
 * depends on its arrival, so that unobserved resources add no races.
 */
final class SubresourceRequest {
  final DomElement element;
  final String url;
  final Download download;
  private final Consumer<SubresourceRequest> responseHandler;
  private Runnable cancelWait;
  private boolean hasCard;
  private boolean hasResponse;

  SubresourceRequest(
      DomElement element,
      String url,
      Download download,
      Consumer<SubresourceRequest> responseHandler) {
    this.element = element;
    this.url = url;
    this.download = download;
    this.responseHandler = responseHandler;
    VirtualClock clock = element.dom.agent.getClock();
    cancelWait =
        clock.scheduleAt(
                Math.max(clock.getNanos(), download.getArrival().nanos()), this::receiveResponse)
            ::cancel;
  }

  boolean hasResponse() {
    return hasResponse;
  }

  String getEventType() {
    // A frame displays the error page of a failed request, and fires load.
    return download.findFailedUrl().isPresent() && !element.nameIs("iframe") ? "error" : "load";
  }

  /** Displays the pending request as a card, whose arrival races with other work. */
  void enableRaces() {
    if (hasCard || hasResponse) {
      return;
    }
    hasCard = true;
    cancelWait.run();
    Agent agent = element.dom.agent;
    Job card =
        agent.createJob(
            Card.Kind.NETWORK,
            BrowserText.CARD_IMPORT.withArguments(ConsoleApi.createExcerpt(url)),
            LocalizableText.ofLiteral("<" + element.normalName() + ">"),
            SourceSpan.NONE,
            () -> {});
    Runnable cancelDownloadWait =
        ResourceFetcher.of(element.dom.page.getWindow())
            .waitForDownload(download, card, this::receiveResponse);
    cancelWait =
        () -> {
          cancelDownloadWait.run();
          card.removeCard();
        };
    agent.getStepRecorder().recordStep(BrowserText.RESOURCE_LOADING.toText(), card);
  }

  void receiveResponse() {
    cancelWait.run();
    hasResponse = true;
    responseHandler.accept(this);
  }
}
