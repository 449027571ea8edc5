package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.StructuredClone;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The session history entries of one document: https://html.spec.whatwg.org/#the-history-interface
 */
public final class SessionHistory {
  /** MODEL: a history traversal involves another process, so a zero-delay timer runs first. */
  private static final Latency TRAVERSAL_LATENCY = Latency.ofRange(5, 2, 50, SessionHistory.class);

  private final GlobalScope scope;
  private final Realm realm;
  private final List<HistoryEntry> entries = new ArrayList<>();
  private int currentIndex;
  private JsValue state;

  private @Nullable ViewportScroller viewportScroller;

  /** For each entry that was left, the action that restores its scroll position. */
  private final Map<Integer, Runnable> scrollRestorersByIndex = new HashMap<>();

  /** The scrolling of the document, whose package depends on this one. */
  public interface ViewportScroller {
    void scrollToFragment(String encodedFragment);

    /** Returns an action that restores the current scroll position. */
    Runnable saveScrollPosition();
  }

  private record HistoryEntry(String url, @Nullable SerializedValue serializedState) {}

  private SessionHistory(GlobalScope scope) {
    this.scope = scope;
    realm = scope.realm();
    state = realm.getValues().getNull();
    entries.add(new HistoryEntry(SimulatedOrigin.BASE_URL, null));
  }

  public static SessionHistory of(GlobalScope windowScope) {
    return windowScope
        .realm()
        .getServices()
        .getOrCreate(SessionHistory.class, unused -> new SessionHistory(windowScope));
  }

  public void setViewportScroller(ViewportScroller viewportScroller) {
    this.viewportScroller = viewportScroller;
  }

  /** Returns the document's current URL. */
  public String getCurrentUrl() {
    return entries.get(currentIndex).url;
  }

