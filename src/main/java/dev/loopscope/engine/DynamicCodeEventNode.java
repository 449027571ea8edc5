package dev.loopscope.engine;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Traces code from {@code new Function}. GraalJS caches that code for all realms, so each event
 * goes to the current realm's own {@link TracerEventNode}.
 */
final class DynamicCodeEventNode extends ExecutionEventNode {
  private final EventContext context;

  private record RealmNodes(Map<EventContext, TracerEventNode> nodesByContext) {}

  DynamicCodeEventNode(EventContext context) {
    this.context = context;
  }

  private TracerEventNode getDelegate() {
    Realm realm = Realm.getCurrent();
    return realm
        .getServices()
        .getOrCreate(RealmNodes.class, unused -> new RealmNodes(new IdentityHashMap<>()))
        .nodesByContext
        .computeIfAbsent(context, unused -> new TracerEventNode(realm, context));
  }

  @Override
  protected void onEnter(VirtualFrame frame) {
    getDelegate().onEnter(frame);
  }

  @Override
  protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
    getDelegate().onReturnValue(frame, result);
  }

  @Override
  protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
    getDelegate().onReturnExceptional(frame, exception);
  }

  @Override
  protected @Nullable Object onUnwind(VirtualFrame frame, @Nullable Object info) {
    return getDelegate().onUnwind(frame, info);
  }
}
