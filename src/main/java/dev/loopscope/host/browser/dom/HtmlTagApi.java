package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The members of tag-specific element interfaces, other than form controls. */
record HtmlTagApi(DocumentContext dom) {
  void defineMembers(String interfaceName, DomMemberBuilder<DomElement> builder) {
    switch (interfaceName) {
      case "HTMLBodyElement" -> EventHandlerAttributes.defineOnBody(builder);
      case "HTMLTemplateElement" -> builder.addGetter("content", MarkupConverter::getContentRoot);
      case "HTMLSlotElement" -> new ShadowRootApi(dom).defineSlot(builder);
      case "HTMLTitleElement" -> defineTextProperty(builder);
      case "HTMLAnchorElement" -> defineAnchor(builder);
      case "HTMLScriptElement" -> {
        defineTextProperty(builder);
        builder.addAccessor("async", dom.scriptRunner::isAsync, dom.scriptRunner::setAsync);
      }
      case "HTMLIFrameElement" ->
          builder.addGetter("contentWindow", ChildFrames.of(dom)::getContentWindow);
      case "HTMLImageElement" ->
          builder.addGetter("complete", self -> !dom.page.getSubresourceLoader().isLoading(self));
      case "HTMLTableElement", "HTMLTableSectionElement" ->
          defineTableCollection(
              builder, "rows", "insertRow", "tr", descendant -> descendant.nameIs("tr"));
      case "HTMLTableRowElement" ->
          defineTableCollection(
              builder,
              "cells",
              "insertCell",
              "td",
              descendant -> descendant.nameIs("td") || descendant.nameIs("th"));
      default -> {}
    }
  }

  void defineTextProperty(DomMemberBuilder<DomElement> builder) {
    builder.addStringAccessor(
        "text", MarkupConverter::getTextContent, new NodeApi(dom)::setTextContent);
  }

  private void defineAnchor(DomMemberBuilder<DomElement> builder) {
    defineTextProperty(builder);
    for (String component :
        List.of("origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash")) {
      builder.addAccessor(
          component,
          self -> parseHref(self).<Object>map(url -> url.get(component)).orElse(""),
          (self, value) ->
              parseHref(self)
                  .ifPresent(
                      url ->
                          dom.mutator.setAttribute(
                              self, "href", url.set(component, value).asString())));
    }
  }

  private Optional<JsValue> parseHref(DomElement anchor) {
    return Optional.ofNullable(DomMutator.getAttributeOrNull(anchor, "href"))
        .flatMap(SimulatedOrigin::parseUrl)
        .map(url -> dom.realm.getIntrinsic("URL").newInstance(url.getHref()));
  }

  /** Defines the collection and the insertion method for a table's rows or a row's cells. */
  private void defineTableCollection(
      DomMemberBuilder<DomElement> builder,
      String collectionName,
      String insertMethodName,
      String tagName,
      Predicate<DomElement> predicate) {
    builder
        .addSameObjectGetter(
            collectionName,
            self -> DomCollectionApi.createDescendantCollection(dom, self, predicate))
        .addMethod(
            insertMethodName,
            (self, call) -> {
              List<DomElement> items =
                  DomMutator.streamDescendants(self).filter(predicate).toList();
              int index = call.getArgument(0).isUndefined() ? -1 : call.getArgument(0).asInt32();
              DomElement referenceChild =
                  index >= 0 && index < items.size() ? items.get(index) : null;
              if (items.isEmpty() && self.nameIs("table") && self.selectFirst("tbody") == null) {
                dom.mutator.insertNodes(self, List.of(dom.createElement("tbody")), null);
              }
              var parent =
                  items.isEmpty()
                      ? requireNonNullElse(self.selectFirst("tbody"), self)
                      : requireNonNullElse(referenceChild, items.getLast()).parent();
              DomElement newElement = dom.createElement(tagName);
              dom.mutator.insertNodes(requireNonNull(parent), List.of(newElement), referenceChild);
              return newElement;
            });
  }
}
