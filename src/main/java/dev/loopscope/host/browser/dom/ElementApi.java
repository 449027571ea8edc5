package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.host.browser.css.SelectorList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#interface-element and https://html.spec.whatwg.org/#htmlelement */
record ElementApi(DocumentContext dom) {
  private static final Pattern ATTRIBUTE_NAME = Pattern.compile("[^\\s/=>\\x00]+");

  void defineElement(DomMemberBuilder<DomElement> builder) {
    var mixins = new NodeMixinApi(dom);
    mixins.defineParentNodeMembers(builder, "Element");
    mixins.defineCollectionMethods(builder);
    mixins.defineChildNodeMembers(builder, "Element");
    builder
        .addGetter("tagName", NodeApi::getNodeName)
        .addGetter("localName", Element::tagName)
        .addGetter("namespaceURI", self -> self.tag().namespace())
        .addSameObjectGetter("classList", self -> new DomTokenListApi(self).createWrapper())
        .addMethod(
            "matches",
            (self, call) ->
                dom.elementFinder
                    .compileSelector(call.getArgument(0).asString(), "Element.matches")
                    .matchesElement(self, self))
        .addMethod("closest", this::findClosestAncestor);
    defineAttributeMembers(builder);
    defineMarkupMembers(builder, mixins);
    new GeometryApi(dom).defineOnElement(builder);
    new ShadowRootApi(dom).defineOnElement(builder);
    new AnimationApi(dom).defineOnElement(builder);
  }

  void defineHtmlOrSvgElement(DomMemberBuilder<DomElement> builder) {
    EventHandlerAttributes.defineOnPrototype(dom, builder.prototype());
    builder
        .addSameObjectGetter("dataset", self -> new DomStringMapApi(self).createWrapper())
        .addStringAccessor(
            "style",
            self ->
                dom.getOrCreatePeer(self)
                    .getOrCreateSameObject("style", new StyleApi(self, false)::createWrapper),
            (self, text) -> new StyleApi(self, false).setCssText(text))
        .addVoidMethod("focus", (self, call) -> dom.focusController.requestFocus(self))
        .addVoidMethod("blur", (self, call) -> dom.focusController.releaseFocus(self));
  }

  void defineHtmlElement(DomMemberBuilder<DomElement> builder) {
    defineHtmlOrSvgElement(builder);
    builder
        .addStringAccessor(
            "innerText",
            MarkupConverter::getRenderedText,
            (self, text) ->
                dom.mutator.replaceChildren(
                    self,
                    MarkupConverter.parseFragment(
                        dom, MarkupConverter.escapeHtml(text).replace("\n", "<br>"), dom.document)))
        .addStringAccessor(
            "contentEditable",
            ElementApi::getEditableState,
            (self, state) ->
                dom.mutator.setAttribute(
                    self, "contenteditable", state.equals("inherit") ? null : state))
        .addGetter(
            "isContentEditable",
            self ->
                Stream.concat(Stream.of(self), self.parents().stream())
                    .map(ElementApi::getEditableState)
                    .filter(state -> !state.equals("inherit"))
                    .findFirst()
                    .filter(state -> !state.equals("false"))
                    .isPresent())
        .addVoidMethod("click", (self, call) -> dom.activation.clickElement(self));
    new GeometryApi(dom).defineOnHtmlElement(builder);
  }

  private static String getEditableState(Element element) {
    String state =
        requireNonNullElse(DomMutator.getAttributeOrNull(element, "contenteditable"), "inherit")
            .toLowerCase(Locale.ROOT);
    return switch (state) {
      case "" -> "true";
      case "true", "false", "plaintext-only" -> state;
      default -> "inherit";
    };
  }

  private @Nullable Element findClosestAncestor(DomElement self, HostCall call) {
    SelectorList selector =
        dom.elementFinder.compileSelector(call.getArgument(0).asString(), "Element.closest");
    return Stream.concat(Stream.of(self), self.parents().stream())
        .filter(
            candidate ->
                candidate instanceof DomElement element
                    && !element.isFragment()
                    && selector.matchesElement(candidate, self))
        .findFirst()
        .orElse(null);
  }

