package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.core.GlobalScope;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Installs the DOM globals of a window. They create the document only on first use. */
record PageGlobals(PageLoader page, GlobalScope window) {
  void installGlobals() {
    JsValue global = window.getGlobalObject();
    global
        .defineLazyProperty(
            "document", () -> page.getOrCreateDom().toJsValue(page.getOrCreateDom().document))
        .setReadOnly("document")
        .setNonConfigurable("document");
    DomInterfaceDefinition.getNames()
        .forEach(
            name ->
                global.defineLazyProperty(
                    name, () -> page.getOrCreateDom().interfaces.getNodeInterface(name)));
    for (String name : List.of("NodeList", "HTMLCollection", "DOMTokenList", "NamedNodeMap")) {
      global.defineLazyProperty(
          name, () -> DomCollectionApi.getInterfaceObject(page.getOrCreateDom(), name));
    }
    for (String name : DomDataObject.ATTRIBUTES_BY_INTERFACE.keySet()) {
      global.defineLazyProperty(
          name, () -> DomDataObject.getInterfaceObject(page.getOrCreateDom(), name));
    }
    for (String name : List.of("DOMRect", "DOMRectReadOnly")) {
      global.defineLazyProperty(
          name, () -> DomRectApi.getInterfaceObject(page.getOrCreateDom(), name));
    }
    global
        .defineLazyProperty("Attr", () -> AttrApi.getInterfaceObject(page.getOrCreateDom()))
        .defineLazyProperty(
            "DOMStringMap", () -> DomStringMapApi.getInterfaceObject(page.getOrCreateDom()))
        .defineLazyProperty(
            "MediaQueryList",
            () -> page.getOrCreateDom().scrollController.getMediaQueryListInterface())
        .defineLazyProperty(
            "CSSStyleDeclaration", () -> StyleApi.getInterfaceObject(page.getOrCreateDom()))
        .defineLazyProperty(
            "MutationObserver",
            () -> page.getOrCreateDom().mutationObservers.createInterfaceObject())
        .defineLazyProperty(
            "ResizeObserver",
            () -> new ResizeObserverApi(page.getOrCreateDom()).createInterfaceObject())
        .defineLazyProperty(
            "IntersectionObserver",
            () -> new IntersectionObserverApi(page.getOrCreateDom()).createInterfaceObject())
        .defineLazyProperty(
            "customElements",
            () -> new CustomElementRegistry(page.getOrCreateDom()).createWrapper())
        .setReadOnly("customElements")
        .defineLazyProperty(
            "CustomElementRegistry",
            () -> window.realm().getIntrinsic("customElements").get("constructor"))
        .defineLazyProperty(
            "Animation", () -> new AnimationApi(page.getOrCreateDom()).getAnimationInterface())
        .defineLazyProperty(
            "KeyframeEffect", () -> new AnimationApi(page.getOrCreateDom()).getEffectInterface())
        .defineLazyProperty(
            "Image",
            () ->
                createLegacyFactoryFunction(
                    "Image", "img", (image, call) -> setAttributes(image, call, "width", "height")))
        .defineLazyProperty(
            "Option",
            () ->
                createLegacyFactoryFunction(
                    "Option",
                    "option",
                    (option, call) ->
                        setAttributes(
                            option.appendChildren(
                                MarkupConverter.createTextNodes(
                                    ArgumentConverters.toOptionalString(call.getArgument(0), ""))),
                            call,
                            "",
                            "value")));
    EventHandlerAttributes.defineOnWindow(window.realm());
    new TrustedTypesApi(window.realm()).installApi();
    installViewportApis();
  }

  private void installViewportApis() {
    defineReplaceableProperty(
        scrollController -> scrollController.getViewport().width(), "innerWidth", "outerWidth");
    defineReplaceableProperty(
        scrollController -> scrollController.getViewport().height(), "innerHeight", "outerHeight");
    defineReplaceableProperty(ScrollController::getScrollX, "scrollX", "pageXOffset");
    defineReplaceableProperty(ScrollController::getScrollY, "scrollY", "pageYOffset");
    for (String name : List.of("scroll", "scrollTo", "scrollBy")) {
      window.defineFunction(
          name,
          HostFunctionBody.ofVoid(
              call ->
                  new GeometryApi(page.getOrCreateDom())
                      .scrollElement(
                          page.getOrCreateDom().scrollController.getScrollingElement(),
                          call,
                          name)));
    }
    window.defineFunction(
        "matchMedia",
        call -> page.getOrCreateDom().scrollController.matchMedia(call.getArgument(0).asString()));
    window.defineFunction(
        "getComputedStyle", call -> StyleApi.getComputedStyle(page.getOrCreateDom(), call));
  }

  /**
   * Defines a numeric global for each of {@code names} that a snippet can overwrite, like Web IDL's
   * {@code [Replaceable]}.
   */
  private void defineReplaceableProperty(
      Function<ScrollController, Number> getter, String... names) {
    JsValue global = window.getGlobalObject();
    for (String name : names) {
      global.defineAccessor(
          name,
          call -> getter.apply(page.getOrCreateDom().scrollController),
          call -> global.defineProperty(name, call.getArgument(0)));
    }
  }

  private JsValue createLegacyFactoryFunction(
      String name, String tagName, BiConsumer<DomElement, HostCall> initializer) {
    DocumentContext dom = page.getOrCreateDom();
    return dom.realm
        .getValues()
        .createConstructor(
            name,
            dom.realm.getValues().createObject(),
            call -> {
              DomElement element = dom.createElement(tagName);
              initializer.accept(element, call);
              return dom.toJsValue(element);
            })
        .defineProperty(
            "prototype",
            dom.interfaces.getInterfaceObject(dom.createElement(tagName)).get("prototype"));
  }

  /**
   * Sets each argument of {@code call} as the attribute at the same index of {@code
   * attributeNames}, skipping empty names.
   */
  private static void setAttributes(
      org.jsoup.nodes.Element element, HostCall call, String... attributeNames) {
    for (int i = 0; i < Math.min(call.getArgumentCount(), attributeNames.length); i++) {
      if (!attributeNames[i].isEmpty()) {
        element.attributes().put(attributeNames[i], call.getArgument(i).asString());
      }
    }
  }
}
