package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.browser.css.FlatTree;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.PropagatingEventTarget;
import dev.loopscope.host.fetch.FormDataApi;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** The peer of a node's JavaScript object. */
final class DomNode implements PropagatingEventTarget, Inspectable, FormDataApi.EntrySource {
  private static final Pattern MEDIA_EVENT_TYPE =
      Pattern.compile("canplay\\w*|loaded(?:meta)?data|ended");

  final DocumentContext dom;
  final Node node;
  final JsValue wrapper;
  private final Map<String, JsValue> sameObjectCache = new HashMap<>();

  DomNode(DocumentContext dom, Node node, JsValue wrapper) {
    this.dom = dom;
    this.node = node;
    this.wrapper = wrapper;
    wrapper.withPeer(this);
  }

  /**
   * Returns the node's cached object for the property {@code name}, such as {@code classList}.
   * Calls {@code factory} on first access.
   */
  JsValue getOrCreateSameObject(String name, Supplier<JsValue> factory) {
    return sameObjectCache.computeIfAbsent(name, unused -> factory.get());
  }

  @Override
  public @Nullable JsValue getEventParent(DomEvent event) {
    if (node.equals(dom.document)) {
      return event.getType().equals("load") ? null : dom.realm.getGlobalObject();
    }
    Node parent = FlatTree.findAssignedSlot(node);
    if (parent == null && (event.isComposed() || !node.equals(findTargetRoot(event)))) {
      parent = ShadowRootApi.getParentOrHost(node);
    }
    return parent == null ? null : dom.toJsValue(parent);
  }

  private @Nullable Node findTargetRoot(DomEvent event) {
    Node target = FlatTree.getHost(node) == null ? null : findNode(event.getDispatchTarget());
    return target == null ? null : target.root();
  }

  private static @Nullable Node findNode(@Nullable JsValue value) {
    DomNode peer = value == null ? null : value.getPeer(DomNode.class);
    return peer == null ? null : peer.node;
  }

  @Override
  public @Nullable JsValue retargetAgainst(@Nullable JsValue currentTarget) {
    Node target = ShadowRootApi.retargetNode(node, findNode(currentTarget));
    return target.equals(node) ? null : dom.toJsValue(target);
  }

  @Override
  public boolean isHiddenFrom(@Nullable JsValue currentTarget) {
    return ShadowRootApi.isHidden(node, findNode(currentTarget));
  }

  @Override
  public String getTargetName() {
    return DocumentContext.getDisplayName(node);
  }

  @Override
  public boolean wrapDispatch(DomEvent event, BooleanSupplier dispatch) {
    boolean isMouseClick =
        event.getType().equals("click")
            && (event.getInterface() == EventInterface.MOUSE
                || event.getInterface() == EventInterface.POINTER);
    return (isMouseClick && node instanceof DomElement element)
        ? dom.activation.dispatchWithActivation(element, event, dispatch)
        : dispatch.getAsBoolean();
  }

  /**
   * Ends the run as unsupported if this node can get events of {@code type} that are not simulated,
   * because a listener that is never called would misrepresent a browser.
   */
  @Override
  public void onListenerAdding(String type) {
    dom.transitionController.onListenerAdding(type);
    if (switch (node.normalName()) {
      case "audio", "video" -> MEDIA_EVENT_TYPE.matcher(type).matches();
      case "details" -> type.equals("toggle");
      case "slot" -> type.equals("slotchange");
      default -> false;
    }) {
      throw dom.agent.abortAsUnsupported(type + " event");
    }
  }

  @Override
  public HostObjectDescription describeObject() {
    boolean showsMarkup =
        node instanceof DomElement element ? !element.isFragment() : !(node instanceof Document);
    return HostObjectDescription.ofText(
        showsMarkup ? MarkupConverter.formatPreview(node) : node.nodeName());
  }

  @Override
  public Optional<List<Map.Entry<String, Object>>> constructEntryList() {
    return node instanceof DomElement element && element.nameIs("form")
        ? Optional.of(FormApi.constructEntryList(element))
        : Optional.empty();
  }
}
