package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#has-a-style-sheet-that-is-blocking-scripts */
final class ScriptBlockingStyleSheets {
  private final GlobalScope window;
  private final List<SubresourceRequest> requests = new ArrayList<>();
  private @Nullable Runnable blockedAction;

  ScriptBlockingStyleSheets(GlobalScope window) {
    this.window = window;
  }

  /**
   * Returns whether the {@code link} that the parser inserts blocks scripts until it has loaded.
   */
  static boolean isBlockingLink(DomElement link) {
    return SubresourceLoader.isStyleSheetLink(link)
        && link.dom.scrollController.getViewport().matchesMediaQueryList(link.attr("media"));
  }

  void addRequest(SubresourceRequest request) {
    requests.add(request);
  }

  boolean isLoading() {
    return !requests.isEmpty();
  }

  /** Returns whether a sheet in the head is loading, which also blocks rendering. */
  boolean isBlockingRendering() {
    return requests.stream().anyMatch(request -> request.element.parentNameIs("head"));
  }

  /**
   * Returns false if no sheet is loading. Otherwise returns true, and runs {@code action} as a
   * clock event when the last one has arrived.
   */
  boolean deferUntilLoaded(Runnable action) {
    if (requests.isEmpty()) {
      return false;
    }
    if (ResourceFetcher.of(window)
        .resolveArrivalRace(requests.stream().map(request -> request.download).toList())) {
      List.copyOf(requests).forEach(SubresourceRequest::receiveResponse);
      return false;
    }
    blockedAction = action;
    requests.getFirst().enableRaces();
    return true;
  }

  void onResponseReceived(SubresourceRequest request) {
    Runnable action = blockedAction;
    if (!requests.remove(request) || action == null) {
      return;
    }
    if (requests.isEmpty()) {
      blockedAction = null;
      action.run();
    } else {
      requests.getFirst().enableRaces();
    }
  }
}
