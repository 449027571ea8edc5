package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.IdentityHashMap;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Loads the images, frames and style sheets of a page. MODEL: the content of images and frames is
 * not read.
 */
final class SubresourceLoader {
  /** The time after which a new request has its listeners, which code may add after the URL. */
  private static final long LISTENER_CHECK_DELAY_NANOS = UnitConversions.NANOS_PER_MILLISECOND;

  private final ScriptBlockingStyleSheets blockingStyleSheets;
  private final GlobalScope window;
  private final DocumentReadiness readiness;
  private final IdentityHashMap<Element, SubresourceRequest> requestsByElement =
      new IdentityHashMap<>();

  SubresourceLoader(
      GlobalScope window,
      DocumentReadiness readiness,
      ScriptBlockingStyleSheets blockingStyleSheets) {
    this.window = window;
    this.readiness = readiness;
    this.blockingStyleSheets = blockingStyleSheets;
  }

  static boolean isStyleSheetLink(DomElement element) {
    return element.nameIs("link")
        && element.attr("rel").strip().equalsIgnoreCase("stylesheet")
        && !element.hasAttr("disabled");
  }

  boolean isLoading(DomElement element) {
    SubresourceRequest request = requestsByElement.get(element);
    return request != null && !request.hasResponse();
  }

  /** Returns the CSS of a {@code style} element, or of a {@code link} whose sheet has loaded. */
  String getStyleText(Element element) {
    SubresourceRequest request = requestsByElement.get(element);
    if (request == null) {
      return MarkupConverter.getTextContent(element);
    }
    return request.hasResponse() && isStyleSheetLink(request.element)
        ? ResourceFetcher.of(window).findSource(request.url).map(ScriptSource::text).orElse("")
        : "";
  }

  /** Starts loading the resource that {@code element} references, unless its URL is unchanged. */
  void loadIfNeeded(DomElement element) {
    if (element.nameIs("iframe")
        && element.attr("src").isEmpty()
        && element.dom.isConnected(element)) {
      // https://html.spec.whatwg.org/#process-the-iframe-attributes: about:blank loads
      // synchronously.
      window.getEventService().fireEvent(element.dom.toJsValue(element), "load");
    }
    startRequest(element, /* isPreloaded= */ false);
  }

  /** Starts loading for an {@code element} that the parser is about to insert. */
  void loadForParser(DomElement element, boolean isPreloaded) {
    SubresourceRequest request = startRequest(element, isPreloaded);
    if (request == null) {
      return;
    }
    boolean hasArrived =
        hasListener(request)
            ? ResourceFetcher.of(window)
                .resolveArrivalRace(List.of(request.download), /* isObserved= */ true)
            : request.download.getArrival().nanos() <= window.getAgent().getClock().getNanos();
    if (hasArrived) {
      request.receiveResponse();
      return;
    }
    if (hasListener(request)) {
      request.enableRaces();
    }
    if (ScriptBlockingStyleSheets.isBlockingLink(element)) {
      blockingStyleSheets.addRequest(request);
    }
  }

  private @Nullable SubresourceRequest startRequest(DomElement element, boolean isPreloaded) {

    if (!element.nameIs("img") && !element.nameIs("iframe") && !element.nameIs("link")) {
      return null;
    }
    String url = element.attr(element.nameIs("link") ? "href" : "src");
    SubresourceRequest previousRequest = requestsByElement.get(element);
    if (previousRequest != null && previousRequest.url.equals(url)) {
      applyStyleSheet(previousRequest);
      return null;
    }
    if (url.isEmpty() || (element.nameIs("link") && !isStyleSheetLink(element))) {
      return null;
    }
    Runnable releaseLoadDelay = readiness.delayLoadEventForResource();
    var request =
        new SubresourceRequest(
            element,
            url,
            ResourceFetcher.of(window).fetchResource(url, isPreloaded && !element.nameIs("iframe")),
            completedRequest -> onResponseReceived(completedRequest, releaseLoadDelay));
    requestsByElement.put(element, request);
    VirtualClock clock = window.getAgent().getClock();
    clock.scheduleAt(
        clock.getNanos() + LISTENER_CHECK_DELAY_NANOS,
        () -> {
          if (hasListener(request)) {
            request.enableRaces();
          }
        });
    return request;
  }

  private boolean hasListener(SubresourceRequest request) {
    EventService events = window.getEventService();
    return events.hasListenerOnPath(
        request.element.dom.toJsValue(request.element), events.createEvent(request.getEventType()));
  }

  private void applyStyleSheet(SubresourceRequest request) {
    DocumentContext dom = request.element.dom;
    if (request.element.nameIs("link") && dom.isConnected(request.element)) {
      dom.styleElements.add(request.element);
      dom.getStyleEngine().invalidateAll();
      dom.paintRecorder.invalidatePage();
    }
  }

  /** As in Chromium, a script that waited for a sheet is queued before the sheet's event. */
  private void onResponseReceived(SubresourceRequest request, Runnable releaseLoadDelay) {
    applyStyleSheet(request);
    blockingStyleSheets.onResponseReceived(request);
    DomElement element = request.element;
    EventService events = window.getEventService();
    JsValue target = element.dom.toJsValue(element);
    DomEvent event = events.createEvent(request.getEventType());
    Runnable completeRequest =
        () -> {
          if (request.equals(requestsByElement.get(element))) {
            events.fireEvent(target, event);
          }
          releaseLoadDelay.run();
        };
    Job task =
        hasListener(request)
            ? events.createDispatchTask(
                Card.Kind.NETWORK,
                LocalizableText.ofLiteral(
                    event.getType() + " · " + DocumentContext.getDisplayName(element)),
                target,
                List.of(event),
                completeRequest)
            : readiness.createResourceTask(completeRequest);
    window.loop().queueTask(TaskSource.DOM_MANIPULATION, task);
    window
        .getAgent()
        .getStepRecorder()
        .recordStep(
            (event.getType().equals("load") ? PageText.RESOURCE_LOAD : PageText.RESOURCE_ERROR)
                .withArguments(ConsoleApi.createExcerpt(request.url)),
            task);
  }
}
