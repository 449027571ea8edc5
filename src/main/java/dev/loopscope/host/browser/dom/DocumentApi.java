package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.api.SessionHistory;
import dev.loopscope.host.events.EventInterface;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;

/** https://html.spec.whatwg.org/#the-document-object */
record DocumentApi(DocumentContext dom) {
  private static final Pattern TAG_NAME = Pattern.compile("[a-zA-Z_:\\P{ASCII}][^\\s/>\\x00]*");

  void defineMembers(DomMemberBuilder<Document> document) {
    var mixins = new NodeMixinApi(dom);
    mixins.defineRootMembers(document, "Document");
    mixins.defineCollectionMethods(document);
    EventHandlerAttributes.defineOnPrototype(dom, document.prototype());
    dom.events.defineHandlerAttributes(
        document.prototype(), "readystatechange", "visibilitychange");
    defineTreeAccessors(document);
    DomMemberBuilder<Document> windowDocument =
        document.restrictTo(dom.document::equals, "a document without a window");
    defineWindowAccessors(windowDocument);
    defineStateProperties(windowDocument);
    new AnimationApi(dom).defineOnDocument(windowDocument);
    document
        .addMethod(
            "createElement",
            (self, call) ->
                createElement(
                    validateTagName(call.getArgument(0)).toLowerCase(Locale.ROOT),
                    Parser.NamespaceHtml,
                    call.getArgument(1)))
        .addMethod(
            "createElementNS",
            (self, call) ->
                createElement(
                    validateTagName(call.getArgument(1)),
                    call.getArgument(0).asString(),
                    call.getArgument(2)))
        .addMethod("createTextNode", (self, call) -> new DomText(call.getArgument(0).asString()))
        .addMethod("createComment", (self, call) -> new DomComment(call.getArgument(0).asString()))
        .addMethod(
            "createDocumentFragment",
            (self, call) -> dom.createElement(DomElement.FRAGMENT_NODE_NAME))
        .addMethod("createEvent", (self, call) -> createEvent(call.getArgument(0).asString()))
        .addMethod(
            "importNode",
            (self, call) ->
                MarkupConverter.cloneForScript(
                    dom,
                    dom.requireNodeArgument(call, 0, Node.class, "Document.importNode"),
                    call.getArgument(1).isTruthy(),
                    dom.isInert(self)));
    new DocumentWriter(dom).defineMembers(windowDocument);
  }

  private void defineTreeAccessors(DomMemberBuilder<Document> document) {
    document
        .addGetter("documentElement", Document::firstElementChild)
        .addGetter("head", self -> DocumentContext.findRootChild(self, "head"))
        .addGetter("body", self -> DocumentContext.findRootChild(self, "body"))
        .addGetter("doctype", Document::documentType)
        .addSameObjectGetter(
            "implementation",
            self ->
                HostInterface.define(dom.realm, "DOMImplementation")
                    .addMembers(
                        prototype ->
                            prototype.defineMethod(
                                "createHTMLDocument",
                                call -> dom.toJsValue(createHtmlDocument(call.getArgument(0)))))
                    .buildInstance());
  }

  // https://dom.spec.whatwg.org/#dom-domimplementation-createhtmldocument
  private Document createHtmlDocument(JsValue title) {
    String titleMarkup =
        title.isUndefined()
            ? ""
            : "<title>" + MarkupConverter.escapeHtml(title.asString()) + "</title>";
    var document = new Document("");
    ParsedMarkup.parseDocument("<!doctype html>" + titleMarkup)
        .childNodes()
        .forEach(child -> document.appendChild(MarkupConverter.cloneNode(dom, child, true)));
    return document;
  }