  /** Creates the {@code window.history} object. */
  JsValue createJsObject() {
    return HostInterface.define(realm, "History")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("length", call -> entries.size())
                    .defineGetter("state", call -> state)
                    .set("scrollRestoration", "auto")
                    .defineVoidMethod(
                        "history.pushState", call -> pushOrReplaceState(call, "pushState"))
                    .defineVoidMethod(
                        "history.replaceState", call -> pushOrReplaceState(call, "replaceState"))
                    .defineVoidMethod("history.back", call -> scheduleTraversal("back()", -1))
                    .defineVoidMethod("history.forward", call -> scheduleTraversal("forward()", 1))
                    .defineVoidMethod(
                        "history.go",
                        call -> scheduleTraversal("go()", call.getArgument(0).asInt32())))
        .buildInstance();
  }

  private Optional<String> resolveUrl(String url) {
    return UrlRecord.parse(url, SimulatedOrigin.parseUrl(getCurrentUrl()).orElseThrow())
        .map(UrlRecord::getHref);
  }

  private void pushOrReplaceState(HostCall call, String methodName) {

    String errorPrefix = ErrorPrefixes.formatForMethod(methodName, "History");
    SerializedValue serializedState =
        StructuredClone.serializeValue(call.getArgument(0), realm.toJsValue(null), errorPrefix);
    String urlArgument = call.getArgument(2).isNullish() ? "" : call.getArgument(2).asString();
    String url =
        urlArgument.isEmpty() ? getCurrentUrl() : resolveUrl(urlArgument).orElse(urlArgument);
    if (!url.startsWith(SimulatedOrigin.BASE_URL)) {
      throw scope.createDomException(
          "SecurityError",
          errorPrefix
              + "A history state object with URL '%s' cannot be created in a document with origin '%s' and URL '%s'."
                  .formatted(url, SimulatedOrigin.ORIGIN, getCurrentUrl()));
    }
    addEntry(new HistoryEntry(url, serializedState), methodName.equals("replaceState"));
    scope.getAgent().getStepRecorder().recordStep(BrowserText.HISTORY_STATE.withArguments(url));
  }

  private void addEntry(HistoryEntry entry, boolean replacesCurrent) {
    if (replacesCurrent) {
      entries.set(currentIndex, entry);
    } else {
      entries.subList(currentIndex + 1, entries.size()).clear();
      entries.add(entry);
    }
    activateEntry(replacesCurrent ? currentIndex : currentIndex + 1);
  }

  private void activateEntry(int entryIndex) {
    if (viewportScroller != null) {
      scrollRestorersByIndex.put(currentIndex, viewportScroller.saveScrollPosition());
    }
    currentIndex = entryIndex;
    SerializedValue serializedState = entries.get(currentIndex).serializedState;
    state =
        serializedState == null
            ? realm.getValues().getNull()
            : serializedState.deserializeValue(realm);
  }

  /**
   * Implements the {@code location.hash} setter. Before the document has loaded, it replaces the
   * current entry. Returns false if the URL already has {@code fragment}.
   */
  public boolean navigateToFragment(String fragment) {
    String oldUrl = getCurrentUrl();
    String newUrl = resolveUrl(fragment.startsWith("#") ? fragment : "#" + fragment).orElse(oldUrl);
    if (getFragment(newUrl).equals(getFragment(oldUrl))) {
      return false;
    }
    boolean isDocumentLoaded =
        realm.getIntrinsic("document").get("readyState").asString().equals("complete");
    addEntry(new HistoryEntry(newUrl, null), !isDocumentLoaded);
    fireNavigationEvents(oldUrl);
    if (viewportScroller != null) {
      viewportScroller.scrollToFragment(getFragment(newUrl));
    }
    return true;
  }

  private static String getFragment(String url) {
    return url.replaceFirst("^[^#]*#?", "");
  }

  private void scheduleTraversal(String methodName, int delta) {
    if (delta == 0) {
      throw scope.getAgent().abortAsUnsupported("history.go(0)");
    }
    if (hasEntry(delta)) {
      Job task =
          scope
              .getAgent()
              .createJob(
                  Card.Kind.TASK,
                  LocalizableText.ofLiteral("history." + methodName),
                  LocalizableText.ofLiteral("history"),
                  SourceSpan.NONE,
                  () -> traverseByDelta(delta));
      scope
          .loop()
          .queueTaskAfter(
              TaskSource.NAVIGATION_AND_TRAVERSAL,
              TRAVERSAL_LATENCY,
              task,
              BrowserText.HISTORY_ARRIVED.toText());
      scope.getAgent().getStepRecorder().recordStep(BrowserText.HISTORY_GO.toText(), task);
    }
  }

  private boolean hasEntry(int delta) {
    return delta >= -currentIndex && delta < entries.size() - currentIndex;
  }

  private void traverseByDelta(int delta) {
    if (hasEntry(delta)) {
      String oldUrl = getCurrentUrl();
      activateEntry(currentIndex + delta);
      Runnable restoreScrollPosition = scrollRestorersByIndex.get(currentIndex);
      fireNavigationEvents(oldUrl);
      if (restoreScrollPosition != null
          && !realm.getIntrinsic("history").get("scrollRestoration").asString().equals("manual")) {
        restoreScrollPosition.run();
      }
    }
  }

  /** Fires {@code popstate} synchronously and queues a task for {@code hashchange}. */
  private void fireNavigationEvents(String oldUrl) {
    EventService eventService = scope.getEventService();
    String newUrl = getCurrentUrl();
    DomEvent hashChangeEvent =
        eventService
            .createEvent(EventInterface.HASH_CHANGE, "hashchange")
            .withAttribute("oldURL", oldUrl)
            .withAttribute("newURL", newUrl);
    eventService.fireEvent(
        scope.getGlobalObject(),
        eventService
            .createEvent(EventInterface.POP_STATE, "popstate")
            .withAttribute("state", state));
    boolean equalsExcludingFragment = oldUrl.split("#", -1)[0].equals(newUrl.split("#", -1)[0]);
    if (equalsExcludingFragment && !getFragment(oldUrl).equals(getFragment(newUrl))) {
      Job task =
          eventService.createDispatchTask(
              Card.Kind.TASK,
              LocalizableText.ofLiteral("hashchange"),
              scope.getGlobalObject(),
              hashChangeEvent);
      scope.loop().queueTask(TaskSource.DOM_MANIPULATION, task);
      scope.getAgent().getStepRecorder().recordStep(BrowserText.HISTORY_HASH.toText(), task);
    }
  }
}
