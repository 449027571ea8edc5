package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#interface-event */
public final class DomEvent implements Inspectable {
  private static final Pattern INPUT_EVENT_TYPE =
      Pattern.compile(
          "\\w*click|contextmenu|wheel|(?:mouse|pointer)(?:down|up|move|over|out)|key\\w+|(?:before)?input|textInput|focus\\w*|blur");

  static final int CAPTURING_PHASE = 1;
  static final int AT_TARGET = 2;
  static final int BUBBLING_PHASE = 3;

  final Map<String, JsValue> attributes = new HashMap<>();
  final double timeStamp;
  String type;
  boolean trusted;
  boolean bubbles;
  boolean cancelable;
  boolean composed;
  boolean canceled;
  boolean propagationStopped;
  boolean immediatePropagationStopped;
  boolean inPassiveListener;
  int phase;
  List<JsValue> path = List.of();
  @Nullable JsValue target;
  @Nullable JsValue currentTarget;

  /** The first target of the path, which {@code target} differs from after retargeting. */
  @Nullable JsValue dispatchTarget;

  private final JsValue wrapper;
  private final EventInterface eventInterface;

  DomEvent(JsValue wrapper, EventInterface eventInterface, String type) {
    this.wrapper = wrapper;
    this.eventInterface = eventInterface;
    this.type = type;
    VirtualClock clock = wrapper.getRealm().getAgent().getClock();
    timeStamp = UnitConversions.toMillis(clock.getNanos() - clock.getTimeOriginNanos());
    wrapper.withPeer(this);
  }

  /** Returns the JavaScript object that is passed to listeners. */
  public JsValue getWrapper() {
    return wrapper;
  }

  public String getType() {
    return type;
  }

  public @Nullable JsValue getDispatchTarget() {
    return dispatchTarget;
  }

  /**
   * Returns whether this event leaves a shadow tree. Of the host's own events, those of user input
   * do.
   */
  public boolean isComposed() {
    return composed || (trusted && INPUT_EVENT_TYPE.matcher(type).matches());
  }

  /** Implements {@code composedPath}. */
  List<JsValue> getVisiblePath() {
    return path.stream()
        .filter(
            item -> {
              PropagatingEventTarget peer = item.getPeer(PropagatingEventTarget.class);
              return peer == null || !peer.isHiddenFrom(currentTarget);
            })
        .toList();
  }

  public EventInterface getInterface() {
    return eventInterface;
  }

  /**
   * Sets the attribute {@code attributeName} of this event's {@link EventInterface} to {@code
   * value}.
   */
  public DomEvent withAttribute(String attributeName, @Nullable Object value) {
    attributes.put(attributeName, wrapper.getRealm().toJsValue(value));
    return this;
  }

  public DomEvent markBubbling() {
    bubbles = true;
    return this;
  }

  public DomEvent markCancelable() {
    cancelable = true;
    return this;
  }

  /** Marks this event as created by the snippet, like the event of {@code element.click()}. */
  public DomEvent markUntrusted() {
    composed = isComposed();
    trusted = false;
    return this;
  }

  /**
   * Exposes {@code targetOverride} to listeners instead of the dispatch target, as the window's
   * {@code load} event does.
   */
  public DomEvent overrideTarget(JsValue targetOverride) {
    target = targetOverride;
    return this;
  }

  void preventDefault() {
    canceled |= cancelable && !inPassiveListener;
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject(eventInterface.className)
        .addField("type", type)
        .addField("defaultPrevented", canceled)
        .addField("cancelable", cancelable)
        .addField("timeStamp", timeStamp);
  }
}
