package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.events.EventService;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Range;
import org.jspecify.annotations.Nullable;

/** {@code on…} properties and attributes: https://html.spec.whatwg.org/#event-handlers */
final class EventHandlerAttributes {
  private static final Set<String> ELEMENT_EVENT_TYPES =
      Set.of(
          ("click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout"
                  + " mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout"
                  + " pointerenter pointerleave wheel keydown keypress keyup beforeinput input change"
                  + " submit reset invalid focus blur scroll scrollend resize load error transitionend"
                  + " transitionrun transitionstart transitioncancel animationend animationstart"
                  + " toggle")
              .split(" ", -1));

  /** The event types whose handlers on {@code body} are forwarded to the window. */
  private static final Set<String> WINDOW_REFLECTING_EVENT_TYPES =
      Set.of("load", "error", "resize", "scroll", "focus", "blur", "pageshow");

  private EventHandlerAttributes() {}

  /** Defines the handler properties that a window has and a worker's global scope does not. */
  static void defineOnWindow(Realm realm) {
    EventService.of(realm)
        .defineHandlerAttributes(
            realm.getGlobalObject(),
            Stream.concat(ELEMENT_EVENT_TYPES.stream(), Stream.of("pageshow"))
                .filter(type -> !type.equals("error"))
                .toArray(String[]::new));
  }

  static void defineOnPrototype(DocumentContext dom, JsValue prototype) {
    dom.events.defineHandlerAttributes(prototype, ELEMENT_EVENT_TYPES.toArray(String[]::new));
    InlineHandlerScopes.defineUnscopables(dom.realm, prototype);
  }

  static void defineOnBody(DomMemberBuilder<DomElement> builder) {
    EventService events = builder.dom().events;
    JsValue window = builder.dom().realm.getGlobalObject();
    for (String type : WINDOW_REFLECTING_EVENT_TYPES) {
      builder.addAccessor(
          "on" + type,
          self -> events.getHandler(window, type),
          (self, value) -> events.setHandler(window, type, value));
    }
  }

  /**
   * Compiles the handler attributes of a new {@code element}, with their source spans if they occur
   * in the snippet.
   */
  static void compileCopiedHandlers(DomElement element, Element sourceElement) {
    for (Attribute attribute : sourceElement.attributes()) {
      if (isHandlerAttribute(attribute.getKey())) {
        Range valueRange = attribute.sourceRange().valueRange();
        Snippet snippet = element.dom.page.getSnippet();
        boolean isInSnippet =
            valueRange.isTracked()
                && snippet.source().startsWith(attribute.getValue(), valueRange.startPos());
        setHandler(
            element,
            attribute.getKey(),
            isInSnippet
                ? ScriptSource.ofSnippetRange(
                    snippet.getFileName(),
                    snippet.source(),
                    valueRange.startPos(),
                    valueRange.endPos())
                : ScriptSource.ofGenerated(attribute.getKey(), attribute.getValue()));
      }
    }
  }

  static void onAttributeChanged(DomElement element, String name, @Nullable String value) {
    if (isHandlerAttribute(name)) {
      setHandler(element, name, value == null ? null : ScriptSource.ofGenerated(name, value));
    }
  }

  private static boolean isHandlerAttribute(String attributeName) {
    return attributeName.startsWith("on")
        && (ELEMENT_EVENT_TYPES.contains(attributeName.substring(2))
            || WINDOW_REFLECTING_EVENT_TYPES.contains(attributeName.substring(2)));
  }

  /** Sets a handler, or clears it if {@code code} is null. */
  private static void setHandler(
      DomElement element, String attributeName, @Nullable ScriptSource code) {
    DocumentContext dom = element.dom;
    String type = attributeName.substring(2);
    boolean isOnWindow = element.nameIs("body") && WINDOW_REFLECTING_EVENT_TYPES.contains(type);
    List<JsValue> scopes = isOnWindow ? List.of() : InlineHandlerScopes.createScopes(element);
    dom.events.setHandler(
        isOnWindow ? dom.realm.getGlobalObject() : dom.toJsValue(element),
        type,
        code == null
            ? dom.realm.getValues().getNull()
            : compileHandler(dom, attributeName, code, scopes));
  }

  /**
   * Compiles {@code code}. As in a browser, a syntax error is thrown only when the handler is
   * called.
   */
  private static JsValue compileHandler(
      DocumentContext dom, String attributeName, ScriptSource code, List<JsValue> scopes) {
    try {
      return dom.realm.getProgramParser().compileCallback(code, List.of("event"), scopes);
    } catch (ScriptSyntaxException syntaxError) {
      dom.page.deferSyntaxError(syntaxError);
      return dom.realm
          .getValues()
          .createFunction(
              attributeName,
              call -> {
                throw dom.realm
                    .getErrorHandler()
                    .createException("SyntaxError", syntaxError.getMessage());
              });
    }
  }
}
