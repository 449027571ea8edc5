package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** The members that several interfaces share: https://dom.spec.whatwg.org/#interface-parentnode */
record NodeMixinApi(DocumentContext dom) {
  /** Defines the members common to {@code Document} and {@code DocumentFragment}. */
  <T extends Element> void defineRootMembers(DomMemberBuilder<T> builder, String interfaceName) {
    defineParentNodeMembers(builder, interfaceName);
    builder.addMethod(
        "getElementById",
        (self, call) -> dom.elementFinder.findById(self, call.getArgument(0).asString()));
  }

  <T extends Element> void defineParentNodeMembers(
      DomMemberBuilder<T> builder, String interfaceName) {
    builder
        .addSameObjectGetter(
            "children",
            self ->
                DomCollectionApi.createLiveCollection(
                    dom,
                    "HTMLCollection",
                    () ->
                        self instanceof DomElement element
                            ? element.childList.elements
                            : self.children()))
        .addGetter("childElementCount", Element::childrenSize)
        .addGetter("firstElementChild", Element::firstElementChild)
        .addGetter("lastElementChild", Element::lastElementChild)
        .addVoidMethod(
            "append",
            (self, call) ->
                insertNodes(self, convertArgumentsToNodes(call), null, interfaceName + ".append"))
        .addVoidMethod(
            "prepend",
            (self, call) ->
                insertNodes(
                    self,
                    convertArgumentsToNodes(call),
                    self.firstChild(),
                    interfaceName + ".prepend"))
        .addVoidMethod(
            "replaceChildren",
            (self, call) -> {
              List<Node> nodes = convertArgumentsToNodes(call);
              dom.mutator.replaceChildren(
                  dom.mutator.ensureReplacementValidity(
                      self, nodes, self.childNodes(), interfaceName + ".replaceChildren"),
                  nodes);
            })
        .addMethod(
            "querySelector",
            (self, call) ->
                dom.elementFinder.findFirst(
                    self, call.getArgument(0).asString(), interfaceName + ".querySelector"))
        .addMethod(
            "querySelectorAll",
            (self, call) ->
                DomCollectionApi.createStaticNodeList(
                    dom,
                    dom.elementFinder.findAll(
                        self,
                        call.getArgument(0).asString(),
                        interfaceName + ".querySelectorAll")));
  }

  <T extends Element> void defineCollectionMethods(DomMemberBuilder<T> builder) {
    builder
        .addMethod(
            "getElementsByTagName",
            (self, call) -> {
              String tagName = call.getArgument(0).asString();
              return queryLiveCollection(
                  self,
                  tagName,
                  element -> tagName.equals("*") || element.normalName().equalsIgnoreCase(tagName));
            })
        .addMethod(
            "getElementsByClassName",
            (self, call) -> {
              List<String> classNames =
                  List.of(call.getArgument(0).asString().strip().split("\\s+", -1));
              return queryLiveCollection(
                  self,
                  "." + String.join(".", classNames),
                  element -> element.classNames().containsAll(classNames));
            });
  }

  private JsValue queryLiveCollection(
      Element scope, String selector, Predicate<DomElement> predicate) {
    dom.elementFinder.recordLookup(
        scope, selector, DomMutator.streamDescendants(scope).anyMatch(predicate));
    return DomCollectionApi.createDescendantCollection(dom, scope, predicate);
  }

  <T extends Node> void defineChildNodeMembers(DomMemberBuilder<T> builder, String interfaceName) {
    builder
        .addGetter(
            "previousElementSibling", self -> findElementSibling(self, Node::previousSibling))
        .addGetter("nextElementSibling", self -> findElementSibling(self, Node::nextSibling))
        .addVoidMethod(
            "before",
            (self, call) ->
                insertNodes(
                    self.parentNode(),
                    convertArgumentsToNodes(call),
                    self,
                    interfaceName + ".before"))
        .addVoidMethod(
            "after",
            (self, call) ->
                insertNodes(
                    self.parentNode(),
                    convertArgumentsToNodes(call),
                    self.nextSibling(),
                    interfaceName + ".after"))
        .addVoidMethod(
            "replaceWith",
            (self, call) ->
                replaceNode(self, convertArgumentsToNodes(call), interfaceName + ".replaceWith"))
        .addVoidMethod(
            "remove", (self, call) -> replaceNode(self, List.of(), interfaceName + ".remove"));
  }

  private static @Nullable Node findElementSibling(
      Node startNode, UnaryOperator<Node> siblingAccessor) {
    return Stream.iterate(startNode, Objects::nonNull, siblingAccessor)
        .skip(1)
        .filter(Element.class::isInstance)
        .findFirst()
        .orElse(null);
  }

  /**
   * Inserts {@code nodes} before {@code referenceChild}. Does nothing if {@code parent} is null.
   */
  void insertNodes(
      @Nullable Node parent, List<Node> nodes, @Nullable Node referenceChild, String methodName) {
    if (parent != null) {
      dom.mutator.insertNodes(
          dom.mutator.ensurePreInsertionValidity(parent, nodes, methodName), nodes, referenceChild);
    }
  }

  void replaceNode(Node oldNode, List<Node> nodes, String methodName) {
    Node parent = oldNode.parentNode();
    if (parent != null) {
      dom.mutator.ensureReplacementValidity(parent, nodes, List.of(oldNode), methodName);
      dom.mutator.replaceNode(oldNode, nodes);
    }
  }

  /** Returns the arguments of {@code call} as nodes. A non-node argument becomes a text node. */
  private static List<Node> convertArgumentsToNodes(HostCall call) {
    var nodes = new ArrayList<Node>();
    for (JsValue argument : call.getArguments()) {
      DomNode peer = argument.getPeer(DomNode.class);
      nodes.add(peer != null ? peer.node : new DomText(argument.asString()));
    }
    return nodes;
  }
}