  private void defineAttributeMembers(DomMemberBuilder<DomElement> builder) {
    builder
        .addSameObjectGetter(
            "attributes",
            self ->
                DomCollectionApi.createLiveCollection(
                    dom,
                    "NamedNodeMap",
                    () ->
                        self.attributes().asList().stream()
                            .map(attribute -> AttrApi.findAttr(self, attribute.getKey()))
                            .toList()))
        .addMethod(
            "getAttribute",
            (self, call) -> DomMutator.getAttributeOrNull(self, getAttributeName(self, call)))
        .addMethod(
            "hasAttribute",
            (self, call) ->
                DomMutator.getAttributeOrNull(self, getAttributeName(self, call)) != null)
        .addMethod(
            "getAttributeNode",
            (self, call) -> AttrApi.findAttr(self, getAttributeName(self, call)))
        .addMethod("hasAttributes", (self, call) -> !self.attributes().asList().isEmpty())
        .addMethod(
            "getAttributeNames",
            (self, call) -> self.attributes().asList().stream().map(Attribute::getKey).toList())
        .addVoidMethod(
            "setAttribute",
            (self, call) ->
                dom.mutator.setAttribute(
                    self,
                    validateAttributeName(self, call, "setAttribute"),
                    call.getArgument(1).asString()))
        .addVoidMethod(
            "removeAttribute",
            (self, call) -> dom.mutator.setAttribute(self, getAttributeName(self, call), null))
        // MODEL: an attribute has only its qualified name, and no namespace.
        .addVoidMethod(
            "setAttributeNS",
            (self, call) ->
                dom.mutator.setAttribute(
                    self, call.getArgument(1).asString(), call.getArgument(2).asString()))
        .addMethod("toggleAttribute", this::toggleAttribute);
  }

  private boolean toggleAttribute(DomElement self, HostCall call) {
    String name = validateAttributeName(self, call, "toggleAttribute");
    boolean isPresent = DomMutator.getAttributeOrNull(self, name) != null;
    boolean shouldBePresent =
        call.getArgument(1).isUndefined() ? !isPresent : call.getArgument(1).isTruthy();
    if (shouldBePresent != isPresent) {
      dom.mutator.setAttribute(self, name, shouldBePresent ? "" : null);
    }
    return shouldBePresent;
  }

  private static String getAttributeName(DomElement self, HostCall call) {
    String name = call.getArgument(0).asString();
    return self.tag().namespace().equals(Parser.NamespaceHtml)
        ? name.toLowerCase(Locale.ROOT)
        : name;
  }

  private String validateAttributeName(DomElement self, HostCall call, String methodName) {
    String name = getAttributeName(self, call);
    if (!ATTRIBUTE_NAME.matcher(name).matches()) {
      throw dom.createDomException(
          "InvalidCharacterError",
          "Element." + methodName,
          "'" + name + "' is not a valid attribute name.");
    }
    return name;
  }

  private void defineMarkupMembers(DomMemberBuilder<DomElement> builder, NodeMixinApi mixins) {
    builder
        .addStringAccessor(
            "innerHTML",
            MarkupConverter::serializeChildren,
            (self, html) ->
                dom.mutator.replaceChildren(
                    MarkupConverter.getContentRoot(self),
                    MarkupConverter.parseFragment(dom, html, self)))
        .addStringAccessor(
            "outerHTML",
            MarkupConverter::serializeNode,
            (self, html) ->
                mixins.replaceNode(
                    self,
                    MarkupConverter.parseFragment(
                        dom, html, requireNonNullElse(self.parent(), self)),
                    "Element.outerHTML"))
        .addVoidMethod(
            "insertAdjacentHTML",
            (self, call) ->
                insertAdjacent(
                    self,
                    call,
                    "HTML",
                    parent ->
                        MarkupConverter.parseFragment(dom, call.getArgument(1).asString(), parent)))
        .addVoidMethod(
            "insertAdjacentText",
            (self, call) ->
                insertAdjacent(
                    self,
                    call,
                    "Text",
                    parent -> MarkupConverter.createTextNodes(call.getArgument(1).asString())))
        .addMethod(
            "insertAdjacentElement",
            (self, call) -> {
              Node child =
                  dom.requireNodeArgument(
                      call, 1, DomElement.class, "Element.insertAdjacentElement");
              insertAdjacent(self, call, "Element", parent -> List.of(child));
              return child;
            });
  }

  // https://dom.spec.whatwg.org/#insert-adjacent
  private void insertAdjacent(
      DomElement self,
      HostCall call,
      String methodSuffix,
      Function<Element, List<Node>> nodeFactory) {
    String methodName = "Element.insertAdjacent" + methodSuffix;
    String position = call.getArgument(0).asString().toLowerCase(Locale.ROOT);
    Node referenceChild =
        switch (position) {
          case "beforebegin" -> self;
          case "afterbegin" -> self.firstChild();
          case "beforeend" -> null;
          case "afterend" -> self.nextSibling();
          default ->
              throw dom.createDomException(
                  "SyntaxError",
                  methodName,
                  "The value provided ('"
                      + call.getArgument(0).asString()
                      + "') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or"
                      + " 'afterEnd'.");
        };
    Element parent =
        position.equals("afterbegin") || position.equals("beforeend") ? self : self.parent();
    if (parent != null) {
      new NodeMixinApi(dom)
          .insertNodes(parent, nodeFactory.apply(parent), referenceChild, methodName);
    }
  }
}