  private void defineWindowAccessors(DomMemberBuilder<Document> document) {
    document
        .addGetter("scrollingElement", self -> dom.scrollController.getScrollingElement())
        .addGetter("currentScript", self -> dom.scriptRunner.getCurrentScript())
        .addGetter(
            "activeElement",
            self ->
                dom.focusController.getFocusedElement() != null
                    ? dom.focusController.getActiveElement(self)
                    : dom.findRootChild("body"))
        .addStringAccessor(
            "title",
            self ->
                findTitleElement()
                    .map(MarkupConverter::getTextContent)
                    .orElse("")
                    .strip()
                    .replaceAll("\\s+", " "),
            (self, text) -> setTitle(text))
        .addMethod(
            "getElementsByName",
            (self, call) -> {
              String name = call.getArgument(0).asString();
              return DomCollectionApi.createLiveCollection(
                  dom,
                  "NodeList",
                  () ->
                      DomMutator.streamDescendants(self)
                          .filter(element -> element.attr("name").equals(name))
                          .toList());
            })
        .addSameObjectGetter(
            "links",
            self ->
                DomCollectionApi.createDescendantCollection(
                    dom, self, element -> element.hasAttr(":link")));
    Map.of("forms", "form", "images", "img", "scripts", "script")
        .forEach(
            (name, tagName) ->
                document.addSameObjectGetter(
                    name,
                    self ->
                        DomCollectionApi.createDescendantCollection(
                            dom, self, element -> element.nameIs(tagName))));
  }

  private void defineStateProperties(DomMemberBuilder<Document> document) {
    document
        .addGetter("readyState", self -> dom.page.getReadiness().getReadyState())
        .addGetter("defaultView", self -> dom.realm.getGlobalObject())
        .addGetter("location", self -> dom.realm.getGlobalObject().get("location"))
        .addGetter("compatMode", self -> dom.isQuirksMode() ? "BackCompat" : "CSS1Compat")
        .addMethod("hasFocus", (self, call) -> true);
    for (String name : List.of("URL", "documentURI")) {
      document.addGetter(name, self -> SessionHistory.of(dom.page.getWindow()).getCurrentUrl());
    }
    Map.of(
            "referrer",
            "",
            "characterSet",
            "UTF-8",
            "contentType",
            "text/html",
            "visibilityState",
            "visible",
            "hidden",
            false)
        .forEach((name, value) -> document.addGetter(name, self -> value));
    var cookieJar = new CookieJar(dom);
    document.addStringAccessor(
        "cookie",
        self -> cookieJar.getCookieString(),
        (self, cookieString) -> cookieJar.setCookie(cookieString));
  }

  private DomElement createElement(String name, String namespace, JsValue options) {
    var element = new DomElement(dom, name, namespace);
    element.customizedName = ArgumentConverters.toOptionalString(options.get("is"), "");
    return dom.customElements.constructElement(element);
  }

  private String validateTagName(JsValue argument) {
    String name = argument.asString();
    if (!TAG_NAME.matcher(name).matches()) {
      throw dom.createDomException(
          "InvalidCharacterError",
          "Document.createElement",
          "The tag name provided ('" + name + "') is not a valid name.");
    }
    return name;
  }

  private JsValue createEvent(String legacyName) {
    String name = legacyName.replaceFirst("^HTML", "").replaceFirst("s$", "");
    if (!name.equals("Event") && !name.equals("CustomEvent")) {
      throw dom.agent.abortAsUnsupported("document.createEvent('" + legacyName + "')");
    }
    return dom.events
        .createEvent(name.equals("Event") ? EventInterface.EVENT : EventInterface.CUSTOM, "")
        .markUntrusted()
        .getWrapper();
  }

  private Optional<DomElement> findTitleElement() {
    return DomMutator.streamDescendants(dom.document)
        .filter(element -> element.nameIs("title"))
        .findFirst();
  }

  private void setTitle(String text) {
    DomElement head = dom.findRootChild("head");
    if (findTitleElement().isEmpty() && head != null) {
      dom.mutator.appendParsedNode(head, dom.createElement("title"));
    }
    findTitleElement()
        .ifPresent(
            titleElement ->
                dom.mutator.replaceChildren(titleElement, MarkupConverter.createTextNodes(text)));
  }
}
