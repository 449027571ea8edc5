package dev.loopscope.engine.values;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** A realm-independent serialized value, such as a message in transit or a database record. */
public final class SerializedValue {
  /** A node of the serialized object graph, which can create its value in a target realm. */
  interface ValueNode {
    Object deserializeNode(DeserializationContext context);
  }

  /** A deserialized value and the objects that were transferred with it. */
  public record DeserializedValue(JsValue value, List<JsValue> transferred) {}

  /** The state of one deserialization, in which each node is deserialized once. */
  static final class DeserializationContext {
    final Realm realm;
    private final IdentityHashMap<ValueNode, Object> valuesByNode = new IdentityHashMap<>();

    DeserializationContext(Realm realm) {
      this.realm = realm;
    }

    Object resolveNode(ValueNode node) {
      Object cachedValue = valuesByNode.get(node);
      return cachedValue != null ? cachedValue : registerValue(node, node.deserializeNode(this));
    }

    /** Registers {@code object} before it is populated, so that cyclic references resolve to it. */
    <T> T registerValue(ValueNode node, T object) {
      valuesByNode.put(node, object);
      return object;
    }
  }

  private final ValueNode root;
  private final List<ValueNode> transferred;

  /** The id of the post of this value, or 0 if it is not a message. */
  private int messageId;

  SerializedValue(ValueNode root, List<ValueNode> transferred) {
    this.root = root;
    this.transferred = transferred;
  }

  /**
   * Serializes {@code value}: https://html.spec.whatwg.org/#structuredserializewithtransfer
   *
   * @param errorFactory creates the exception for an uncloneable value from V8's error message
   */
  public static SerializedValue of(
      JsValue value, List<JsValue> transferList, Function<String, RuntimeException> errorFactory) {
    return new StructuredSerializer(value.getRealm(), errorFactory)
        .serializeWithTransfer(value, transferList);
  }

  /**
   * Creates a new copy of the value in {@code realm}, which must belong to the current Java thread.
   */
  public JsValue deserializeValue(Realm realm) {
    return deserializeWithTransfer(realm).value();
  }

  public DeserializedValue deserializeWithTransfer(Realm realm) {
    if (messageId != 0) {
      realm.getAgent().getStepRecorder().recordMessageReceipt(messageId);
    }
    DeserializationContext context = new DeserializationContext(realm);
    return new DeserializedValue(
        realm.wrapGraalValue(context.resolveNode(root)),
        transferred.stream().map(node -> realm.wrapGraalValue(context.resolveNode(node))).toList());
  }

  /**
   * Records that {@code original}, which this serializes, is posted. Each deserialization is then a
   * receipt.
   */
  public SerializedValue recordPost(JsValue original) {
    messageId =
        original
            .getRealm()
            .getAgent()
            .getStepRecorder()
            .recordMessagePost(original.toPreview(), /* isOutput= */ false);
    return this;
  }
}
