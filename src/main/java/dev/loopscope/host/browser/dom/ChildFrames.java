package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The windows of a page's {@code iframe}s. MODEL: using one of them is unsupported. */
final class ChildFrames {
  private final DocumentContext dom;
  private final IdentityHashMap<DomElement, JsValue> windowsByElement = new IdentityHashMap<>();

  private ChildFrames(DocumentContext dom) {
    this.dom = dom;
  }

  static ChildFrames of(DocumentContext dom) {
    return dom.realm.getServices().getOrCreate(ChildFrames.class, unused -> new ChildFrames(dom));
  }

  List<DomElement> getFrameElements() {
    return DomMutator.streamDescendants(dom.document)
        .filter(element -> element.nameIs("iframe"))
        .toList();
  }

  /** Returns {@code window[name]} if {@code name} is the index of a frame, and otherwise null. */
  @Nullable JsValue findIndexedWindow(String name) {
    if (name.isEmpty() || !Character.isDigit(name.charAt(0)) || !name.matches("0|[1-9]\\d{0,5}")) {
      return null;
    }
    List<DomElement> frames = getFrameElements();
    int index = Integer.parseInt(name);
    return index < frames.size() ? getContentWindow(frames.get(index)) : null;
  }

  @Nullable JsValue getContentWindow(DomElement frame) {
    return dom.isConnected(frame)
        ? windowsByElement.computeIfAbsent(frame, unused -> createWindow())
        : null;
  }

  private JsValue createWindow() {
    HostFunctionBody abortTrap =
        call -> {
          throw dom.agent.abortAsUnsupported("HTMLIFrameElement.contentWindow");
        };
    return ProxyFactory.createProxy(
        dom.realm.getValues().createObject(),
        Map.of("get", abortTrap, "set", abortTrap, "has", abortTrap));
  }
}
