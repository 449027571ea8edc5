package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import java.util.Deque;
import java.util.Map;
import java.util.Set;

/**
 * https://html.spec.whatwg.org/#custom-element-definition
 *
 * @param localName the tag name, which differs from {@code name} for a customized built-in element
 * @param callbacks the lifecycle callbacks that the prototype had at {@code define}, by name
 * @param constructionStack the elements that are being upgraded, innermost first
 */
record CustomElementDefinition(
    String name,
    String localName,
    JsValue constructor,
    Map<String, JsValue> callbacks,
    Set<String> observedAttributes,
    Deque<DomElement> constructionStack) {
  static final String CONNECTED = "connectedCallback";
  static final String DISCONNECTED = "disconnectedCallback";
  static final String ATTRIBUTE_CHANGED = "attributeChangedCallback";

  boolean isAutonomous() {
    return name.equals(localName);
  }
}
