package dev.loopscope.host.browser.dom;

import static dev.loopscope.host.browser.dom.CustomElementDefinition.ATTRIBUTE_CHANGED;
import static dev.loopscope.host.browser.dom.CustomElementDefinition.CONNECTED;
import static dev.loopscope.host.browser.dom.CustomElementDefinition.DISCONNECTED;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.ComponentText;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** {@code customElements}: https://html.spec.whatwg.org/#custom-elements-api */
final class CustomElementRegistry {
  private static final Pattern NAME = Pattern.compile("(?=.*-)[a-z][^A-Z\\s/>\\x00]*");
  private static final Set<String> RESERVED_NAMES =
      Set.of(
          "annotation-xml",
          "color-profile",
          "font-face",
          "font-face-src",
          "font-face-uri",
          "font-face-format",
          "font-face-name",
          "missing-glyph");

  private final DocumentContext dom;
  private final Map<String, CustomElementDefinition> definitions;
  private final Map<String, PromiseCapability> pendingPromises = new HashMap<>();

  CustomElementRegistry(DocumentContext dom) {
    this.dom = dom;
    definitions = dom.customElements.definitions;
  }

  static boolean isValidName(String name) {
    return NAME.matcher(name).matches() && !RESERVED_NAMES.contains(name);
  }

  JsValue createWrapper() {
    return HostInterface.define(dom.realm, "CustomElementRegistry")
        .addMembers(
            prototype ->
                prototype
                    .defineVoidMethod("customElements.define", this::defineElement)
                    .defineMethod(
                        "customElements.get",
                        call -> findConstructor(call.getArgument(0).asString()))
                    .defineMethod("customElements.getName", this::getName)
                    .defineMethod("customElements.whenDefined", this::waitForDefinition)
                    .defineVoidMethod(
                        "customElements.upgrade",
                        call ->
                            dom.customElements.upgradeTree(
                                dom.requireNodeArgument(
                                    call, 0, Node.class, "CustomElementRegistry.upgrade"))))
        .buildInstance();
  }

  private @Nullable JsValue findConstructor(String name) {
    CustomElementDefinition definition = definitions.get(name);
    return definition == null ? null : definition.constructor();
  }

  private JsValue getName(HostCall call) {
    CustomElementDefinition definition = dom.customElements.findByConstructor(call.getArgument(0));
    return dom.toJsValue(definition == null ? null : definition.name());
  }

  private JsValue waitForDefinition(HostCall call) {
    String name = call.getArgument(0).asString();
    if (isValidName(name) && !definitions.containsKey(name)) {
      return pendingPromises
          .computeIfAbsent(name, unused -> dom.realm.getValues().createPromiseCapability())
          .promise();
    }
    return PromiseCapability.runRejectingOnThrow(
        dom.realm,
        capability -> {
          validateName(name, "whenDefined");
          capability.resolve(findConstructor(name));
        });
  }

  private void validateName(String name, String methodName) {
    if (!isValidName(name)) {
      throw dom.createDomException(
          "SyntaxError",
          "CustomElementRegistry." + methodName,
          "\"" + name + "\" is not a valid custom element name");
    }
  }

  // https://html.spec.whatwg.org/#dom-customelementregistry-define
  private void defineElement(HostCall call) {
    String name = call.getArgument(0).asString();
    JsValue constructor = call.getArgument(1);
    if (!constructor.isFunction()) {
      throw call.createTypeError("parameter 2 is not of type 'Function'.");
    }
    JsValue prototype = constructor.get("prototype");
    if (!prototype.isObject()) {
      throw call.createTypeError("constructor argument is not a constructor");
    }
    validateName(name, "define");
    if (definitions.containsKey(name)
        || dom.customElements.findByConstructor(constructor) != null) {
      throw dom.createDomException(
          "NotSupportedError",
          "CustomElementRegistry.define",
          (definitions.containsKey(name) ? "the name \"" + name + "\"" : "this constructor")
              + " has already been used with this registry");
    }
    var callbacks = new HashMap<String, JsValue>();
    for (String callbackName : List.of(CONNECTED, DISCONNECTED, ATTRIBUTE_CHANGED)) {
      JsValue callback = prototype.get(callbackName);
      if (callback.isFunction()) {
        callbacks.put(callbackName, callback);
      }
    }
    var observedAttributes = new HashSet<String>();
    JsValue attributeNames =
        callbacks.containsKey(ATTRIBUTE_CHANGED) ? constructor.get("observedAttributes") : null;
    if (attributeNames != null && !attributeNames.isUndefined()) {
      ArgumentConverters.iterableToList(attributeNames)
          .forEach(attributeName -> observedAttributes.add(attributeName.asString()));
    }
    if (constructor.get("formAssociated").isTruthy()) {
      throw dom.agent.abortAsUnsupported("formAssociated");
    }
    String localName =
        ArgumentConverters.toOptionalString(call.getArgument(2).get("extends"), name);
    definitions.put(
        name,
        new CustomElementDefinition(
            name, localName, constructor, callbacks, observedAttributes, new ArrayDeque<>()));
    dom.agent.getStepRecorder().recordStep(ComponentText.DEFINED.withArguments(name));
    PromiseCapability pendingPromise = pendingPromises.remove(name);
    if (pendingPromise != null) {
      pendingPromise.resolve(constructor);
    }
    dom.customElements.upgradeTree(dom.document);
  }
}
